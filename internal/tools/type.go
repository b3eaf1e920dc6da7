package tools

import (
	"context"

	"example.com/web-bridge/internal/action"
	"example.com/web-bridge/internal/wire"
)

var typeText = Tool{
	Name:        "type",
	Description: "Replace a field's text key by key, and get its value and what changed.",
	handler: onPage(func(ctx context.Context, p page, args typeArgs) (Reply, error) {
		step := action.Step{Action: wire.StepType, Selector: args.Selector, Text: &args.Text, Submit: args.Submit, Append: args.Append}
		return runAction(ctx, p, action.Args{Steps: []action.Step{step}, TimeoutMs: args.TimeoutMs})
	}),
}

type typeArgs struct {
	Selector  string `json:"selector"`
	Text      string `json:"text" accept:"empty"`
	Submit    bool   `json:"submit,omitempty" doc:"Then press Enter"`
	Append    bool   `json:"append,omitempty"`
	TimeoutMs int    `json:"timeoutMs,omitempty"`
}
