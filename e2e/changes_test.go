package e2e

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"example.com/web-bridge/internal/rig"
)

// sansRefs makes a reply comparable, whatever numbers its refs have.
func sansRefs(reply string) string { return refNumber.ReplaceAllString(reply, "@") }

const nothingChanged = "Done, and nothing in the page changed."

// Each case is some HTML, what a click on the page's one Go button runs, and the whole reply.
var reportCases = []struct{ name, html, script, want string }{
	{"nothing", ``, ``, nothingChanged},
	{"the same text again", `<p id=p>Same</p>`, `p.textContent = "Same"; p.className = "a"; p.className = ""`, nothingChanged},
	{"new text", `<p id=p></p>`, `p.textContent = "Saved"`, `+ "Saved"`},
	{"reworded", `<p>Count: <b id=n>0</b></p>`, `n.firstChild.data = "1"`, `~ "Count: 1"`},
	{"emptied", `<p id=p>Required</p>`, `p.textContent = ""`, `- "Required"`},
	{"a new row", `<ul id=u><li>One</li></ul>`, `u.insertAdjacentHTML("beforeend", "<li>Two <button>Drop</button></li>")`, `+ "Two" button "Drop" @`},
	{"a row removed", `<ul><li id=a>One</li><li>Two</li></ul>`, `a.remove()`, `- "One"`},
	{"a hidden row removed", `<p id=a hidden>One</p>`, `a.remove()`, nothingChanged},
	{"hidden content added", `<div id=d hidden></div>`, `d.innerHTML = "<p>Unseen</p>"`, nothingChanged},
	{"a cell", `<table><tr><td>Ada<td id=c>3</table>`, `c.textContent = "4"`, `~ row Ada | 4`},
	{"reordered", `<ul id=u><li id=a>One</li><li>Two</li></ul>`, `u.append(a)`, `moved listitem "One" #a @ after "Two"`},
	{"shown by an ancestor's class", `<style>.menu{display:none} .open .menu{display:block}</style><div id=d><p class=menu><a href=/x>Profile</a></div>`,
		`d.className = "open"`, `+ link "Profile" @`},
	{"hidden by a sibling's class", `<style>.off+p{visibility:hidden}</style><i id=i></i><p>Hint</p>`, `i.className = "off"`, `- "Hint"`},
	{"a popover", `<div popover id=d>Tip</div>`, `d.showPopover()`, `+ "Tip"`},
	{"a state", `<button id=s aria-expanded=false>More</button>`, `s.ariaExpanded = true; s.disabled = true`, `~ button "More" expanded disabled @`},
	{"a field set by script", `<input id=f aria-label=City>`, `f.value = "Oslo"`, `~ textbox "City" value="Oslo" @`},
	{"a password set by script", `<input id=f type=password aria-label=Key>`, `f.value = "hunter2"`, `~ textbox "Key" value="***" password @`},
	{"only a class", `<p id=p class=cold>Word</p>`, `p.className = "hot"`, `~ paragraph "Word" #p @: class +hot -cold`},
	{"in a shadow root", `<div id=h></div><script>h.attachShadow({mode: "open"}).innerHTML = "<p>Old</p>"</script>`,
		`h.shadowRoot.firstChild.textContent = "New"`, `~ "New"`},
	{"in a frame", `<iframe id=f srcdoc="<p>Old</p>"></iframe>`, `f.contentDocument.querySelector("p").textContent = "New"`, `~ "New"`},
	{"after frames", `<p id=p></p>`, `requestAnimationFrame(() => requestAnimationFrame(() => p.textContent = "Drawn"))`, `+ "Drawn"`},
	{"after tasks", `<p id=p></p>`, `let n = 0, c = new MessageChannel(); c.port1.onmessage = () => ++n < 20 ? c.port2.postMessage(0) : p.textContent = "Ran"; c.port2.postMessage(0)`, `+ "Ran"`},
	{"after a debounce and a request", `<p id=p></p>`, `setTimeout(async () => p.textContent = await (await fetch("/slow")).text(), 60)`, `+ "Answer"`},
	{"after an XHR", `<p id=p></p>`, `const x = new XMLHttpRequest(); x.onload = () => setTimeout(() => p.textContent = x.response, 5); x.open("GET", "/slow"); x.send()`, `+ "Answer"`},
	{"after a lazy script", `<p id=p></p>`, `document.head.append(Object.assign(document.createElement("script"), {src: "/lazy.js"}))`, `+ "Lazy"`},
	{"after a transition", `<p id=p style="transition: opacity 80ms">Bye</p>`, `p.ontransitionend = () => p.remove(); p.style.opacity = 0`, `- "Bye"`},
	{"a message that came and went", `<div id=d></div>`, `d.innerHTML = "<p role=alert>Saved</p>"; setTimeout(() => d.innerHTML = "", 300)`, `came and went: "Saved"`},
	{"a long timer", ``, `setTimeout(() => {}, 9000)`, nothingChanged + "\nstill pending: a timer due in #.# s"},
	{"a cancelled timer", ``, `clearTimeout(setTimeout(() => document.body.append("Wrong"), 0))`, nothingChanged},
	{"a failed request", ``, `fetch("/missing?token=abc")`, `[error] GET /missing?token=*** answered 404`},
	{"the address", ``, `history.pushState(0, "", "/next"); document.title = "Next"`, "url: SITE/next\ntitle: \"Next\""},
	{"a dialog", `<p id=p></p>`, `p.textContent = confirm("Sure?")`, "confirm \"Sure?\" dismissed (dialog=accept would accept it)\n+ \"false\""},
	{"text that looks like a report", `<pre id=p></pre>`, `p.textContent = 'a\n- "b" \x1b[2J'`, `+ "a\n- \"b\" \x1b[2J"`},
}

