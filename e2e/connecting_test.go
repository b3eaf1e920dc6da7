package e2e

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/web-bridge/internal/rig"
)

// lineOf is the line of list_pages for the connected page with this id, or nothing.
func (h hub) lineOf(id string) string {
	h.t.Helper()
	for line := range strings.Lines(h.List()) {
		if strings.HasPrefix(line, id+" ") && !strings.Contains(line, "left at") {
			return line
		}
	}
	return ""
}

// awaitGone waits until the hub no longer lists a page.
func (h hub) awaitGone(id string) {
	h.t.Helper()
	if !rig.Until(func() bool { return h.lineOf(id) == "" }) {
		h.t.Fatalf("page %s is still listed:\n%s", id, h.List())
	}
}

// joined waits for the page whose line of list_pages contains part.
func (h hub) joined(part string) editor {
	h.t.Helper()
	id, err := h.AwaitPage(h.t.Context(), part)
	must(h.t, err)
	return h.On(id)
}

var printedTag = regexp.MustCompile(`<script .*?</script>`)

// tagIn is the script tag that a reply offers.
func tagIn(t *testing.T, reply string) string {
	t.Helper()
	tag := printedTag.FindString(reply)
	if tag == "" {
		t.Fatalf("no script tag in:\n%s", reply)
	}
	return tag
}

func TestAnEditorDrivesAPage(t *testing.T) {
	eachTaggedEngineAndHidden(t, func(t *testing.T, b *rig.Browser) {
		t.Parallel()
		p := open(t, b, `<title>Greeter</title><input id="who"><p></p>
			<button onclick="document.querySelector('p').textContent = 'Hello, ' + who.value; console.log('greeted')">Greet</button>`)
		line := eventually(t, func() string { return p.Hub.lineOf(p.ID) }, "Greeter", p.URL)
		wantEqual(t, strings.Contains(line, "hidden"), b.Name == rig.Hidden)

		p.OK("type", rig.Args{"selector": "#who", "text": "Ada"})
		p.OK("click", rig.Args{"selector": "button"})
		wantContains(t, p.OK("get_text", rig.Args{"selector": "p"}), "Hello, Ada")
		wantContains(t, p.OK("get_console", nil), "greeted")

		p.Eval(`document.title = "Renamed"`)
		eventually(t, func() string { return p.Hub.lineOf(p.ID) }, "Renamed")
		p.Eval(`history.pushState(null, "", "/routed")`)
		eventually(t, func() string { return p.Hub.lineOf(p.ID) }, "/routed")
	})
}

func TestARewrittenDocumentIsStillOnePage(t *testing.T) {
	eachEngine(t, func(t *testing.T, b *rig.Browser) {
		p := open(t, b, `<p>Old`)
		// Firefox may give up on the new text if a module is still arriving.
		p.OK("click", rig.Args{"selector": "p"})
		if !b.IsOwn() {
			p.Await(`$("web-bridge")`)
		}
		for name, tag := range map[string]string{"tagged": p.Hub.Tag(), "bare": ""} {
			p.Eval(fmt.Sprintf(`document.write(%q); document.close()`, tag+`<script>setTimeout(() => { throw Error("`+name+`") })</script>`))
			p.awaitConsole(nil, "Uncaught Error: "+name)
		}
		wantEqual(t, strings.Count(p.Hub.List(), p.URL), 1)
	})
}

func TestATagAfterAStandInForWebSocket(t *testing.T) {
	site := newSite(t)
	p := visit(t, chromium(), site.File("/", `<!doctype html><script>
		const Real = WebSocket; WebSocket = function (url) { return new Real(url) }</script>`+sharedHub(t).Tag()))
	wantEqual(t, p.Eval("1 + 1"), "2")
}

func TestLogsAreThereAtOnceAndOutliveThePage(t *testing.T) {
	eachEngineAndHidden(t, func(t *testing.T, b *rig.Browser) {
		t.Parallel()
		p := open(t, b, `<script>onpagehide = () => console.log("leaving the first")</script>`)
		p.Site.Page("/second", `<h1>Second</h1>`)
		console := func() string { return p.OK("get_console", nil) }

		p.Eval(`console.log("at once")`)
		wantContains(t, console(), "at once")

		p.Eval(`console.log("before navigating"); location = "/second"; 0`)
		p.Await(`location.pathname === "/second"`)
		got := eventually(t, console, "at once", "before navigating", "leaving the first")
		wantEqual(t, strings.Count(got, "before navigating"), 1)

		p.Eval(`console.log("before closing")`)
		must(t, p.Tab.Close())
		p.Hub.awaitGone(p.ID)
		eventually(t, console, "before navigating", "before closing")
	})
}

