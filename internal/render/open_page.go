package render

import (
	"fmt"

	"example.com/web-bridge/internal/pages"
)

// OpenedTab names a tab of the own browser, with its settings.
func OpenedTab(tab pages.Tab) string {
	settings := tab.Settings
	text := fmt.Sprintf("Page %s, %d×%d", tab.PageID, settings.Width, settings.Height)
	if settings.Mobile != nil && *settings.Mobile {
		text += ", mobile"
	}
	if settings.ColorScheme != "" {
		text += ", " + settings.ColorScheme
	}
	return text
}

// ClosedTab is the reply to closing a tab.
func ClosedTab(tab pages.Tab) string { return "Page " + tab.PageID + " is closed." }
