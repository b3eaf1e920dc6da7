package e2e

import (
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"example.com/web-bridge/internal/rig"
)

func TestThePersonCanFollowAnAct(t *testing.T) {
	u := newBadgeUser(t, `<input id=a aria-label=Email> <button id=b onclick="this.remove()">Next</button> <button id=c>Save</button>`)
	u.sees(`(window.marked = new Set(), new MutationObserver((changes) => {
		for (const {addedNodes: [node]} of changes) node?.dataset.step && marked.add(node.dataset.step);
	}).observe(ours(".layer"), {childList: true}))`)
	reply := u.whileModel(typeInto("#a", "a@b"), on("click", "#b"), on("click", "#c"), rig.Args{"action": "wait", "text": "Done"})
	u.waitsFor(`[...marked].join() === "1,2,3" && ours(".activity").checkVisibility() && ours(".activity").textContent === "4/4 Waiting"`)
	u.sees(`document.body.append("Done")`)
	reply()
	u.OK("click", rig.Args{"selector": "#c"})
	u.waitsFor(`ours(".activity").textContent === "Clicking “Save”"`)
	u.waitsFor(`ours(".activity").hidden && !ours(".mark")`)
}

func TestBadgeStaysInViewOnAPhone(t *testing.T) {
	u := newBadgeUser(t, `<meta name=viewport content="width=device-width,initial-scale=1"><body style="height: 3000px"><dialog id=box>Sure?</dialog>`)
	u.takesAPhone()
	const isInCorner = `(({right, bottom, height}, view) => [view.offsetLeft + view.width - right, view.offsetTop + view.height - bottom, height]
		.map((length) => Math.round(length * view.scale)).join() === "8,8,42")(ours(".pill").getBoundingClientRect(), visualViewport)`
	u.sees(`document.body.style.width = "440px"`)
	u.waitsFor(`innerWidth > 375 && ` + isInCorner)
	for _, scale := range []float64{2.5, 1} {
		_, err := chromedp.Call(u.CDP(), emulation.SetPageScaleFactor, emulation.SetPageScaleFactorParams{PageScaleFactor: scale})
		must(t, err)
		u.waitsFor(`visualViewport.scale === ` + map[float64]string{2.5: "2.5", 1: "1"}[scale] + ` && ` + isInCorner)
	}

	u.sees(`box.showModal()`)
	u.sees(`requestAnimationFrame(() => requestAnimationFrame(() => window.isDrawn = true))`)
	u.waitsFor(`window.isDrawn`)
	x, y := u.middleOf(pauseButton)
	u.finger("touchStart", &input.TouchPoint{X: x, Y: y})
	for _, up := range []float64{100, 200, 300} {
		u.finger("touchMove", &input.TouchPoint{X: x, Y: y - up})
	}
	u.finger("touchEnd")
	_, movedY := u.middleOf(pauseButton)
	wantEqual(t, int(y-movedY+0.5), 300)
	wantEqual(t, u.sees(`[scrollY, visualViewport.offsetTop, box.open]`), "[0,0,true]")
}

func TestBadgeWorksInAwkwardPlaces(t *testing.T) {
	u := newBadgeUser(t, `<button id=show popovertarget=menu>Menu</button><div id=menu popover><button id=item>Rename</button></div>
		<main id=stage style="background: white"><button id=grow onclick="stage.requestFullscreen()">Grow</button></main>`)
	u.taps(`show`)
	u.startsPicking()
	wantEqual(t, u.sees(`menu.matches(":popover-open")`), "true")
	u.taps(`item`)
	eventually(t, u.Hub.List, `picked button "Rename"`)

	u.taps(`grow`)
	u.waitsFor(`document.fullscreenElement`)
	u.sees(`requestAnimationFrame(() => requestAnimationFrame(() => window.isDrawn = true))`)
	u.waitsFor(`window.isDrawn`)
	x, y := u.middleOf(pauseButton)
	u.mouse("mouseMoved", x, y, "none", 0, 0)
	u.mouse("mousePressed", x, y, "left", 1, 1)
	u.mouse("mouseMoved", 1, 200, "left", 1, 0)
	u.mouse("mouseReleased", 1, 200, "left", 0, 1)
	wantEqual(t, u.sees(`ours(".pill").getBoundingClientRect().x`), "8")
	x, y = u.middleOf(pauseButton)
	for _, button := range []string{resumeButton, pauseButton} {
		u.tapsAt(x, y)
		u.waitsFor(button)
	}
}
