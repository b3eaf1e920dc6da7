package tools

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// The SDK decodes a message several times, with 32 KiB of buffer each time, and over HTTP it also builds a session.
// That is most of what a call costs, so a plain one goes straight to its tool. Whatever is in doubt is left to the SDK,
// which alone refuses anything.

const maxPlainBytes = 16 << 10

// plainRevisions ask nothing of a call's headers or _meta. An editor that names none speaks the oldest.
var plainRevisions = []string{"", "2025-03-26", "2025-06-18", "2025-11-25"}

var isPlainID = regexp.MustCompile(`^(\d+|"[\w.:-]*")$`).Match

type plainCall struct {
	id, arguments json.RawMessage
	tool          Tool
}

func hasPlainHeaders(r *http.Request) bool {
	accept := r.Header.Get("Accept")
	return r.Method == http.MethodPost && r.Header.Get("Content-Type") == "application/json" &&
		strings.ReplaceAll(accept, " ", "") == "application/json,text/event-stream" &&
		slices.Contains(plainRevisions, r.Header.Get("Mcp-Protocol-Version")) && r.Header["Last-Event-Id"] == nil
}

// plainCallOf decodes into maps, as a struct would also take names in another case.
func plainCallOf(body []byte) (plainCall, bool) {
	var message, params, meta map[string]json.RawMessage
	if len(body) > maxPlainBytes || json.Unmarshal(body, &message) != nil || len(message) != 4 ||
		string(message["jsonrpc"]) != `"2.0"` || string(message["method"]) != `"tools/call"` || !isPlainID(message["id"]) ||
		json.Unmarshal(message["params"], &params) != nil {
		return plainCall{}, false
	}
	if given := params["_meta"]; given != nil && json.Unmarshal(given, &meta) != nil {
		return plainCall{}, false
	}
	for key := range meta {
		if strings.HasPrefix(key, "io.modelcontextprotocol/") {
			return plainCall{}, false
		}
	}
	for key := range params {
		if key != "name" && key != "arguments" && key != "_meta" {
			return plainCall{}, false
		}
	}
	tool, err := Named(textOf(params["name"]))
	return plainCall{message["id"], params["arguments"], tool}, err == nil
}

// run returns the response.
func (call plainCall) run(ctx context.Context, caller Caller) []byte {
	result, _ := resultOf(call.tool.Run(ctx, caller, call.arguments)).MarshalJSON() // Text and bytes always encode.
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%s,"result":%s}`, call.id, result)
}

func (call plainCall) serve(w http.ResponseWriter, r *http.Request, caller Caller) {
	response := call.run(r.Context(), caller)
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-cache, no-transform")
	_, _ = w.Write(response)
}

// startPlain runs a line's call until it ends or the editor cancels it, and reports false if it is no plain one.
func (s *stdio) startPlain(line []byte) bool {
	call, isPlain := plainCallOf(line)
	var given any
	if !isPlain || json.Unmarshal(call.id, &given) != nil {
		return false
	}
	id, _ := jsonrpc.MakeID(given) // A plain id is a number or a string.
	if _, refusal := s.calls.open([]jsonrpc.Message{&jsonrpc.Request{ID: id}}, &replyLine{}); refusal != nil {
		return false
	}
	ctx, cancel := context.WithCancel(s.lifetime)
	s.cancels.Store(id, cancel)
	go func() {
		defer cancel()
		response := call.run(ctx, s.caller)
		s.cancels.Delete(id)
		_ = s.writeLine(s.calls.end(id, response))
	}()
	return true
}
