package rig

import (
	"context"
	"fmt"
	"net/http"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// Frame is any frame of the basic wire protocol. It is written apart from package wire, so that a change there shows.
type Frame struct {
	Type      string `json:"type"`
	Role      string `json:"role,omitempty"`
	PageID    string `json:"pageId,omitempty"`
	URL       string `json:"url,omitempty"`
	Title     string `json:"title,omitempty"`
	UA        string `json:"ua,omitempty"`
	Token     string `json:"token,omitempty"`
	Level     string `json:"level,omitempty"`
	Text      string `json:"text,omitempty"`
	TS        int64  `json:"ts,omitempty"`
	ReqID     any    `json:"reqId,omitempty"`
	Code      string `json:"code,omitempty"`
	TimeoutMs int    `json:"timeoutMs,omitempty"`
	OK        bool   `json:"ok,omitempty"`
	Value     any    `json:"value,omitempty"`
	Error     string `json:"error,omitempty"`
}

// SimPage is a simulated page: a WebSocket client that speaks only the basic wire protocol.
type SimPage struct {
	Conn *websocket.Conn
	// ID is the one from the hub's welcome.
	ID string
}

// DialPage opens a page's socket and sends nothing. Each header reads "Name: value"; Origin and Host work.
func DialPage(ctx context.Context, hubURL string, headers ...string) (*SimPage, error) {
	header := Header(headers...)
	options := &websocket.DialOptions{HTTPHeader: header, Host: header.Get("Host"), HTTPClient: &http.Client{Transport: Loopback()}}
	conn, _, err := websocket.Dial(ctx, hubURL, options) //nolint:bodyclose // Dial owns the body
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(-1)
	return &SimPage{Conn: conn}, nil
}

// JoinPage dials, says hello and waits for the welcome.
func JoinPage(ctx context.Context, hubURL string, hello Frame, headers ...string) (*SimPage, error) {
	p, err := DialPage(ctx, hubURL, headers...)
	if err != nil {
		return nil, err
	}
	if err = p.Hello(ctx, hello); err == nil {
		err = p.AwaitWelcome(ctx)
	}
	if err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// Hello sends hello, with its type and role filled in.
func (p *SimPage) Hello(ctx context.Context, hello Frame) error {
	hello.Type, hello.Role = "hello", "page"
	return p.Send(ctx, hello)
}

// AwaitWelcome reads one frame. Anything but a welcome is an error.
func (p *SimPage) AwaitWelcome(ctx context.Context) error {
	frame, err := p.Read(ctx)
	if err != nil {
		return err
	}
	if frame.Type != "welcome" {
		return fmt.Errorf("the hub sent %s, not welcome: %s", frame.Type, frame.Error)
	}
	p.ID = frame.PageID
	return nil
}

// Send writes a frame as JSON.
func (p *SimPage) Send(ctx context.Context, frame any) error { return wsjson.Write(ctx, p.Conn, frame) }

// Read waits for the next frame. The socket closes if ctx ends first.
func (p *SimPage) Read(ctx context.Context) (Frame, error) {
	var frame Frame
	err := wsjson.Read(ctx, p.Conn, &frame)
	return frame, err
}

// Answer sends the result of an eval frame.
func (p *SimPage) Answer(ctx context.Context, eval Frame, value string) error {
	return p.Send(ctx, Frame{Type: "eval-result", ReqID: eval.ReqID, OK: true, Value: value})
}

// Serve answers each eval with evaluate(code) until the socket closes.
func (p *SimPage) Serve(evaluate func(code string) string) {
	ctx := context.Background()
	for {
		frame, err := p.Read(ctx)
		if err != nil || frame.Type == "eval" && p.Answer(ctx, frame, evaluate(frame.Code)) != nil {
			return
		}
	}
}

// Close drops the socket, as a closed tab does.
func (p *SimPage) Close() { _ = p.Conn.CloseNow() }
