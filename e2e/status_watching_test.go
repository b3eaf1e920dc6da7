package e2e

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"syscall"
	"testing"

	"example.com/web-bridge/internal/rig"
)

// watcher is a hub's status page in any engine.
type watcher struct{ *page }

// watch shows the status page through a proxy that adds another hub's tag and drops the page's policy, so that the test can read it.
func (h hub) watch(b *rig.Browser) watcher {
	h.t.Helper()
	other := sharedHub(h.t)
	target, err := url.Parse(h.URL)
	must(h.t, err)
	proxy := httptest.NewServer(&httputil.ReverseProxy{
		Rewrite:      func(r *httputil.ProxyRequest) { r.Out.URL.Scheme, r.Out.URL.Host = target.Scheme, target.Host },
		ErrorHandler: func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) },
		ModifyResponse: func(response *http.Response) error {
			body, err := io.ReadAll(response.Body)
			response.Body = io.NopCloser(bytes.NewReader(bytes.Replace(body, []byte("<head>"), []byte("<head>"+other.Tag()), 1)))
			response.Header.Del("Content-Length")
			response.Header.Del("Content-Security-Policy")
			return err
		},
	})
	h.t.Cleanup(proxy.Close)
	return watcher{other.Visit(b, proxy.URL+"/")}
}

// shows waits until the first match of a selector holds every part.
func (w watcher) shows(selector string, parts ...string) {
	w.t.Helper()
	eventually(w.t, func() string { return w.Eval(fmt.Sprintf(`document.querySelector(%q)?.textContent ?? ""`, selector)) }, parts...)
}

func (w watcher) press(label string) {
	w.t.Helper()
	w.Await(fmt.Sprintf(`(button => button && !("settling" in document.body.dataset) && (button.click(), true))(document.querySelector('[aria-label=%q]'))`, label))
}

func (w watcher) filter(text string) {
	w.t.Helper()
	w.Eval(fmt.Sprintf(`Object.assign(document.querySelector("#filter"), {value: %q}).dispatchEvent(new Event("input"))`, text))
}

func TestWatchingFromTheStatusPage(t *testing.T) {
	eachTaggedEngineAndHidden(t, func(t *testing.T, b *rig.Browser) {
		t.Parallel()
		h := startHub(t, rig.HubOptions{})
		leaver := joinSim(t, h.URL, rig.Frame{PageID: "leaver", Title: strings.Repeat("Leaver ", 14), UA: "Chrome/140"})
		app := joinSim(t, h.URL, rig.Frame{PageID: "app", Title: "App", UA: "Firefox/140"})
		log := func(from, to int) {
			for i := from; i <= to; i++ {
				must(t, app.Send(patient(t), rig.Frame{Type: "console", Level: "error", Text: fmt.Sprint("fault ", i, ".")}))
			}
		}
		log(1, 40)
		h.List()
		w := h.watch(b)

		// What is being read stays put.
		w.Eval(`window.rows = [document.querySelector("[data-page=app]"), document.querySelector("#calls details")]; rows.forEach((row) => row.open = true)`)
		w.shows(".console:has(.load)", "fault 40.")
		const place = `JSON.stringify([rows.map((row) => Math.round(row.getBoundingClientRect().top / 4)), box.scrollTop, document.activeElement === box])`
		before := w.Eval(`window.box = rows[0].querySelector(".console"); box.focus({preventScroll: true}); box.scrollTop = 30; ` + place)
		leaver.Close()
		log(41, 60)
		for range 3 {
			h.List()
		}
		waitingSim(t, h, "https://a.test", rig.Frame{Title: "Guest"})
		w.shows("main", "a.test is waiting", "60 errors", "First error: fault 1.", "left ")
		wantEqual(t, w.Eval(place), before)
		wantContains(t, w.Eval("document.title"), "1 waiting")
		w.Eval(`box.scrollTop = box.scrollHeight`)
		w.shows(".console:has(.load)", "fault 60.")

		w.filter("chrome left")
		w.Await(`[...document.querySelectorAll("[data-page]")].map((row) => row.dataset.page).join() === "leaver"`)
		wantEqual(t, w.Eval(`(name => name.scrollHeight <= name.clientHeight + 1 && name.scrollWidth <= name.clientWidth)(document.querySelector("#pages .name"))`), "true")
		w.filter("")

		w.press("Approve https://a.test")
		w.shows("#pages", "Guest")
		w.press("Revoke https://a.test")
		w.shows("#origins", "None is approved")
		wantLacks(t, h.List(), "Guest")
		waitingSim(t, h, "https://a.test", rig.Frame{})
		w.press("Deny https://a.test")
		w.shows("#origins", "denied")
		again := dialSim(t, h.URL, "Origin: https://a.test")
		must(t, again.Hello(patient(t), rig.Frame{}))
		refusal, err := again.Read(patient(t))
		must(t, err)
		wantContains(t, refusal.Error, "denied")
		w.press("Undo the denial of https://a.test")
		w.shows("#origins", "None is approved")
		waitingSim(t, h, "https://a.test", rig.Frame{})
		w.shows("#alerts", "a.test is waiting")

		must(t, h.Cmd.Process.Signal(syscall.SIGSTOP))
		t.Cleanup(func() { _ = h.Cmd.Process.Signal(syscall.SIGCONT) })
		w.shows("#summary", "The hub does not answer")
		must(t, h.Cmd.Process.Signal(syscall.SIGCONT))
		w.shows("#summary", "connected")

		must(t, h.Stop())
		w.press("Approve https://a.test")
		w.shows("#problem", "The hub did not confirm that")
	})
}

