package e2e

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	cdppage "github.com/chromedp/cdproto/page"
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

func (s statusTab) awaitButtons() {
	s.t.Helper()
	eventually(s.t, func() string { return s.eval(`"settling" in document.body.dataset`) }, "false")
}

// text is empty between two documents.
func (s statusTab) text() string {
	text, _ := chromedp.Run(s.cdp, chromedp.Evaluate[string](`document.readyState === "complete" ? document.querySelector("header")?.textContent + document.querySelector("main").textContent : ""`))
	return text
}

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
	basket := h.Open(chromium(), `<title>Basket · Acme</title><body style="font: 28px system-ui; margin: 2em; background: #f5f2ea">
		<h1>Your basket</h1><p>2 × Sencha, $7.60</p><button style="font: inherit">Check out</button>`)
	staging := elsewhere(h.Site().Page("/", "<title>Staging</title>"))
	openTab(t, chromium(), staging)
	eventually(t, h.List, "Waiting for approval")
	_, err := chromedp.Call(status.cdp, cdppage.BringToFront, cdp.Empty{})
	must(t, err)
	p.OK("snapshot", nil)
	p.OK("type", rig.Args{"selector": "label=Email", "text": "ada@example.com"})
	p.Fails("type", rig.Args{"selector": "label=Passphrase", "text": "first-secret", "timeoutMs": 1})
	p.OK("type", rig.Args{"selector": "label=Password", "text": `second"secret`})
	basket.OK("screenshot", nil)
	p.OK("click", rig.Args{"selector": "text=Sign in"})
	eventually(t, status.text, "2 pages connected", "Something went wrong", strings.TrimSuffix(staging, "/")+" is waiting")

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
	wantContains(t, text, "Firefox", "Chrome", "ada@example.com", "signing in with ***", `["***"]`, h.URL+"/client.js", "web-bridge install cursor --port "+h.Port)
	wantLacks(t, text, "secret")
	wantEqual(t, status.eval(`[sameDocument, document.activeElement.matches("#pages [open] summary"), document.querySelectorAll("img:not([data-picture])").length]`), "true,true,0")
	wantEqual(t, status.eval(`performance.getEntriesByType("resource").every((entry) => entry.name.startsWith(origin + "/?"))`), "true")
	wantContains(t, httpGet(t, h.URL).Header.Get("Content-Security-Policy"), "default-src 'none'", "frame-ancestors 'none'")

	must(t, h.Stop())
	eventually(t, status.text, "The hub does not answer")
}

func TestTheStatusPageAsksForItsToken(t *testing.T) {
	const token = "a+token/with=odd#characters&more"
	h := startHub(t, rig.HubOptions{HTTP: true, Token: token})
	joinSim(t, h.URL, rig.Frame{Title: "Newcomer", Token: token})
	status := h.openStatus("")
	for _, try := range [][2]string{{"a guess", "The token is wrong."}, {token, "Newcomer"}} {
		status.eval(`document.querySelector("#token").focus()`)
		must(t, chromedp.Do(status.cdp, chromedp.KeyEvent(try[0]+"\r")))
		eventually(t, status.text, try[1])
		if try[0] != token {
			status.checkLooks("token")
		}
	}
	joinSim(t, h.URL, rig.Frame{Title: "Latecomer", Token: token})
	wantLacks(t, eventually(t, status.text, "Latecomer", h.URL+"/mcp"), token)
	wantEqual(t, status.eval(`document.querySelectorAll(".alert").length`), "0")

	eventually(t, h.openStatus("?token="+token).text, "Newcomer")
}

func TestADoubleClickApprovesOneOrigin(t *testing.T) {
	h := startHub(t, rig.HubOptions{})
	waitingSim(t, h, "https://a.test", rig.Frame{Title: "First"})
	waitingSim(t, h, "https://b.test", rig.Frame{Title: "Second"})
	status := h.openStatus("")
	var x, y float64
	_, err := fmt.Sscan(status.eval(`(({x, y}) => x + 9 + " " + (y + 9))(document.querySelector("form button").getBoundingClientRect())`), &x, &y)
	must(t, err)
	must(t, chromedp.Do(status.cdp, chromedp.MouseClickXY(x, y)))
	eventually(t, status.text, "First")
	status.awaitButtons()
	must(t, chromedp.Do(status.cdp, chromedp.MouseClickXY(x, y, chromedp.ClickCount(2))))

	// Denying works only if the second is still waiting.
	status.eval(`document.querySelector("[aria-label='Deny https://b.test']").click()`)
	eventually(t, status.text, "https://b.testdenied")
	stored, err := os.ReadFile(filepath.Join(h.Home, ".web-bridge", "origins.json"))
	must(t, err)
	wantContains(t, string(stored), "a.test")
	wantLacks(t, string(stored), "b.test")
}

func TestTheStatusPageIsAccessible(t *testing.T) {
	_, _, status := busyHub(t)
	status.eval(`(document.activeElement.blur(), document.querySelector("#calls details").open = true)`)
	status.awaitButtons()

	status.checkLooks("status")
}

// checkLooks checks the page in light and dark, wide and narrow. With PICTURES set to a folder, it also saves what it checked.
func (s statusTab) checkLooks(name string) {
	t := s.t
	path, err := rig.NodeModule("axe-core/axe.min.js")
	must(t, err)
	axe, err := os.ReadFile(path)
	must(t, err)
	must(t, chromedp.Do(s.cdp, chromedp.Evaluate[chromedp.Void](string(axe))))
	for _, look := range []struct {
		scheme        string
		width, height int64
	}{{"light", 1200, 760}, {"dark", 1200, 760}, {"light", 360, 1400}, {"dark", 360, 1400}} {
		_, err := chromedp.Call(s.cdp, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: look.scheme}},
		})
		must(t, err)
		must(t, chromedp.Do(s.cdp, chromedp.EmulateViewport(look.width, look.height)))
		wantEqual(t, s.eval(`(await axe.run()).violations.map((found) => found.id + " " + found.nodes[0].html).join("\n")`), "")
		wantEqual(t, s.eval(`document.documentElement.scrollWidth <= innerWidth`), "true")
		const isFirstCardSeen = `(card => (({x, y}) => card.contains(document.elementFromPoint(x + 20, y + 20)))(card.getBoundingClientRect()))(document.querySelector(".card"))`
		wantEqual(t, s.eval(isFirstCardSeen), "true")
		if folder := os.Getenv("PICTURES"); folder != "" {
			picture, err := chromedp.Run(s.cdp, chromedp.CaptureScreenshot())
			must(t, err)
			must(t, os.WriteFile(filepath.Join(folder, fmt.Sprintf("%s-%s-%d.png", name, look.scheme, look.width)), picture, 0o644))
		}
	}
}
