package cluster

import (
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"testing"
	"time"

	"example.com/web-bridge/internal/hub"
	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/rig"
	"example.com/web-bridge/internal/wire"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantCause(t *testing.T, err error, want pages.Cause) {
	t.Helper()
	if pages.CauseOf(err) != want {
		t.Fatalf("got the error %v, want %s", err, want)
	}
}

func until(t testing.TB, what string, done func() bool) {
	t.Helper()
	if !rig.Until(done) {
		t.Fatal("it never happened that " + what)
	}
}

func startNATS(t testing.TB, port string, args ...string) *rig.NATS {
	server, err := rig.StartNATS(port, args...)
	check(t, err)
	t.Cleanup(server.Kill)
	return server
}

func startNode(t testing.TB, url string, key byte) *Node {
	return Join(t.Context(), hub.New("s", hub.DefaultLimits), configFor(url, key, io.Discard))
}

func configFor(url string, key byte, log io.Writer) Config {
	return Config{URL: url, Space: "s", Key: [32]byte{key}, Log: slog.New(slog.NewTextHandler(log, nil))}
}

// startConfigured starts a server from a configuration, and returns a function that has it load another.
func startConfigured(t testing.TB, config string) (server *rig.NATS, reload func(config string)) {
	path := filepath.Join(t.TempDir(), "nats.conf")
	check(t, os.WriteFile(path, []byte(config), 0o600))
	server = startNATS(t, "", "--config", path)
	return server, func(config string) {
		check(t, os.WriteFile(path, []byte(config), 0o600))
		check(t, server.Cmd.Process.Signal(syscall.SIGHUP))
		_, err := server.Await("Reloaded server configuration")
		check(t, err)
	}
}

// startNodes returns nodes that know each other.
func startNodes(t testing.TB, server *rig.NATS, count int) (nodes []*Node) {
	for range count {
		nodes = append(nodes, startNode(t, server.URL, 1))
	}
	awaitWhole(t, nodes...)
	return nodes
}

func awaitWhole(t testing.TB, nodes ...*Node) {
	for _, n := range nodes {
		until(t, "the nodes met", func() bool { return len(n.upLinks()) == len(nodes)-1 && n.list(t.Context()).Partial == "" })
	}
}

// tab is a page's socket in memory, which says what the test has it say.
type tab struct {
	in     chan *wire.PageFrame
	out    chan wire.HubFrame
	closed chan struct{}
	close  func()
	id     string
	secret string
}

func (p *tab) Read() (*wire.PageFrame, error) {
	select {
	case frame := <-p.in:
		return frame, nil
	case <-p.closed:
		return nil, io.EOF
	}
}

func (p *tab) Write(frame wire.HubFrame) error { p.out <- frame; return nil }
func (p *tab) Admit()                          {}
func (p *tab) Ping(context.Context) error      { return nil }
func (p *tab) Close(string)                    { p.close() }
func (p *tab) Refuse(string)                   { p.close() }

func (p *tab) isClosed() bool {
	select {
	case <-p.closed:
		return true
	default:
		return false
	}
}

func (p *tab) take() wire.HubFrame {
	call := <-p.out
	p.in <- &wire.PageFrame{Type: wire.TypeTaken, Answer: wire.Answer{ReqID: call.ReqID}}
	return call
}

func (p *tab) echo(call wire.HubFrame) {
	p.in <- &wire.PageFrame{Type: wire.TypeResult, Answer: wire.Answer{ReqID: call.ReqID, OK: true, Value: call.Args}}
}

func visit(t testing.TB, h *hub.Hub, origin string, hello wire.Hello) *tab {
	p := &tab{in: make(chan *wire.PageFrame), out: make(chan wire.HubFrame, 8), closed: make(chan struct{})}
	p.close = sync.OnceFunc(func() { close(p.closed) })
	t.Cleanup(p.close)
	hello.Build = "b"
	go h.Serve(p, hub.Arrival{Hello: &wire.PageFrame{Hello: hello, Clock: 1}, Origin: origin, Admitted: func() bool { return true }})
	welcome := <-p.out
	p.id, p.secret = welcome.PageID, welcome.Secret
	return p
}

const site = "https://site.test"

// openOn connects a page, and returns when the given nodes have heard of it.
func openOn(t testing.TB, n *Node, id string, others ...*Node) *tab {
	p := visit(t, n.local, site, wire.Hello{PageID: id})
	for _, other := range others {
		other.catchUp(t.Context())
	}
	return p
}

// startCall sends a text to a page, and returns a function that waits for the answer.
func startCall(ctx context.Context, n *Node, id, text string) func() (string, error) {
	finish := sync.OnceValues(func() (answer string, err error) {
		result, err := n.Call(ctx, pages.Call{PageID: id, Op: "echo", Args: json.RawMessage(`"` + text + `"`), Timeout: time.Minute})
		_ = json.Unmarshal(result.Value, &answer)
		return answer, err
	})
	go func() { _, _ = finish() }()
	return finish
}

// wantEcho checks that a call reaches this very page, and that it is the next to.
func wantEcho(t testing.TB, n *Node, p *tab, text string) {
	t.Helper()
	finish := startCall(t.Context(), n, p.id, text)
	select {
	case call := <-p.out:
		p.echo(call)
	case <-time.After(rig.Patience):
	}
	if answer, err := finish(); answer != text {
		t.Fatalf("got %.80q, %v; want %.80q", answer, err, text)
	}
}