func TestTheStatusPageShowsEveryKindOfCall(t *testing.T) {
	h := startHub(t, rig.HubOptions{})
	other := h.Open(chromium(), `<title>Other</title>`)
	p := h.Open(chromium(), `<title>Shop</title><input type=password><script>window.here = 1</script>`)
	p.OK("screenshot", nil)
	p.Fails("type", rig.Args{"selector": "#refused", "txt": "misspelt-secret"})
	p.Fails("type", rig.Args{"selector": "#late", "text": "refused-secret", "timeoutMs": "soon"})
	h.On(p.ID+","+other.ID).OK("eval_js", rig.Args{"code": "// a \"note\"\nhere"})
	status := h.openStatus("")
	eventually(t, status.text, `"selector":"#refused"`, `unknown argument "txt"; the arguments are selector`, `must be a number, not "soon"`,
		"// a \"note\"\nhere", "1 of 2 failed", other.ID+" Other (failed)", p.ID+" Shop")
	wantContains(t, status.eval(`[...document.querySelectorAll("#calls summary")].find((row) => row.textContent.includes("#late")).querySelector(".where").textContent`), "Shop")
	eventually(t, func() string { return status.eval(`document.querySelector("#calls img").naturalWidth > 100`) }, "true")

	// The act has typed its password, and the code holds another, when they are seen to run.
	ended := make(chan error, 2)
	for tool, args := range map[string]rig.Args{
		"act": {"pageId": p.ID, "timeoutMs": 30000, "steps": []rig.Args{{"action": "type", "selector": "input", "text": "running-secret"},
			{"action": "wait", "selector": "#done"}, {"action": "wait", "selector": "text=running-secret", "gone": true}}},
		"eval_js": {"pageId": other.ID, "timeoutMs": 30000, "code": `await new Promise((end) => window.end = end); "coded-secret".length`},
	} {
		go func() {
			_, err := h.Call(patient(t), tool, args)
			ended <- err
		}()
	}
	p.Await(`document.querySelector("input").value.length === 14`)
	wantLacks(t, eventually(t, status.text, "#done", "await new Promise"), "secret")
	wantEqual(t, status.eval(`document.querySelectorAll(".running").length >= 2`), "true")
	status.eval(`document.querySelector("#calls details").open = true`)
	status.checkLooks("calls")
	p.Eval(`document.body.insertAdjacentHTML("beforeend", "<p id=done>Done")`)
	other.Eval("end()")
	must(t, <-ended)
	must(t, <-ended)
	eventually(t, func() string { return "running " + status.eval(`document.querySelectorAll(".running").length`) }, "running 0")
	wantLacks(t, status.text(), "running-secret", "refused-secret", "misspelt-secret")
}

func TestTheStatusPageCountsAFloodAndDividesLoads(t *testing.T) {
	h := startHub(t, rig.HubOptions{})
	p := h.Open(chromium(), `<title>Flood</title>`)
	p.Eval(`for (let i = 1; i <= 1300; i++) console.error("fault " + i + ".")`)
	status := h.openStatus("?open=" + p.ID)
	eventually(t, status.text, "1300 errors", "First error: fault 1.", "fault 2.", "fault 1300.")
	wantEqual(t, status.eval(`[...document.querySelectorAll(".gap")].reduce((sum, gap) => sum + parseInt(gap.textContent), document.querySelectorAll("[data-level]").length)`), "1300")

	status.eval(`document.querySelector(".console").scrollTop = 1e6`)
	p.Eval(`window.stale = true; location.reload()`)
	p.Await("!window.stale")
	wantLacks(t, eventually(t, status.text, "Earlier load", "Current load", "Nothing has been logged"), "1300 errors", "First error")
	status.checkLooks("loads")
}
