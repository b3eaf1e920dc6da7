package tools

import (
	"context"

	"example.com/web-bridge/internal/action"
	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/render"
)

// changeOwnPage changes the settings of a tab of the own browser, or closes it.
func changeOwnPage(ctx context.Context, p page, args openPageArgs) (Reply, error) {
	if args.Close {
		_, err := p.browse(ctx, pages.BrowserRequest{Close: p.ID})
		return Reply{Text: render.ClosedTab(p.ID)}, err
	}
	report, err := action.Emulate(ctx, p.Page, args.settings())
	return Reply{Text: report}, err
}
