package tools

import (
	"context"

	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/render"
)

// notices are the lines on the pop-ups, dialogs and downloads of a tab of the own browser since its last reply.
func (p page) notices(ctx context.Context) string {
	// If this fails they stay for a later reply, or have ended with the browser.
	tab, _ := p.browse(ctx, pages.BrowserRequest{Notices: p.ID})
	return render.Notices(tab.Notices)
}
