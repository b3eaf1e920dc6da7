package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"example.com/web-bridge/internal/rig"
)

// badgeSpy gets hold of the closed shadow root, as a page can, and notes all the input that the page hears.
const badgeSpy = `
// The script passes over a replaced built-in, but cannot tell a proxy from the real one.
Element.prototype.attachShadow = new Proxy(Element.prototype.attachShadow, {
	apply(attach, host, args) {
		const root = attach.apply(host, args);
		if (host.localName === "web-bridge") window.badgeRoot = root;
		return root;
	},
});
window.ours = (selector) => window.badgeRoot?.querySelector(selector);
window.heard = [];
window.violations = [];
addEventListener("securitypolicyviolation", (e) => e.sample.startsWith("eval") || e.blockedURI === "eval" || violations.push(e.effectiveDirective));
const input = /^on(pointer(?!raw)|mouse(?!wheel)|key|.*click|contextmenu|focus|blur|input|beforeinput|change|submit|select)/;
for (const type of [...Object.keys(window).filter((k) => input.test(k)).map((k) => k.slice(2)), "focusin", "focusout", "touchstart", "touchmove", "touchend"])
	for (const target of [window, document])
		// The window's own focus is no input: the browser gives it to a new tab in its own time.
		target.addEventListener(type, (e) => e.target === window || heard.push(type + ":" + (e.target.localName ?? "")), true);
`

const (
	pauseButton  = `ours("[aria-label=Pause]")`
	resumeButton = `ours("[aria-label=Resume]")`
	pickButton   = `ours("[aria-label^=Pick]")`
)

func openWithBadge(h hub, b *rig.Browser, html string, headers ...string) *page {
	h.t.Helper()
	site := h.Site()
	site.File("/spy.js", badgeSpy)
	p := h.Visit(b, site.Page("/", `<script src="/spy.js"></script>`+html, headers...))
	p.Site = site
	p.Await(`ours(".pill")`)
	return p
}

// siteWithoutBadge is for a test that compares with what the browser itself sees, which would include the badge.
func siteWithoutBadge(t *testing.T) *rig.Site {
	t.Helper()
	return siteWithTag(t, strings.Replace(sharedHub(t).Tag(), "<script", `<script data-badge="off"`, 1))
}

// badgeUser works a Chromium tab with trusted input, and looks at it past the bridge, which may be paused.
type badgeUser struct {
	person
	touch bool
}

func newBadgeUser(t *testing.T, html string) *badgeUser {
	t.Helper()
	return &badgeUser{person: person{page: openWithBadge(sharedHub(t), chromium(), html)}}
}

// sees returns an expression's value as JSON.
func (u *badgeUser) sees(expression string) string {
	u.t.Helper()
	result, err := chromedp.Call(u.CDP(), runtime.Evaluate, runtime.EvaluateParams{Expression: "JSON.stringify(" + expression + ")"})
	if err != nil || result.ExceptionDetails != nil {
		return fmt.Sprint("failed: ", err)
	}
	var text string
	_ = json.Unmarshal([]byte(result.Result.Value), &text) // undefined has no value
	return text
}

func (u *badgeUser) waitsFor(condition string) {
	u.t.Helper()
	eventually(u.t, func() string { return u.sees("!!("+condition+")") + " " + condition }, "true "+condition)
}

func (u *badgeUser) middleOf(element string) (x, y float64) {
	u.t.Helper()
	u.waitsFor(element)
	var box struct{ X, Y, Width, Height float64 }
	must(u.t, json.Unmarshal([]byte(u.sees(element+".getBoundingClientRect()")), &box))
	return box.X + box.Width/2, box.Y + box.Height/2
}

func (u *badgeUser) taps(element string) {
	u.t.Helper()
	u.tapsAt(u.middleOf(element))
}

func (u *badgeUser) tapsAt(x, y float64) {
	if u.touch {
		u.finger("touchStart", &input.TouchPoint{X: x, Y: y})
		u.finger("touchEnd")
		return
	}
	u.mouse("mouseMoved", x, y, "none", 0, 0)
	u.click(x, y, "left", 1, 1)
}

func (u *badgeUser) finger(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
	_, err := chromedp.Call(u.CDP(), input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, points...)})
	must(u.t, err)
}

func (u *badgeUser) takesAPhone() {
	u.touch = true
	_, err := chromedp.Call(u.CDP(), emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{Width: 375, Height: 667, DeviceScaleFactor: 2, Mobile: true})
	must(u.t, err)
	_, err = chromedp.Call(u.CDP(), emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: true})
	must(u.t, err)
	u.waitsFor(`innerWidth === 375 && matchMedia("(pointer: coarse)").matches`)
	// The badge finds its new place on the resize event, which comes with a frame.
	u.sees(`(window.isResized = false, requestAnimationFrame(() => requestAnimationFrame(() => isResized = true)))`)
	u.waitsFor(`isResized`)
}

func (u *badgeUser) startsPicking() {
	u.t.Helper()
	u.taps(pickButton)
	u.waitsFor(`ours(".picking")`)
}

const phoneViewport = `<meta name="viewport" content="width=device-width">`
