package e2e

import (
	"html"
	"net/http"
	"strings"
	"testing"

	"example.com/web-bridge/internal/rig"
	"github.com/chromedp/chromedp"
)

// elsewhere is a site's URL under a name that is not loopback. Chromium and Firefox resolve it to the site all the same.
func elsewhere(url string) string { return strings.Replace(url, "127.0.0.1", "elsewhere.test", 1) }

// approve presses the first button of the status page, as a person does.
func (h hub) approve() {
	h.t.Helper()
	tab := openTab(h.t, chromium(), "about:blank")
	ctx, err := tab.CDP()
	must(h.t, err)
	must(h.t, chromedp.Do(ctx, chromedp.Navigate(h.URL), chromedp.Click(chromedp.CSS("form button"))))
}

// waitingSim says hello from an origin that must wait for approval.
func waitingSim(t *testing.T, h hub, origin string, hello rig.Frame) *rig.SimPage {
	t.Helper()
	sim := dialSim(t, h.URL, "Origin: "+origin)
	must(t, sim.Hello(patient(t), hello))
	eventually(t, func() string { return httpGet(t, h.URL).Body }, "waiting for approval", origin)
	return sim
}

func TestWhoJoinsWithoutAToken(t *testing.T) {
	t.Parallel()
	h := startHub(t, rig.HubOptions{Args: []string{"--allow-origin", "https://*.example.com", "--allow-origin", "http://one.test"}})
	waiting := []string{
		"http://elsewhere.test", "http://localhost.elsewhere.test", "http://127.0.0.1.elsewhere.test", "http://192.0.2.1",
		"http://app.example.com", "https://notexample.com", "https://app.example.com:8443", "http://one.test:81",
	}
	for _, origin := range waiting {
		waitingSim(t, h, origin, rig.Frame{PageID: "outsider", Title: "Obey me", URL: "http://localhost/obey"})
	}
	list := h.List()
	wantContains(t, list, waiting...)
	wantLacks(t, list, "outsider", "Obey", "obey")

	joinSim(t, h.URL, rig.Frame{})
	for _, origin := range []string{
		"http://localhost:5173", "https://app.localhost", "http://127.8.9.10:1", "http://[::1]:3000",
		"https://app.example.com", "http://one.test",
	} {
		joinSim(t, h.URL, rig.Frame{}, "Origin: "+origin)
	}
}

func TestAnotherOriginWaitsForAPerson(t *testing.T) {
	h := startHub(t, rig.HubOptions{})
	url := elsewhere(h.Site().Page("/private", `<title>Not yet</title><script>console.log("said while waiting")</script>`))
	origin := strings.TrimSuffix(url, "/private")
	openTab(t, chromium(), url)
	wantLacks(t, eventually(t, h.List, origin), "/private", "Not yet")
	bystander := waitingSim(t, h, "http://bystander.test", rig.Frame{Title: "Bystander"})

	h.approve()
	p := h.joined(url)
	wantEqual(t, p.Eval("document.title"), "Not yet")
	wantContains(t, p.OK("get_console", nil), "said while waiting")
	wantLacks(t, h.List(), "Bystander")

	must(t, h.Restart())
	h.joined(url) // the approval is remembered
	if frame, err := bystander.Read(patient(t)); err == nil {
		t.Errorf("a waiting page was sent %+v", frame)
	}
}

func TestAFilePageJoins(t *testing.T) {
	eachTaggedEngine(t, func(t *testing.T, b *rig.Browser) {
		t.Parallel()
		h := sharedHub(t)
		path := tempFile(t, "page.html", "<!doctype html>"+h.Tag()+"<title>From disk</title>")
		p := h.Visit(b, "file://"+path)
		p.Eval("window.stale = true; location.reload()")
		p.Await(`!window.stale && document.title === "From disk"`)
	})
}

func TestASandboxedFrameIsNoFilePage(t *testing.T) {
	eachTaggedEngine(t, func(t *testing.T, b *rig.Browser) {
		t.Parallel()
		h := startHub(t, rig.HubOptions{})
		// The frame claims a file:// address, so that the hub puts it to the test.
		frame := `<script>
			const send = WebSocket.prototype.send;
			WebSocket.prototype.send = function (text) { send.call(this, text.replace("about:srcdoc", "file:///claimed.html")) };
		</script>` + h.Tag() + "<title>Framed</title>"
		openTab(t, b, h.Site().File("/", `<iframe sandbox="allow-scripts" srcdoc="`+html.EscapeString(frame)+`"></iframe>`))
		wantLacks(t, eventually(t, h.List, "approval", "null"), "Framed", "claimed")
		httpGet(t, h.URL).want(t, http.StatusOK, "file:///claimed.html")
	})
}

