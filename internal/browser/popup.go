package browser

import (
	"context"
	"time"

	"example.com/web-bridge/internal/browser/driver"
	"example.com/web-bridge/internal/pages"
)

// inputEffectTime is how long after a tab's input a new tab is taken to be its doing.
const inputEffectTime = 2 * time.Second

// openerOf returns the tab whose page opened a new one, or nil. It needs the lock.
func (b *Browser) openerOf(opened driver.Opened) *tab {
	if opened.Opener != nil || b.opening > 0 {
		return b.tabs[opened.Opener]
	}
	// A link that is clicked with Control held opens a tab that has no opener.
	if time.Since(b.lastInput.at) < inputEffectTime {
		return b.lastInput.tab
	}
	return nil
}

// adoptPopup has the opener's replies tell of a new tab. It needs the lock.
func (b *Browser) adoptPopup(popup *tab, opened driver.Opened) {
	if popup.opener = b.openerOf(opened); popup.opener == nil {
		return
	}
	if len(b.tabs) > MaxTabs {
		popup.opener.notices.add(pages.Notice{Kind: pages.NoticePopupRefused, Size: MaxTabs})
		go func() { _ = popup.close(context.Background()) }()
		return
	}
	go popup.followAsPopup(popup.opener.notices.begin(pages.NoticePopup, pages.Notice{Kind: pages.NoticePopup}))
}

func (t *tab) followAsPopup(finish func(pages.Notice)) {
	select {
	case <-t.closed:
		finish(pages.Notice{}) // It showed no page, as when it only began a download.
		return
	case <-t.joined:
	}
	t.mu.Lock()
	joined := pages.Notice{Kind: pages.NoticePopup, PageID: t.id, Text: t.url}
	t.mu.Unlock()
	finish(joined)
	<-t.closed
	t.opener.notices.add(pages.Notice{Kind: pages.NoticePopupClosed, PageID: joined.PageID})
}

// reporter is the tab whose replies tell what this one does: its opener, for as long as it is no page itself.
func (t *tab) reporter() *tab {
	if t.opener != nil && t.pageID() == "" {
		return t.opener.reporter()
	}
	return t
}

// whenPageBegins is a JavaScript function that calls its argument once the window holds a page: the blank one that a tab
// starts with is none. In a pop-up, a page of the opener's origin takes over that window, and no preload runs again.
// Nor does one when the opener writes a page into it.
const whenPageBegins = `(start) => {
if (location.href !== "about:blank" || history.length > 1) return start();
let hasStarted = false;
const check = () => {
	if (hasStarted || location.href === "about:blank") return;
	hasStarted = true;
	delete globalThis.` + driver.WakePreload + `;
	start();
};
Object.defineProperty(globalThis, "` + driver.WakePreload + `", { value: check, configurable: true });
addEventListener("readystatechange", check, true);
}`