func TestCallsFollowANavigation(t *testing.T) {
	eachEngineAndHidden(t, func(t *testing.T, b *rig.Browser) {
		t.Parallel()
		p := open(t, b, `<p>First page</p><a href="/second">Next</a>`)
		p.Site.Page("/second", `<p>Second page</p><a href="/bare">Next</a>
			<script>window.loads = sessionStorage.loads = +(sessionStorage.loads ?? 0) + 1</script>`)
		p.Site.File("/bare", `<!doctype html><p>No tag here</p>`)

		p.OK("click", rig.Args{"selector": "a"})
		wantContains(t, p.OK("get_text", nil), "Second page")

		for _, want := range []string{"2", "3", "4"} {
			wantEqual(t, p.Eval(`location.reload(); "asked"`), "asked")
			var callers sync.WaitGroup
			for range 3 {
				callers.Go(func() { wantEqual(t, p.Call("eval_js", rig.Args{"code": "loads"}).Text, want) })
			}
			callers.Wait()
		}

		p.Call("click", rig.Args{"selector": "a"})
		if b.IsOwn() {
			wantContains(t, p.OK("get_text", nil), "No tag here")
		} else {
			wantLacks(t, p.Fails("get_text", nil, "tag"), "Second page")
		}
	})
}

func TestANavigationLateInALongCallHoldsTheNext(t *testing.T) {
	t.Parallel()
	p := open(t, ownBrowser(t, rig.Chromium), "")
	next := p.Site.Page("/next", "The next page")
	p.Site.HandleFunc("/slow", func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(100 * time.Millisecond) // in which the old document would answer
		http.Redirect(w, r, next, http.StatusFound)
	})
	// The call outlasts the 3 s for which a page looks out for navigations once a call has ended.
	p.Eval(`await new Promise((done) => setTimeout(done, 3050)); location = "/slow"; 0`)
	wantContains(t, p.OK("get_text", nil), "The next page")
}

func TestCopiesOfATabGetTheirOwnIDs(t *testing.T) {
	eachTaggedEngine(t, func(t *testing.T, b *rig.Browser) {
		t.Parallel()
		site := newSite(t)
		site.File("/", `<!doctype html><script>
			window.sockets = 0;
			// The script passes over a replaced class, but cannot tell a proxy from the real one.
			WebSocket = new Proxy(WebSocket, { construct: (...args) => ++sockets && Reflect.construct(...args) });
		</script>`+sharedHub(t).Tag()+`<body>`)
		p := visit(t, b, site.URL+"/")
		p.Eval(`document.body.append(Object.assign(document.createElement("iframe"), { src: "/?frame" }));
			window.copy = open("/?copy"); 0`)
		frame, child := p.Hub.joined(site.URL+"/?frame"), p.Hub.joined(site.URL+"/?copy")

		const identity = `location.search + " opened " + sockets`
		wantEqual(t, frame.Eval(identity), "?frame opened 1")
		wantEqual(t, child.Eval(identity), "?copy opened 1")
		wantEqual(t, p.Eval(identity), " opened 1")

		// The frame shares the tab's sessionStorage, and must not have left its own id there.
		p.Eval(`copy.close(); window.stale = true; location.reload()`)
		p.Await(`window === top && !window.stale && !location.search`)
	})
}

func TestAClosedPageIsNeverItsNeighbour(t *testing.T) {
	t.Parallel()
	h := startHub(t, rig.HubOptions{})
	first := joinSim(t, h.URL, rig.Frame{PageID: "first", Title: "One"})
	go first.Serve(func(string) string { return "from first" })
	wantEqual(t, h.On("").Eval("1"), "from first")

	go joinSim(t, h.URL, rig.Frame{PageID: "second", Title: "Two"}).Serve(func(string) string { return "from second" })
	h.On("").Fails("eval_js", rig.Args{"code": "1"}, "first", "One", "second", "Two")

	first.Close()
	h.awaitGone("first")
	wantLacks(t, h.On("first").Fails("eval_js", rig.Args{"code": "1"}, "first"), "from second")
}

// Such a page loads nothing from another origin unless the reply allows it.
func TestAPageWithAnEmbedderPolicyWorks(t *testing.T) {
	eachEngine(t, func(t *testing.T, b *rig.Browser) {
		t.Parallel()
		p := open(t, b, `<button onclick="document.title = 'clicked'">Go</button>`, "Cross-Origin-Embedder-Policy: require-corp")
		p.OK("click", rig.Args{"selector": "button"})
		wantEqual(t, p.Eval("document.title"), "clicked")
	})
}
