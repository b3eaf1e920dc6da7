package e2e

import (
	"testing"

	"example.com/web-bridge/internal/rig"
)

const requireTrustedTypes = `<meta http-equiv="Content-Security-Policy" content="require-trusted-types-for 'script'; trusted-types 'none'">`

func TestAFilePageWithTrustedTypesWaitsForApproval(t *testing.T) {
	h := startHub(t, rig.HubOptions{})
	noteErrors := `<script>errors = []; onerror = onunhandledrejection = (error) => errors.push(error)</script>`
	url := "file://" + tempFile(t, "page.html", "<!doctype html>"+requireTrustedTypes+noteErrors+h.Tag()+"<title>From disk</title>")
	openTab(t, chromium(), url)
	eventually(t, h.List, "approval")
	h.approve()
	eventually(t, h.List, "From disk")
	wantEqual(t, h.On("").Eval("errors.length"), "0")
}

func TestTheTagRetriesUnderTrustedTypes(t *testing.T) {
	eachTaggedEngine(t, func(t *testing.T, b *rig.Browser) {
		t.Parallel()
		h := startHub(t, rig.HubOptions{})
		site := siteWithTag(t, requireTrustedTypes+`<script src="/client.js"></script>`+tagIn(t, h.List()))
		site.File("/client.js", "// The app's own.")
		waited := listenOn(site, "/waited")
		must(t, h.Stop())
		// The page's timer ends after the tag's first retry has begun.
		openTab(t, b, site.Page("/", `<title>Early</title><button>Go</button><script>setTimeout(() => fetch("/waited", {method: "POST", body: "yes"}), 1300)</script>`))
		eventually(t, waited.String, "yes")
		must(t, h.Restart())
		eventually(t, h.List, "Early")
		wantContains(t, h.On("").OK("snapshot", nil), `button "Go"`)
	})
}

func TestAnOldBrowserIsToldWhichVersionIsNeeded(t *testing.T) {
	const needed = "Chrome 121, Firefox 125 or Safari 17.4"
	h := startHub(t, rig.HubOptions{})
	p := h.Visit(chromium(), h.Site().File("/", `<script>delete Element.prototype.checkVisibility</script>`+h.Tag()+`<button>Go</button>`))
	p.Fails("click", rig.Args{"selector": "button"}, "Nothing was done", needed)
	p.Fails("snapshot", nil, needed)
	wantEqual(t, p.Eval("1 + 1"), "2")
	wantContains(t, h.List(), needed)
	h.wantShell(1, words("doctor"), needed)
}