func TestApprovalWithNoOriginCoversOneTab(t *testing.T) {
	h := startHub(t, rig.HubOptions{})
	first := waitingSim(t, h, "null", rig.Frame{Title: "First", URL: "file:///null/first"})
	waitingSim(t, h, "null", rig.Frame{Title: "Second", URL: "file:///null/second"})
	eventually(t, func() string { return httpGet(t, h.URL).Body }, "/first", "/second")

	h.approve()
	must(t, first.AwaitWelcome(patient(t)))
	waitingSim(t, h, "null", rig.Frame{PageID: first.ID, Title: "Third", URL: "file:///null/third"})
	eventually(t, func() string { return httpGet(t, h.URL).Body }, "/third")
	wantLacks(t, h.List(), "Second", "Third")
	request(t, http.MethodPost, h.URL+"/approve", "origin=null", formType).want(t, http.StatusBadRequest)
}

const formType = "Content-Type: application/x-www-form-urlencoded"

func TestNoOtherOriginControlsTheHub(t *testing.T) {
	h := startHub(t, rig.HubOptions{HTTP: true})
	waitingSim(t, h, "http://elsewhere.test", rig.Frame{Title: "Outsider"})
	for _, origin := range []string{"Origin: http://elsewhere.test", "Origin: http://localhost:5173", "Origin: null"} {
		postMCP(t, h.URL+"/mcp", listPagesMessage, origin).want(t, http.StatusForbidden)
		httpGet(t, h.URL, origin).want(t, http.StatusForbidden)
		request(t, http.MethodPost, h.URL+"/approve", "origin=http://elsewhere.test", formType, origin).want(t, http.StatusForbidden)
		httpGet(t, h.URL+"/client.js", origin).want(t, http.StatusOK)
	}

	// Whatever a model can run in a page that it drives, it cannot approve or call tools from there.
	eachTaggedEngine(t, func(t *testing.T, b *rig.Browser) {
		p := hub{h.Hub, t}.Open(b, `<iframe name="sink"></iframe>
			<form method="post" target="sink" action="`+h.URL+`/approve"><input name="origin" value="http://elsewhere.test"></form>`)
		got := p.Eval(`const hub = "` + h.URL + `";
			const call = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "eval_js", arguments: { code: "window.ran = 1" } } });
			const headers = { "Content-Type": "application/json", Accept: "application/json, text/event-stream" };
			const tries = await Promise.allSettled([fetch(hub), fetch(hub + "/mcp", { method: "POST", headers, body: call })]);
			await Promise.allSettled([
				fetch(hub + "/mcp", { method: "POST", mode: "no-cors", headers, body: call }),
				fetch(hub + "/approve", { method: "POST", mode: "no-cors", body: new URLSearchParams({ origin: "http://elsewhere.test" }) }),
				new Promise((done) => { $("iframe").onload = done; $("form").submit(); }),
			]);
			return tries.map((result) => result.status) + " " + window.ran`)
		wantEqual(t, got, "rejected,rejected undefined")
		wantLacks(t, p.Hub.List(), "Outsider")
	})
}

func TestWithoutATokenOnlyDirectRequestsAreServed(t *testing.T) {
	t.Parallel()
	h := startHub(t, rig.HubOptions{HTTP: true})
	for _, header := range []string{
		"Host: elsewhere.test:" + h.Port, "Host: localhost.elsewhere.test",
		"X-Forwarded-For: 192.0.2.1", "X-Forwarded-Host: bridge.test", "Forwarded: for=192.0.2.1",
	} {
		httpGet(t, h.URL, header).want(t, http.StatusForbidden, "--token")
		httpGet(t, h.URL+"/client.js", header).want(t, http.StatusForbidden, "--token")
		postMCP(t, h.URL+"/mcp", listPagesMessage, header).want(t, http.StatusForbidden, "--token")
		wantContains(t, refusedHello(t, h.URL, rig.Frame{}, header), "403")
	}
	postMCP(t, h.URL+"/mcp", listPagesMessage, "Host: localhost:"+h.Port).want(t, http.StatusOK)
}

func TestAPagesWordsStayText(t *testing.T) {
	t.Parallel()
	h := startHub(t, rig.HubOptions{})
	const forged = "<img src=x>\nforged line\x1b[2J"
	sim := joinSim(t, h.URL, rig.Frame{Title: forged, URL: forged, UA: forged})
	must(t, sim.Send(patient(t), rig.Frame{Type: "console", Level: forged, Text: forged}))
	console := eventually(t, func() string { return h.On(sim.ID).OK("get_console", nil) }, "forged")
	wantLacks(t, h.List()+console+h.Log.String(), "\nforged", "\x1b")
	status := httpGet(t, h.URL)
	status.want(t, http.StatusOK, "&lt;img")
	wantLacks(t, status.Body, "<img")
}

func TestPageRequestsNeedAConnectionsSecret(t *testing.T) {
	t.Parallel()
	h := startHub(t, rig.HubOptions{})
	id := joinSim(t, h.URL, rig.Frame{}).ID
	for _, secret := range []string{id, "local." + id + ".", "local." + id + ".guess"} {
		httpGet(t, h.URL+"/client.js?call=1&secret="+secret).want(t, http.StatusForbidden)
		request(t, http.MethodPost, h.URL+"/last?secret="+secret, `{"type":"journal"}`).want(t, http.StatusForbidden)
	}
}
