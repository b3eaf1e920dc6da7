package tools

import (
	"context"

	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/render"
)

// changeOwnPage changes the settings of a tab of the own browser, or closes it.
func changeOwnPage(ctx context.Context, p page, args openPageArgs) (Reply, error) {
	if args.Close {
		tab, err := p.browse(ctx, pages.BrowserRequest{Close: p.ID})
		return Reply{Text: render.ClosedTab(tab)}, err
	}
	tab, err := p.browse(ctx, pages.BrowserRequest{Change: p.ID, Settings: args.settings()})
	return Reply{Text: render.OpenedTab(tab)}, err
}
