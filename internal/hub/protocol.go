package hub

import (
	"crypto/rand"
	"encoding/json"

	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/wire"
)

// protocol adapts one kind of page to the page script's frames, which are all that the rest of the hub knows.
type protocol interface {
	supports(call pages.Call) bool
	// confirmsCalls says that the page tells when it starts on a call and, after reconnecting, which ones it started on.
	confirmsCalls() bool
	// fromPage rewrites a frame that was just read. toPage gives the frame to write, and has its call if it is one.
	fromPage(frame *wire.PageFrame)
	toPage(frame wire.HubFrame, call pages.Call) wire.HubFrame
}

// newProtocol chooses by a page's hello, and fills in what a basic page leaves out of it.
func newProtocol(hello *wire.PageFrame) protocol {
	if hello.Build != "" {
		return scriptProtocol{}
	}
	// Nothing tells a basic page's reload from its reconnection, so each connection is a load of its own.
	hello.Document = rand.Text()
	hello.Journal = &wire.Batch{Document: hello.Document, URL: hello.URL}
	return &basicProtocol{document: hello.Document}
}

// scriptProtocol is that of our own page script.
type scriptProtocol struct{}

func (scriptProtocol) supports(pages.Call) bool { return true }
func (scriptProtocol) confirmsCalls() bool      { return true }
func (scriptProtocol) fromPage(*wire.PageFrame) {}

func (scriptProtocol) toPage(frame wire.HubFrame, _ pages.Call) wire.HubFrame { return frame }

// basicProtocol is that of the Node program's script, which can only evaluate and log.
type basicProtocol struct {
	document string
	lines    int
}

func (*basicProtocol) supports(call pages.Call) bool { return call.Code != "" }
func (*basicProtocol) confirmsCalls() bool           { return false }

func (b *basicProtocol) fromPage(frame *wire.PageFrame) {
	switch frame.Type {
	case wire.TypeConsole:
		b.lines++
		line := wire.LogLine{Seq: b.lines, Level: frame.Level, Text: frame.Text, Time: frame.Time}
		frame.Type, frame.Journal = wire.TypeJournal, &wire.Batch{Document: b.document, Lines: []wire.LogLine{line}}
	case wire.TypeEvalResult:
		frame.Type = wire.TypeResult
		frame.Value, _ = json.Marshal(wire.Preview{Text: previewText(frame.Value)})
	}
}

func previewText(value json.RawMessage) string {
	switch string(value) {
	case "":
		return "undefined"
	case "null":
		return "null"
	}
	return wire.JSONText(value)
}

func (*basicProtocol) toPage(frame wire.HubFrame, call pages.Call) wire.HubFrame {
	if frame.Type == wire.TypeCall {
		return wire.HubFrame{Type: wire.TypeEval, ReqID: frame.ReqID, Code: call.Code, TimeoutMs: call.Timeout.Milliseconds()}
	}
	return wire.HubFrame{Type: frame.Type, PageID: frame.PageID, Pass: frame.Pass}
}
