package e2e

import (
	"testing"

	"example.com/web-bridge/internal/rig"
)

func TestFramesAreNotRivals(t *testing.T) {
	t.Parallel()
	app := siteWithTag(t, "")
	app.Page("/frame", "<title>Inner</title>")
	top := app.Page("/top", "<title>Outer</title><iframe src=/frame></iframe>")
	shared := startHub(t, rig.HubOptions{})
	shared.Visit(chromium(), shared.openSite(top).URL)
	wantOnlyTheTopPageMeant(t, shared, shared.sibling(rig.HubOptions{}))

	owner, peer := startTwoHubs(t)
	site := owner.Site()
	site.Page("/frame", "<title>Inner</title>")
	owner.Visit(chromium(), site.Page("/top", "<title>Outer</title><iframe src=/frame></iframe>"))
	wantOnlyTheTopPageMeant(t, owner, peer)

	owner.Open(chromium(), "<title>Second</title>")
	wantLacks(t, owner.On("").Fails("get_text", nil, "2 pages are connected"), "Inner")
}

func wantOnlyTheTopPageMeant(t *testing.T, hubs ...hub) {
	t.Helper()
	for _, h := range hubs {
		frame, err := h.AwaitPage(t.Context(), "/frame")
		must(t, err)
		eventually(t, h.List, "Outer")
		wantEqual(t, h.On("").Eval("document.title"), "Outer")
		wantEqual(t, h.On("*").Eval("document.title"), "Outer")
		wantEqual(t, h.On(frame).Eval("document.title"), "Inner")
	}
}

func TestAFrameIsThePageWhereOnlyItHasTheTag(t *testing.T) {
	t.Parallel()
	h := startHub(t, rig.HubOptions{})
	framed := h.Site().Page("/", "<title>Preview</title>")
	openTab(t, chromium(), siteWithTag(t, "").Page("/", `<iframe src="`+framed+`"></iframe>`))
	eventually(t, h.List, "Preview")
	wantEqual(t, h.On("").Eval("document.title"), "Preview")
}

func TestAPageThatJustLeftIsExpectedBack(t *testing.T) {
	t.Parallel()
	h := startHub(t, rig.HubOptions{})
	joinSim(t, h.URL, rig.Frame{PageID: "phone"}).Close()
	wantLacks(t, eventually(t, h.List, "has left and may return"), "Add this tag")
	wantLacks(t, h.On("").Fails("eval_js", rig.Args{"code": "1"}, "has left and may return"), "Add this tag")
	h.On("phone").Fails("eval_js", rig.Args{"code": "1"}, "may return")
}
