package tools

import (
	"context"

	"example.com/web-bridge/internal/pagecall"
	"example.com/web-bridge/internal/render"
	"example.com/web-bridge/internal/sources"
)

var evalJS = Tool{
	Name: "eval_js",
	Description: "Run JavaScript in the page and get its last expression or return value. " +
		"await works; $ and $$ are querySelector and querySelectorAll.",
	volatile: nothingVolatile,
	isLong:   true,
	handler:  onPage(runEvalJS),
}

type evalArgs struct {
	Code      string `json:"code"`
	TimeoutMs int    `json:"timeoutMs,omitempty" doc:"Default 30000, at most 120000"`
}

func runEvalJS(ctx context.Context, p page, args evalArgs) (Reply, error) {
	preview, err := p.Evaluate(ctx, args.Code, pagecall.Timeout(args.TimeoutMs, pagecall.DefaultTimeout), false)
	if err != nil {
		sources.MapThrown(ctx, p.Page, err)
		return Reply{}, err
	}
	return Reply{Text: render.Value(preview)}, nil
}
