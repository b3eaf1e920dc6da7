package cluster

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/nats-io/nats.go"
	"golang.org/x/crypto/chacha20poly1305"

	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/rig"
	"example.com/web-bridge/internal/wire"
)

func TestWithoutNATSLocalPagesWorkAndTheOlderKeepsAnID(t *testing.T) {
	t.Parallel()
	port, err := rig.FreePort()
	check(t, err)
	a, b := startNode(t, "nats://127.0.0.1:"+port, 1), startNode(t, "nats://127.0.0.1:"+port, 1)
	older, younger, far := openOn(t, a, "p"), openOn(t, b, "p"), openOn(t, b, "far")
	wantEcho(t, a, older, "local")
	if pageList := a.list(t.Context()); len(pageList.Pages) != 1 || !strings.Contains(pageList.Partial, "NATS") {
		t.Fatalf("the list is %+v", pageList)
	}
	_, err = a.Call(t.Context(), pages.Call{PageID: "far", Op: "echo", NoWait: true})
	wantCause(t, err, pages.Unavailable)

	server := startNATS(t, port)
	until(t, "the younger page was sent away", younger.isClosed)
	if again := visit(t, b.local, site, wire.Hello{PageID: "p", Resume: &wire.Resume{Secret: younger.secret}}); again.id == "p" {
		t.Fatal("the younger page kept the id")
	}
	wantEcho(t, b, older, "older")
	wantEcho(t, a, far, "only this call")

	server.Kill()
	until(t, "the link ended", func() bool { return len(b.upLinks()) == 0 && b.directory.hasMissing() })
	if copied := openOn(t, b, "p"); copied.id == "p" {
		t.Error("a copy took the id of a page that is out of reach")
	}
	startNATS(t, port)
	awaitWhole(t, a, b)
	wantEcho(t, b, older, "again")
}

func TestACallThatNATSHeldUpNeverRuns(t *testing.T) {
	t.Parallel()
	server := startNATS(t, "")
	nodes := startNodes(t, server, 2)
	far, near := openOn(t, nodes[0], "far", nodes...), openOn(t, nodes[1], "near")
	check(t, server.Cmd.Process.Signal(syscall.SIGSTOP))
	until(t, "the server froze", func() bool { return nodes[1].list(t.Context()).Partial != "" })
	finish := startCall(t.Context(), nodes[1], "far", "held up")
	wantEcho(t, nodes[1], near, "local")
	_, err := finish()
	wantCause(t, err, pages.Lost)
	check(t, server.Cmd.Process.Signal(syscall.SIGCONT))
	awaitWhole(t, nodes...)
	wantEcho(t, nodes[1], far, "the first to arrive")
}

func TestASlowCallOutlastsTheLeaseAndCancellingCrosses(t *testing.T) {
	t.Parallel()
	nodes := startNodes(t, startNATS(t, ""), 2)
	p := openOn(t, nodes[0], "p")
	ctx, cancel := context.WithCancel(t.Context())
	startCall(ctx, nodes[1], "p", "cancelled")
	p.take()
	cancel()
	until(t, "the page's hub dropped the call", func() bool { return nodes[0].local.Usage().Calls == 0 })

	go p.take()
	_, err := nodes[1].Call(t.Context(), pages.Call{PageID: "p", Op: "echo", Timeout: linkTimeout + heartbeat})
	wantCause(t, err, pages.TimedOut)
}

func TestLargeMessagesCrossBothWaysAtOnce(t *testing.T) {
	t.Parallel()
	server, _ := startConfigured(t, "max_payload: 8192")
	nodes := startNodes(t, server, 2)
	var calls sync.WaitGroup
	for i := range 4 {
		p, text := openOn(t, nodes[i%2], fmt.Sprint("p", i)), strings.Repeat(fmt.Sprint("<", i), window/3)
		finish := startCall(t.Context(), nodes[1-i%2], p.id, text)
		go func() { p.echo(p.take()) }()
		calls.Go(func() {
			if answer, err := finish(); answer != text {
				t.Errorf("call %d got %d bytes, %v", i, len(answer), err)
			}
		})
	}
	calls.Wait()
}

func TestAccessToNATSReadsAndDrivesNothing(t *testing.T) {
	t.Parallel()
	server := startNATS(t, "")
	tap, err := nats.Connect(server.URL, nats.NoEcho())
	check(t, err)
	defer tap.Close()
	lastOwnHeartbeat := make(chan *nats.Msg, 10_000)
	_, err = tap.ChanSubscribe("web-bridge.*.*", lastOwnHeartbeat)
	check(t, err)
	check(t, tap.Flush())
	stranger := startNode(t, server.URL, 2)
	nodes := startNodes(t, server, 3)
	p := openOn(t, nodes[0], "private-id")
	wantEcho(t, nodes[1], p, "private-text")
	check(t, tap.Flush())

	for range len(lastOwnHeartbeat) {
		message := <-lastOwnHeartbeat
		if bytes.Contains(append(message.Data, message.Subject+message.Reply...), []byte("private")) {
			t.Fatalf("NATS saw %q", message.Data)
		}
		altered := bytes.Clone(message.Data)
		altered[len(altered)/2]++
		for _, n := range nodes {
			for _, subject := range []string{n.broadcastSubject(), n.inbox(n.id)} {
				check(t, tap.Publish(subject, message.Data))
				check(t, tap.Publish(subject, altered))
			}
		}
	}
	check(t, tap.Flush())
	wantEcho(t, nodes[1], p, "the next to arrive")
	if pageList := stranger.list(t.Context()); len(pageList.Pages) != 0 || len(stranger.allLinks()) != 0 || len(p.out) != 0 {
		t.Errorf("a node with another key has %+v, and the page %d more calls", pageList, len(p.out))
	}
}

func FuzzAPacketOpensOnlyAsItWasSealed(f *testing.F) {
	f.Add([]byte("body"), "subject", int64(3), 40)
	key, _ := chacha20poly1305.NewX(make([]byte, chacha20poly1305.KeySize))
	f.Fuzz(func(t *testing.T, body []byte, subject string, sent int64, cut int) {
		original := packet{header{Sent: sent, Kind: kindRequest, More: true}, body}
		sealed := seal(key, subject, original)
		if _, err := open(key, subject+"x", bytes.Clone(sealed)); err == nil {
			t.Error("it opened on another subject")
		}
		if _, err := open(key, subject, bytes.Clone(sealed[:uint(cut)%uint(len(sealed))])); err == nil {
			t.Error("a part of it opened")
		}
		if p, err := open(key, subject, sealed); err != nil || p.header != original.header || !bytes.Equal(p.body, body) {
			t.Errorf("got %+v, %v", p, err)
		}
	})
}

func TestHostsKeepsCredentialsOut(t *testing.T) {
	for urls, want := range map[string]string{
		"nats://u:secret@a:4222, tls://secret@b": "nats://a:4222,tls://b",
		"nats://u:secret%zz@a":                   "",
		"nats://u:1/secret@a":                    "",
		"nats://u:1#secret@a":                    "",
		"nats://secret,x@a":                      "",
		"u:secret@a":                             "",
	} {
		if got, err := Hosts(urls); got != want || (err == nil) != (want != "") || strings.Contains(fmt.Sprint(err), "secret") {
			t.Errorf("%s gives %q, %v", urls, got, err)
		}
	}
}
