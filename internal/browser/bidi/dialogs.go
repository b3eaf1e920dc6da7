package bidi

import "example.com/web-bridge/internal/browser/driver"

type userPrompt struct{ Context, Type, Message string }

func (b *browser) onUserPrompt(opened userPrompt) {
	answer := func(accept bool) {
		b.send("browsingContext.handleUserPrompt", object{"context": opened.Context, "accept": accept})
	}
	if t := b.tabOf(opened.Context); t != nil {
		t.emit(driver.Dialog{Kind: opened.Type, Message: opened.Message, Answer: answer})
	}
}

// onFileDialog only tells of it: a preference has Firefox dismiss each one.
func (b *browser) onFileDialog(opened contextInfo) {
	if t := b.tabOf(opened.Context); t != nil {
		t.emit(driver.FileChooser{})
	}
}
