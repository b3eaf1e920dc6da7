package cdp

import "example.com/web-bridge/internal/browser/driver"

type dialogOpening struct{ Type, Message string }

func (t *tab) onDialog(opening dialogOpening) {
	t.emit(driver.Dialog{Kind: opening.Type, Message: opening.Message, Answer: func(accept bool) {
		t.send("Page.handleJavaScriptDialog", object{"accept": accept})
	}})
}
