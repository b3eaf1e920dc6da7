package e2e

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"example.com/web-bridge/internal/rig"
)

// statusTab is the status page in Chromium. No tool can drive it, so CDP does.
type statusTab struct {
	t   *testing.T
	cdp context.Context
}

func (h hub) openStatus(query string) statusTab {
	h.t.Helper()
	ctx, err := openTab(h.t, chromium(), "about:blank").CDP()
	must(h.t, err)
	must(h.t, chromedp.Do(ctx, chromedp.Navigate(h.URL+"/"+query)))
	return statusTab{h.t, ctx}
}

func (s statusTab) eval(expression string) string {
	s.t.Helper()
	value, err := chromedp.Run(s.cdp, chromedp.Evaluate[string]("(async () => String("+expression+"))()", chromedp.EvalAwaitPromise))
	must(s.t, err)
	return value
}

func (s statusTab) text() string { return s.eval("document.body.textContent") }

// busyHub has a page that has logged and been driven, and a status page that was open all along.
func busyHub(t *testing.T) (hub, *page, statusTab) {
	h := startHub(t, rig.HubOptions{})
	p := h.Open(browsers[rig.Firefox], `<title>Sign in · Acme</title><form onsubmit="event.preventDefault(); go()">
		<label>Email <input></label> <label>Password <input type=password></label> <button>Sign in</button></form><p id=note></p>
		<script>
			console.info("app ready in 212 ms");
			async function go() {
				console.warn("signing in with", document.forms[0][1].value);
				if (!(await fetch("/api/session", { method: "POST" })).ok) note.textContent = "Something went wrong";
			}
		</script>`)
	p.Site.HandleFunc("/api/session", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusInternalServerError) })
	status := h.openStatus("")
	status.eval("window.sameDocument = true")
	joinSim(t, h.URL, rig.Frame{PageID: "phone", Title: "Basket · Acme", URL: "http://localhost:5173/basket",
		UA: "Mozilla/5.0 (iPhone) AppleWebKit/605.1.15 Version/26.1 Mobile Safari/604.1"})
	waitingSim(t, h, "https://staging.example.com", rig.Frame{})
	p.OK("snapshot", nil)
	p.OK("type", rig.Args{"selector": "label=Email", "text": "ada@example.com"})
	p.Fails("type", rig.Args{"selector": "label=Passphrase", "text": "first-secret", "timeoutMs": 1})
	p.OK("type", rig.Args{"selector": "label=Password", "text": `second"secret`})
	p.OK("click", rig.Args{"selector": "text=Sign in"})
	eventually(t, status.text, "2 pages connected", "Something went wrong", "staging.example.com is waiting")

	// A console opens by keyboard.
	status.eval(`document.querySelector("#pages summary").focus()`)
	must(t, chromedp.Do(status.cdp, chromedp.KeyEvent("\r")))
	eventually(t, status.text, "app ready in 212 ms")
	return h, p, status
}

func TestTheStatusPageIsLiveAndKeepsSecrets(t *testing.T) {
	h, p, status := busyHub(t)
	p.Fails("act", rig.Args{"steps": `[{"action": "type", "text": "third-secret"`})
	h.wantShell(0, []string{"call", "eval_js", "pageId=" + p.ID, `code=console.log(document.title = "<img src=x> later"); [document.forms[0][1].value]`})
	text := eventually(t, status.text, "<img src=x> later", "document.forms[0][1].value")
	wantContains(t, text, "Firefox", "Safari 26 on iPhone", "ada@example.com", "signing in with ***", `["***"]`, h.URL+"/client.js", "web-bridge install cursor --port "+h.Port)
	wantLacks(t, text, "secret")
	wantEqual(t, status.eval(`[sameDocument, document.activeElement.matches("#pages [open] summary"), document.images.length]`), "true,true,0")
	wantEqual(t, status.eval(`performance.getEntriesByType("resource").every((entry) => entry.name.startsWith(origin + "/?live"))`), "true")
	wantContains(t, httpGet(t, h.URL).Header.Get("Content-Security-Policy"), "default-src 'none'", "frame-ancestors 'none'")

	must(t, h.Stop())
	eventually(t, status.text, "The hub does not answer")
}

func TestTheStatusPageUpdatesWithAToken(t *testing.T) {
	const token = "a+token/with=odd-characters"
	h := startHub(t, rig.HubOptions{HTTP: true, Token: token})
	status := h.openStatus("?token=" + token)
	joinSim(t, h.URL, rig.Frame{Title: "Newcomer", Token: token})
	wantLacks(t, eventually(t, status.text, "Newcomer", h.URL+"/mcp"), token)
}

// With PICTURES set to a folder, this also saves what it checked.
func TestTheStatusPageIsAccessible(t *testing.T) {
	path, err := rig.NodeModule("axe-core/axe.min.js")
	must(t, err)
	axe, err := os.ReadFile(path)
	must(t, err)
	_, _, status := busyHub(t)
	must(t, chromedp.Do(status.cdp, chromedp.Evaluate[chromedp.Void](string(axe))))
	status.eval(`document.querySelector("#calls details").open = true`)

	for _, look := range []struct {
		scheme        string
		width, height int64
	}{{"light", 1200, 760}, {"dark", 1200, 760}, {"light", 360, 1400}} {
		_, err := chromedp.Call(status.cdp, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: look.scheme}},
		})
		must(t, err)
		must(t, chromedp.Do(status.cdp, chromedp.EmulateViewport(look.width, look.height)))
		wantEqual(t, status.eval(`(await axe.run()).violations.map((found) => found.id + " " + found.nodes[0].html).join("\n")`), "")
		wantEqual(t, status.eval(`document.documentElement.scrollWidth <= innerWidth`), "true")
		if folder := os.Getenv("PICTURES"); folder != "" {
			picture, err := chromedp.Run(status.cdp, chromedp.CaptureScreenshot())
			must(t, err)
			must(t, os.WriteFile(filepath.Join(folder, fmt.Sprintf("status-%s-%d.png", look.scheme, look.width)), picture, 0o644))
		}
	}
}
