package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"example.com/web-bridge/internal/rig"
	"example.com/web-bridge/internal/wire"
)

const shopPassword = "plum-Kettle-77"

// personsHelpers is what person needs of a page.
const personsHelpers = `<script>
	const find = (css) => css.split(" / ").reduce((at, part) => (at.shadowRoot ?? at.contentDocument ?? at).querySelector(part), document);
	function middle(css) {
		const element = find(css);
		element.scrollIntoView({ block: "nearest" });
		const { x, y, width, height } = element.getBoundingClientRect();
		const frame = element.ownerDocument.defaultView.frameElement?.getBoundingClientRect() ?? { x: 0, y: 0 };
		return { left: frame.x + x, top: frame.y + y, x: frame.x + x + width / 2, y: frame.y + y + height / 2 };
	}
</script>`

// shop is a small app that a test can break.
type shop struct {
	*rig.Site
	fault atomic.Value
}

func newShop(h hub) *shop {
	html, err := os.ReadFile("testdata/history/shop.html")
	must(h.t, err)
	s := &shop{Site: h.Site()}
	s.fault.Store("")
	s.Page("/", personsHelpers+string(html))
	s.Page("/about", personsHelpers+"<h1>About us</h1>")
	s.File("/api/cart", "{}")
	s.HandleFunc("/api/pay", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusInternalServerError) })
	s.HandleFunc("/faults.js", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		fmt.Fprintf(w, "const fault = %q", s.fault.Load())
	})
	return s
}

// recordedPerson is a person in a page whose recorder has started.
func recordedPerson(p *page) *badgeUser {
	p.t.Helper()
	p.OK("get_history", nil)
	return &badgeUser{person: person{page: p}}
}

func (p *person) clicks(css string)  { p.do(wire.Step{Action: "click", Selector: css}) }
func (p *person) presses(key string) { p.do(wire.Step{Action: "press", Key: key}) }

// goesShopping does one of each kind of action, and ends on another page.
func (u *badgeUser) goesShopping() {
	u.clicks("[name=email]")
	u.types("ann@example.con")
	u.presses("Backspace")
	u.types("m")
	u.presses("Tab")
	u.types(shopPassword)
	u.presses("Enter")
	u.clicks(`[data-name="Jam"] button`)
	u.Await(`cart.length === 1`)
	u.do(wire.Step{Action: "press", Selector: "select", Key: "ArrowDown"})
	u.clicks("label:has(#gift)")
	u.clicks("textarea")
	u.types("Ring\ntwice")
	u.clicks("[contenteditable]")
	u.types("For Bo")
	u.clicks("#help")
	u.clicks("#quoted")
	u.do(wire.Step{Action: "drag", Selector: "#coupon", To: "#till"})
	u.Await(`$("[role=status]").textContent === "Discount given"`)
	u.clicks("#orders")
}

var requestNumbers = regexp.MustCompile(`#\d+ `)

// timeline is the reply of get_history without the ids of requests, which depend on what the browser lists.
func (e editor) timeline(args rig.Args) string {
	e.t.Helper()
	return requestNumbers.ReplaceAllString(e.OK("get_history", args), "")
}

func (e editor) wantTimeline(want string) {
	e.t.Helper()
	want = strings.TrimSpace(strings.ReplaceAll(want, "\t", ""))
	var got string
	if !rig.Until(func() bool { got = e.timeline(nil); return got == want }) {
		e.t.Fatalf("the timeline is:\n%s\nwant:\n%s", got, want)
	}
}

func parseSteps(t *testing.T, text string) (steps []rig.Args) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &steps); err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return steps
}