func TestAnActionReportsWhatChanged(t *testing.T) {
	seconds := regexp.MustCompile(`\d\.\d s`)
	eachEngineAndHidden(t, func(t *testing.T, b *rig.Browser) {
		t.Parallel()
		site := newSite(t)
		site.HandleFunc("/slow", func(w http.ResponseWriter, _ *http.Request) {
			time.Sleep(40 * time.Millisecond)
			fmt.Fprint(w, "Answer")
		})
		site.HandleFunc("/missing", http.NotFound)
		site.File("/lazy.js", `p.textContent = "Lazy"`)
		p := visit(t, b, site.Page("/", ""))
		for i, c := range reportCases {
			t.Run(c.name, func(t *testing.T) {
				p := p.In(t)
				url := site.Page(fmt.Sprint("/case", i), fmt.Sprintf(`<button id=go>Go</button>%s<script>go.onclick = () => { %s }</script>`, c.html, c.script))
				p.OK("act", acting(step{"action": "navigate", "url": url}))
				got := strings.ReplaceAll(sansRefs(p.OK("click", rig.Args{"selector": "#go"})), site.URL, "SITE")
				wantEqual(t, seconds.ReplaceAllString(got, "#.# s"), c.want)
			})
		}
	})
}

type step = map[string]any

func acting(list ...step) rig.Args { return rig.Args{"steps": list} }

func TestAnActionDoesNotWaitForUnrelatedActivity(t *testing.T) {
	eachEngineAndHidden(t, func(t *testing.T, b *rig.Browser) {
		t.Parallel()
		site := newSite(t)
		site.HandleFunc("/poll", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
		p := visit(t, b, site.Page("/", `<button>Go</button><script>
			fetch("/poll");
			setInterval(() => setTimeout(() => {}, 5000), 1);
			(async () => { for (;;) await new Promise((go) => setTimeout(go, 1)); })();
			(function draw() { requestAnimationFrame(draw); })();
		</script>`))
		// Work that was waited for in vain would be listed as pending.
		for range 10 {
			wantEqual(t, p.OK("click", rig.Args{"selector": "button"}), nothingChanged)
		}
	})
}

func TestAnActionNamesWhatIsStillPending(t *testing.T) {
	site := newSite(t)
	site.HandleFunc("/never", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	p := visit(t, chromium(), site.Page("/", `<button onclick="fetch('/never', {method: 'POST'}); this.textContent = 'Saving'">Save</button>`))
	wantEqual(t, sansRefs(p.OK("click", rig.Args{"selector": "button"})), "~ button \"Saving\" @\nstill pending: POST /never")
}

func TestAHugeChangeStaysWithinTheBudget(t *testing.T) {
	p := open(t, chromium(), `<button onclick="t.innerHTML = '<tr><td>cell<td><a href=#>open</a>'.repeat(5000)">Fill</button><table id=t></table>`)
	got := p.OK("click", rig.Args{"selector": "button"})
	wantContains(t, got, "+ row cell", "more row", "snapshot has the rest")
	if len(got) > 10_000 {
		t.Errorf("the reply has %d characters", len(got))
	}
}

func TestALargePageReportsASmallChange(t *testing.T) {
	rows := strings.Repeat(`<tr><td>Item<td><button onclick="this.nextSibling.hidden ^= 1">More</button><p hidden>Detail</p>`, 1500)
	p := open(t, chromium(), `<table>`+rows+`</table>`)
	click := rig.Args{"selector": "tr:nth-child(700) button"}
	wantContains(t, p.OK("click", click), `"Detail"`)
	wantEqual(t, p.OK("click", click), `- "Detail"`)
	// What changes between two actions belongs to neither.
	p.Eval(`$("p").hidden = false`)
	wantEqual(t, p.OK("click", rig.Args{"selector": "tr:first-child td:first-child"}), nothingChanged)
}
