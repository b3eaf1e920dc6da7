package tools

import (
	"context"
	"fmt"
	"time"

	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/render"
	"example.com/web-bridge/internal/script"
	"example.com/web-bridge/internal/wire"
)

var evalJS = Tool{
	Name: "eval_js",
	Description: "Run JavaScript in the page and get its last expression or return value. " +
		"await works; $ and $$ are querySelector and querySelectorAll.",
	volatile: nothingVolatile,
	budget:   render.LongBudget,
	handler:  onPage(runEvalJS),
}

type evalArgs struct {
	Code      string `json:"code"`
	TimeoutMs int    `json:"timeoutMs,omitempty" doc:"Default 30000, at most 120000"`
}

func runEvalJS(ctx context.Context, p page, args evalArgs) (Reply, error) {
	preview, err := p.evaluate(ctx, args.Code, timeoutOf(args.TimeoutMs, defaultTimeout), false)
	if err != nil {
		p.mapThrown(ctx, err)
		return Reply{}, err
	}
	safe := render.Block(preview.Text)
	text := render.Head(safe, render.LongBudget)
	if size := max(preview.Size, render.Length(safe)); size > render.Length(text) {
		text += fmt.Sprintf("\n… cut: %d characters in all. Return a slice of it for the rest.", size)
	} else if text == "" {
		text = `""` // Editors drop or reject empty text.
	}
	return Reply{Text: text}, nil
}

// evaluate runs code as a console would. As a condition, its value is "true" or "false".
func (p page) evaluate(ctx context.Context, code string, timeout time.Duration, asCondition bool) (wire.Preview, error) {
	source, err := script.Function(code)
	if err != nil {
		return wire.Preview{}, err
	}
	if asCondition {
		source = "async(...helpers)=>!!await(" + source + ")(...helpers)"
	}
	call := pages.Call{Timeout: timeout, Code: code, Importable: "export default " + source}
	result, err := p.call(ctx, string(wire.OpEval), wire.EvalArgs{Source: source}, call)
	var preview wire.Preview
	switch {
	case err != nil:
	case result.Basic && result.Value == nil:
		preview.Text = "undefined"
	case result.Basic && string(result.Value) == "null":
		preview.Text = "null"
	case result.Basic:
		preview.Text = textOf(result.Value)
	default:
		err = decodeValue(result.Value, &preview)
	}
	return preview, err
}
