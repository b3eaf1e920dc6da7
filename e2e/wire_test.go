package e2e

import (
	"context"
	"strings"
	"testing"

	"example.com/web-bridge/internal/rig"
	"github.com/coder/websocket"
)

// startEval calls eval_js in the background; the function that it returns waits for the reply.
func startEval(ctx context.Context, c *rig.Client, args rig.Args) func() rig.Reply {
	done := make(chan rig.Reply, 1)
	go func() {
		reply, err := c.Call(ctx, "eval_js", args)
		if err != nil {
			reply = rig.Reply{Text: err.Error(), IsError: true}
		}
		done <- reply
	}()
	return func() rig.Reply { return <-done }
}

func nextFrame(t *testing.T, p *rig.SimPage) rig.Frame {
	t.Helper()
	frame, err := p.Read(patient(t))
	must(t, err)
	return frame
}

// lastWords reads until the hub ends the connection, and returns the errors that it sent and its reason for closing.
func lastWords(t *testing.T, p *rig.SimPage) string {
	t.Helper()
	ctx, said := patient(t), ""
	for {
		frame, err := p.Read(ctx)
		if ctx.Err() != nil {
			t.Fatal("the hub kept the connection open")
		}
		if err != nil {
			return said + err.Error()
		}
		wantEqual(t, frame.Type, "error")
		said += frame.Error + "\n"
	}
}

func TestABasicPageServesThreeTools(t *testing.T) {
	t.Parallel()
	h, ctx := startHub(t, rig.HubOptions{}), patient(t)
	sim := joinSim(t, h.URL, rig.Frame{PageID: "basic", URL: "http://localhost/a", Title: "First"})
	wantEqual(t, sim.ID, "basic")
	wantContains(t, h.lineOf("basic"), "First", "http://localhost/a")

	must(t, sim.Send(ctx, rig.Frame{Type: "page-info", URL: "http://localhost/b", Title: "Second"}))
	must(t, sim.Send(ctx, rig.Frame{Type: "console", Level: "warn", Text: "low on fuel", TS: 1_700_000_000_000}))
	reply := startEval(ctx, h.Client, rig.Args{"code": "const a = 2; a * 3", "timeoutMs": 40000})
	eval := nextFrame(t, sim)
	wantEqual(t, eval, rig.Frame{Type: "eval", ReqID: eval.ReqID, Code: "const a = 2; a * 3", TimeoutMs: 40000})
	must(t, sim.Answer(ctx, eval, "6"))
	wantEqual(t, reply().Text, "6")
	wantContains(t, h.lineOf("basic"), "Second", "http://localhost/b")
	wantContains(t, h.On("basic").OK("get_console", nil), "warn", "low on fuel")

	reply = startEval(ctx, h.Client, rig.Args{"code": "nope"})
	must(t, sim.Answer(ctx, eval, "late"))
	must(t, sim.Send(ctx, rig.Frame{Type: "eval-result", ReqID: nextFrame(t, sim).ReqID, Error: "nope is not defined"}))
	failed := reply()
	wantEqual(t, failed.IsError, true)
	wantContains(t, failed.Text, "nope is not defined")

	h.On("basic").Fails("click", rig.Args{"selector": "a"}, "eval_js")
}

func TestABadFrameEndsOnlyItsConnection(t *testing.T) {
	t.Parallel()
	h := startHub(t, rig.HubOptions{})
	go joinSim(t, h.URL, rig.Frame{PageID: "good"}).Serve(strings.ToUpper)
	for name, c := range map[string]struct {
		joined bool
		frame  string
	}{
		"invalid UTF-8":         {true, "{\"type\":\"console\",\"text\":\"\xff\xfe\"}"},
		"not JSON":              {true, `{"type":`},
		"deep nesting":          {true, `{"type":"eval-result","value":` + strings.Repeat("[", 200_000)},
		"a title as an object":  {false, `{"type":"hello","role":"page","title":{}}`},
		"invalid UTF-8 at once": {false, "\xff"},
		"null":                  {false, `null`},
		"no hello first":        {false, `{"type":"console","text":"hi"}`},
		"another role":          {false, `{"type":"hello","role":"controller"}`},
	} {
		t.Run(name, func(t *testing.T) {
			sim := dialSim(t, h.URL)
			if c.joined {
				must(t, sim.Hello(patient(t), rig.Frame{}))
				must(t, sim.AwaitWelcome(patient(t)))
			}
			must(t, sim.Conn.Write(patient(t), websocket.MessageText, []byte(c.frame)))
			lastWords(t, sim)
		})
		wantEqual(t, h.On("good").Eval("alive"), "ALIVE")
	}
	t.Run("silence", func(t *testing.T) { wantContains(t, lastWords(t, dialSim(t, h.URL)), "hello") })
}

func TestAPageAnswersOnlyItsOwnCalls(t *testing.T) {
	t.Parallel()
	h, ctx := startHub(t, rig.HubOptions{}), patient(t)
	a, b := joinSim(t, h.URL, rig.Frame{PageID: "a"}), joinSim(t, h.URL, rig.Frame{PageID: "b"})
	reply := startEval(ctx, h.Client, rig.Args{"pageId": "a", "code": "1"})
	eval := nextFrame(t, a)

	must(t, b.Answer(ctx, eval, "from b"))
	must(t, b.Send(ctx, rig.Frame{Type: "page-info", Title: "has answered"}))
	eventually(t, h.List, "has answered")
	must(t, a.Answer(ctx, eval, "from a"))
	wantEqual(t, reply().Text, "from a")
}

func TestAnIDStaysWithItsOrigin(t *testing.T) {
	t.Parallel()
	h := startHub(t, rig.HubOptions{})
	const owner, other = "Origin: http://localhost:1", "Origin: http://localhost:2"
	mine := rig.Frame{PageID: "mine"}
	holder := joinSim(t, h.URL, mine, owner)
	wantLacks(t, joinSim(t, h.URL, mine, other).ID, "mine")
	wantLacks(t, joinSim(t, h.URL, mine, owner).ID, "mine")
	wantLacks(t, joinSim(t, h.URL, rig.Frame{PageID: "mine,*\n"}, owner).ID, "mine")

	holder.Close()
	h.awaitGone("mine")
	wantLacks(t, joinSim(t, h.URL, mine, other).ID, "mine")
	wantEqual(t, joinSim(t, h.URL, mine, owner).ID, "mine")
}

func TestACallLostMidwayIsNotRunAgain(t *testing.T) {
	t.Parallel()
	h := startHub(t, rig.HubOptions{})
	sim := joinSim(t, h.URL, rig.Frame{PageID: "shop"})
	reply := startEval(patient(t), h.Client, rig.Args{"code": "pay()"})
	nextFrame(t, sim)
	sim.Close()
	h.awaitGone("shop")
	go joinSim(t, h.URL, rig.Frame{PageID: "shop"}).Serve(func(string) string { return "paid twice" })

	lost := reply()
	wantEqual(t, lost.IsError, true)
	wantContains(t, lost.Text, "unknown")
}
