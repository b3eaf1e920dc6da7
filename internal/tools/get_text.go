package tools

import (
	"context"

	"example.com/web-bridge/internal/pagecall"
	"example.com/web-bridge/internal/render"
	"example.com/web-bridge/internal/wire"
)

var getText = Tool{
	Name:        "get_text",
	Description: "Read the rendered text of each match, or of the whole page.",
	ReadOnly:    true,
	volatile:    nothingVolatile,
	isLong:      true,
	handler:     onPage(runGetText),
}

type textArgs struct {
	Selector string `json:"selector,omitempty"`
	Offset   int    `json:"offset,omitempty"`
}

func runGetText(ctx context.Context, p page, args textArgs) (Reply, error) {
	texts, err := pagecall.Ask(ctx, p.Page, wire.OpText, wire.TextArgs{Selector: args.Selector, Offset: args.Offset, Budget: render.LongBudget})
	if err != nil {
		return Reply{}, err
	}
	return Reply{Text: render.Texts(texts, args.Offset, render.LongBudget-render.TextNotes)}, nil
}
