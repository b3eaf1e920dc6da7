package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"example.com/web-bridge/internal/rig"
)

func TestOpenKeepsWhatNamesTheRealOriginWithinTheSite(t *testing.T) {
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/api" {
			fmt.Fprint(w, r.Method, " ", r.FormValue("n"))
			return
		}
		fmt.Fprintf(w, `<!doctype html><h1>%s %s</h1><script>const real = "http://%[3]s"</script><a href="http://%[3]s/linked">Next</a>
			<form method=post action="http://%[3]s/saved"><button>Save</button><button formaction="http://%[3]s/draft">Draft</button></form>
			<button onclick="document.forms[0].submit()">By script</button>`, r.Method, r.URL.Path, r.Host)
	}))
	t.Cleanup(func() { _ = app.Config.Close() })
	site := sharedHub(t).openSite(app.URL)
	signIn := newSite(t).Page("/", `<form method=post action="`+site.URL+`callback"></form><script>onload = () => document.forms[0].submit()</script>`)
	eachTaggedEngine(t, func(t *testing.T, b *rig.Browser) {
		p := visit(t, b, site.URL)
		wantEqual(t, p.Eval(`(await fetch(real + "/api?n=1")).text()`), "GET 1")
		wantEqual(t, p.Eval(`(await fetch(new Request(new URL("/api", real), { method: "POST", body: new URLSearchParams("n=2") }))).text()`), "POST 2")
		wantEqual(t, p.Eval(`const x = new XMLHttpRequest(); x.open("GET", real + "/api?n=3"); x.send(); await new Promise((ok) => x.onloadend = ok); x.response`), "GET 3")
		for _, c := range [][2]string{{"Save", "POST /saved"}, {"Draft", "POST /draft"}, {"By script", "POST /saved"}, {"Next", "GET /linked"}} {
			p.OK("click", rig.Args{"selector": "text=" + c[0]})
			eventually(t, func() string { return p.Call("get_text", rig.Args{"selector": "h1"}).Text }, c[1])
		}

		p.Eval(`setTimeout(() => location.href = "` + signIn + `", 100); 0`)
		eventually(t, func() string { return p.Call("get_text", nil).Text }, "Refused by web-bridge open", "sign-in server", "script tag in the site itself")
	})
}
