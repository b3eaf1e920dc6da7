package browser

import (
	"example.com/web-bridge/internal/browser/driver"
	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/wire"
)

const maxDialogText = 200

// answerDialog answers a dialog that opened outside an action. Within one, the page script answers first.
func (t *tab) answerDialog(dialog driver.Dialog) {
	// Nobody could answer this prompt later, and a page that is never left could not be closed either.
	dialog.Answer(dialog.Kind == "beforeunload")
	t.reporter().notices.add(pages.Notice{Kind: pages.NoticeDialog, Name: dialog.Kind, Text: wire.Clip(dialog.Message, maxDialogText)})
}
