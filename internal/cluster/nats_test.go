package cluster

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"example.com/web-bridge/internal/hub"
	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/rig"
)

// A server does not tell its clients of a lower limit. It answers their next large message with an error that is final.
func TestANodeReturnsAfterAServersFinalError(t *testing.T) {
	t.Parallel()
	server, reload := startConfigured(t, "max_payload: 65536")
	nodes := startNodes(t, server, 2)
	near, far := nodes[0], nodes[1]
	reload("max_payload: 4096")
	p, large := openOn(t, far, "p"), strings.Repeat("x", 20_000)
	_, err := startCall(t.Context(), near, "p", large)()
	wantCause(t, err, pages.Lost)
	awaitWhole(t, near, far)
	wantEcho(t, near, p, "the first to arrive")
}

func TestANodeThatIsRefusedSubjectsSaysSoAndJoinsOnceAllowed(t *testing.T) {
	t.Parallel()
	user := `authorization { users = [{user: u, password: p, permissions: {subscribe: %q}}] }`
	server, reload := startConfigured(t, fmt.Sprintf(user, "web-bridge.*.all"))
	url := "nats://u:p@127.0.0.1:" + server.Port
	var log rig.Log
	near, far := Join(t.Context(), hub.New("s", hub.DefaultLimits), configFor(url, 1, &log)), startNode(t, url, 1)
	until(t, "the log gave the reason", func() bool { return strings.Contains(log.String(), "Permissions Violation") })
	until(t, "the list was partial", func() bool { return strings.Contains(near.list(t.Context()).Partial, "NATS") })
	reload(fmt.Sprintf(user, "web-bridge.>"))
	awaitWhole(t, near, far)
	wantEcho(t, near, openOn(t, far, "p"), "allowed")
}

func TestPagesCountAsMissingHoweverLongNATSIsAway(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := newNode(t.Context(), hub.New("s", hub.DefaultLimits), configFor("", 1, io.Discard))
		l := &link{node: n, ctx: t.Context()}
		n.record(l, hub.Notice{Page: pages.Page{ID: "far"}})
		n.directory.markLost(l)
		go n.expirePeerPages(l)
		time.Sleep(10*missingPageTTL - 2*heartbeat)
		partialAfter := func(onlineSince time.Duration) string {
			for range onlineSince / heartbeat {
				time.Sleep(heartbeat)
				n.onOwnHeartbeat(n.clock())
			}
			return n.list(t.Context()).Partial
		}
		if partialAfter(missingPageTTL-2*heartbeat) == "" {
			t.Error("the list was whole before the other hub had had its time to return")
		}
		if partial := partialAfter(4 * heartbeat); partial != "" {
			t.Errorf("the list is still partial: %s", partial)
		}
	})
}

func TestEachReasonIsLoggedOnce(t *testing.T) {
	var c errorLog
	const badCertificate = "nats: tls error: tls: failed to verify certificate: x509: "
	wantSame(t, []bool{
		c.clear(), c.clear(),
		c.add(errors.New("read tcp 10.0.0.1:41812: reset")), c.add(errors.New("read tcp 10.0.0.1:5120: reset")),
		c.add(errors.New(badCertificate + "unknown authority")), c.add(errors.New(badCertificate + "expired")),
		c.clear(), c.add(errors.New(badCertificate + "expired")),
	}, []bool{true, false, true, false, true, true, true, true})
}
