package e2e

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"example.com/web-bridge/internal/rig"
)

// moveTo shows another path in the page's tab, and waits for that page.
func (p *page) moveTo(path string) {
	p.t.Helper()
	p.OK("act", rig.Args{"steps": []rig.Args{{"action": "navigate", "url": path}}})
	p.Await(fmt.Sprintf(`location.pathname === %q && document.readyState === "complete"`, path))
}

func TestOpenWorksUnderAPagesPolicyAndEncoding(t *testing.T) {
	const own = `window.ran = (window.ran ?? "") + "own "`
	const body = `<script nonce="abc">` + own + `</script><script>window.ran += "stranger"</script><button>Go</button>`
	hash := sha256.Sum256([]byte(own))
	upstream := siteWithTag(t, "")
	upstream.Page("/", "")
	upstream.File("/own.js", own)
	ran := map[string]string{}
	for path, c := range map[string]struct{ policy, ran string }{
		"/nonce":  {"default-src 'none'; script-src 'nonce-abc' 'strict-dynamic'; require-trusted-types-for 'script'", "own"},
		"/hash":   {"default-src 'self'; script-src 'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'", "own"},
		"/inline": {"default-src 'unsafe-inline'; upgrade-insecure-requests", "own stranger"},
	} {
		upstream.Page(path, body, "Content-Security-Policy: "+c.policy)
		ran[path] = c.ran
	}
	upstream.Page("/meta", `<link rel=icon href=data:,><meta http-equiv=Content-Security-Policy content="default-src 'none'; script-src 'nonce-abc'">`+body)
	upstream.Page("/named", `<script src=/own.js></script>`+body, "Content-Security-Policy: default-src "+upstream.URL)
	ran["/meta"], ran["/named"] = "own", "own"

	const cyrillic = "\xf0\xd2\xc9\xd7\xc5\xd4"
	upstream.File("/late", "<!doctype html><base href=http://elsewhere.test/><body>"+cyrillic+strings.Repeat(" ", 930)+"<meta charset=koi8-r>", "Content-Type: text/html")
	upstream.File("/wide", "\xff\xfe"+strings.Join(strings.Split("<!doctype html><p>", ""), "\x00")+"\x00\x1f\x04\x40\x04\x38\x04\x32\x04\x35\x04\x42\x04")

	site := sharedHub(t).openSite(upstream.URL)
	eachTaggedEngine(t, func(t *testing.T, b *rig.Browser) {
		p := visit(t, b, site.URL+"?"+b.Name)
		for path, want := range ran {
			p.moveTo(path)
			wantEqual(t, p.Eval(`location.pathname + " " + ran.trim()`), path+" "+want)
			wantLacks(t, p.Eval("document.head.innerHTML"), "client.js") // Hydration would stumble over it.
			p.OK("click", rig.Args{"selector": "button"})
			if path == "/nonce" {
				if shot := p.Call("screenshot", rig.Args{"selector": "button"}); len(shot.Images) != 1 {
					t.Errorf("no screenshot: %s", shot.Text)
				}
			}
		}
		for _, path := range []string{"/wide", "/late"} {
			p.moveTo(path)
			wantEqual(t, p.Eval(`document.body.innerText.trim() + " " + document.compatMode`), "Привет CSS1Compat")
		}
		wantLacks(t, p.OK("get_network", nil), "client.js")
	})
}

// signInApp is strict about origins and cookies, as apps behind HTTPS are.
func signInApp(t *testing.T) *httptest.Server {
	routes := http.NewServeMux()
	app := httptest.NewTLSServer(routes)
	t.Cleanup(func() { _ = app.Config.Close() })
	routes.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><script>console.log("the first line")</script><form method=post action=/in><button>Sign in</button></form>`)
	})
	routes.HandleFunc("POST /in", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Origin") != app.URL || !strings.HasPrefix(r.Referer(), app.URL+"/") {
			http.Error(w, "forged", http.StatusForbidden)
			return
		}
		w.Header().Add("Set-Cookie", "__Host-user=ann; Path=/; Secure; HttpOnly")
		w.Header().Add("Set-Cookie", "theme=dark; Domain=app.test; Secure; SameSite=None")
		http.Redirect(w, r, app.URL+"/home", http.StatusSeeOther)
	})
	routes.HandleFunc("GET /home", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "max-age=600")
		fmt.Fprintf(w, "<!doctype html><p>%v %v", r.CookiesNamed("__Host-user"), r.CookiesNamed("theme"))
	})
	routes.HandleFunc("GET /worker.js", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		fmt.Fprint(w, "onfetch = (event) => event.respondWith(fetch(event.request))")
	})
	routes.HandleFunc("GET /events", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprint(w, "data: event\n\n")
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	})
	routes.HandleFunc("GET /socket", func(w http.ResponseWriter, r *http.Request) {
		if conn, err := websocket.Accept(w, r, nil); err == nil { // It checks Origin against Host.
			_ = conn.Write(r.Context(), websocket.MessageText, []byte("message"))
			_ = conn.Close(websocket.StatusNormalClosure, "")
		}
	})
	return app
}

func TestOpenProxiesAnAppThatSignsIn(t *testing.T) {
	site := sharedHub(t).openSite(signInApp(t).URL)
	eachTaggedEngine(t, func(t *testing.T, b *rig.Browser) {
		p := visit(t, b, site.URL)
		wantContains(t, p.OK("get_console", nil), "the first line")
		p.OK("click", rig.Args{"selector": "button"})
		wantEqual(t, p.OK("get_text", nil), "[__Host-user=ann] [theme=dark]")
		wantEqual(t, p.Eval("location.href"), site.URL+"home")
		wantEqual(t, p.Eval(`const first = (from) => new Promise((got) => (from.onmessage = ({ data }) => got(data, from.close())));
			await first(new EventSource("/events")) + " " + await first(new WebSocket("ws://" + location.host + "/socket"))`), "event message")

		wantLacks(t, p.Eval(`(await fetch("/home?cached")).text()`), "<script")
		p.OK("act", rig.Args{"steps": []rig.Args{{"action": "navigate", "url": "/home?cached"}}})
		wantEqual(t, p.Eval("location.search"), "?cached")

		p.Eval(`navigator.serviceWorker.register("/worker.js"); await navigator.serviceWorker.ready; document.cookie = "theme=; Max-Age=0"`)
		p.moveTo("/")
		wantEqual(t, p.Eval("!!navigator.serviceWorker.controller && (await navigator.serviceWorker.ready).unregister()"), "true")
	})
}
