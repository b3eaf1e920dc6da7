package e2e

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"

	hubs "example.com/web-bridge/internal/hub"
	"example.com/web-bridge/internal/rig"
	"example.com/web-bridge/internal/wire"
	"github.com/coder/websocket"
)

var limits = hubs.DefaultLimits

// A cancelled call shows in that its place among the calls in flight is free again.
func TestCallsInFlightAreLimitedAndCancellable(t *testing.T) {
	t.Parallel()
	for name, overHTTP := range map[string]bool{"stdio": false, "http": true} {
		t.Run(name, func(t *testing.T) {
			h := startHub(t, rig.HubOptions{HTTP: overHTTP})
			slow := joinSim(t, h.URL, rig.Frame{PageID: "slow"})
			go joinSim(t, h.URL, rig.Frame{PageID: "quick"}).Serve(strings.ToUpper)
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			for range limits.CallsPerPage {
				startEval(ctx, h.Client, rig.Args{"pageId": "slow", "code": "1", "timeoutMs": 120000})
				nextFrame(t, slow)
			}
			h.On("slow").Fails("eval_js", rig.Args{"code": "1"}, "limit", fmt.Sprint(limits.CallsPerPage))
			wantEqual(t, h.On("quick").Eval("served"), "SERVED")

			cancel()
			go slow.Serve(strings.ToUpper)
			eventually(t, func() string { return h.On("slow").Call("eval_js", rig.Args{"code": "free"}).Text }, "FREE")
		})
	}
}

func TestADroppedRequestCancelsItsCall(t *testing.T) {
	t.Parallel()
	h := startHub(t, rig.HubOptions{HTTP: true})
	slow := joinSim(t, h.URL, rig.Frame{})
	ctx, drop := context.WithCancel(t.Context())
	defer drop()
	for range limits.CallsPerPage {
		// An older editor: it names no revision, and sends no notice of cancellation.
		body := strings.NewReader(callMessage("eval_js", `{"code":"1","timeoutMs":120000}`))
		req, err := http.NewRequestWithContext(ctx, http.MethodPost, h.URL+"/mcp", body)
		must(t, err)
		req.Header = rig.Header(mcpHeaders...)
		go func() {
			if res, err := rig.Loopback().RoundTrip(req); err == nil {
				<-ctx.Done()
				res.Body.Close()
			}
		}()
		nextFrame(t, slow)
	}
	drop()
	go slow.Serve(strings.ToUpper)
	eventually(t, func() string { return h.On("").Call("eval_js", rig.Args{"code": "free"}).Text }, "FREE")
}

func TestOversizedFramesAndBodiesAreRefused(t *testing.T) {
	t.Parallel()
	h := startHub(t, rig.HubOptions{HTTP: true})
	go joinSim(t, h.URL, rig.Frame{PageID: "good"}).Serve(strings.ToUpper)
	for size, sim := range map[int]*rig.SimPage{wire.MaxHelloBytes: dialSim(t, h.URL), wire.MaxFrameBytes: joinSim(t, h.URL, rig.Frame{})} {
		go func() { _ = sim.Conn.Write(t.Context(), websocket.MessageText, []byte(strings.Repeat(" ", size+1))) }()
		wantContains(t, lastWords(t, sim), "TooBig")
	}
	postMCP(t, h.URL+"/mcp", strings.Repeat(" ", 16<<20+1), "Expect: 100-continue").want(t, http.StatusRequestEntityTooLarge, "limit")
	postMCP(t, h.URL+"/mcp", `{"jsonrpc":`).want(t, http.StatusBadRequest)
	wantEqual(t, h.On("good").Eval("alive"), "ALIVE")
}

func TestWaitingPagesAreLimited(t *testing.T) {
	t.Parallel()
	h := startHub(t, rig.HubOptions{})
	wait := func(origin string, count, total int) {
		for range count {
			must(t, dialSim(t, h.URL, "Origin: "+origin).Hello(patient(t), rig.Frame{}))
		}
		eventually(t, func() string { return httpGet(t, h.URL+"/metrics").Body }, fmt.Sprintf("web_bridge_waiting_pages %d\n", total))
	}
	each := limits.WaitingPerOrigin
	for n := 1; n*each <= limits.Waiting; n++ {
		origin := fmt.Sprintf("http://site%d.test", n)
		wait(origin, each, n*each)
		wantContains(t, refusedHello(t, h.URL, rig.Frame{}, "Origin: "+origin), "limit")
	}
	wantContains(t, refusedHello(t, h.URL, rig.Frame{}, "Origin: http://late.test"), "limit")
	joinSim(t, h.URL, rig.Frame{}, "Origin: http://localhost:1")
}

func TestAFloodKeepsTheFirstErrorAndTheLastLines(t *testing.T) {
	t.Parallel()
	h, ctx := startHub(t, rig.HubOptions{}), patient(t)
	sim := joinSim(t, h.URL, rig.Frame{})
	must(t, sim.Send(ctx, rig.Frame{Type: "console", Level: "error", Text: "the cause"}))
	for n := range 2000 {
		must(t, sim.Send(ctx, rig.Frame{Type: "console", Level: "log", Text: fmt.Sprintf("line %d.", n)}))
	}
	console := func(args rig.Args) string { return h.On(sim.ID).OK("get_console", args) }
	wantContains(t, eventually(t, func() string { return console(nil) }, "line 1999."), "the cause")
	oldest := console(rig.Args{"since": 1})
	wantContains(t, oldest, "1500 lines not kept", "line 1500.")
	wantLacks(t, oldest, "line 1499.")
}
