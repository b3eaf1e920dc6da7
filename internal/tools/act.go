package tools

import (
	"context"

	"example.com/web-bridge/internal/wire"
)

var act = Tool{
	Name: "act",
	Description: "Run steps as a person would, each after the last has settled, and get what changed. Prefer one call with many steps.\n" +
		"click, double_click, right_click, hover: selector, x/y (from its corner), key (held modifiers). " +
		"type: selector, text (a date as 2025-03-31), append, submit. press: key (Enter, Control+a), selector. " +
		"select: selector, values (<select> only, shown with options=; for another combobox, click it, then the option). " +
		"check, uncheck, read (adds its text): selector. drag: selector, to (its middle) or dx/dy. scroll: selector, dx/dy (none: into view). " +
		"upload: selector, files. wait: selector, text or code; gone. navigate: url (or back, forward, reload).",
	handler: onPage(runAction),
}

type actArgs struct {
	Steps      []stepArgs `json:"steps"`
	Dialog     string     `json:"dialog,omitempty" enum:"accept,dismiss" doc:"Answer to confirm(); default dismiss"`
	PromptText *string    `json:"promptText,omitempty"`
	TimeoutMs  int        `json:"timeoutMs,omitempty" doc:"Wait for each target; default 5000"`
}

var click = Tool{
	Name: "click",
	Description: "Click, and get what changed (+ new, ~ changed, - gone). A selector, in every tool, is a ref (@e12), CSS, " +
		`text=Save, label=Email or role=button[name="Save"].`,
	handler: onPage(func(ctx context.Context, p page, args clickArgs) (Reply, error) {
		step := stepArgs{Action: wire.StepClick, Selector: args.Selector}
		return runAction(ctx, p, actArgs{Steps: []stepArgs{step}, Dialog: args.Dialog, TimeoutMs: args.TimeoutMs})
	}),
}

type clickArgs struct {
	Selector  string `json:"selector"`
	Dialog    string `json:"dialog,omitempty" enum:"accept,dismiss" doc:"Answer to confirm(); default dismiss"`
	TimeoutMs int    `json:"timeoutMs,omitempty"`
}

var typeText = Tool{
	Name:        "type",
	Description: "Replace a field's text key by key, and get its value and what changed.",
	handler: onPage(func(ctx context.Context, p page, args typeArgs) (Reply, error) {
		step := stepArgs{Action: wire.StepType, Selector: args.Selector, Text: &args.Text, Submit: args.Submit, Append: args.Append}
		return runAction(ctx, p, actArgs{Steps: []stepArgs{step}, TimeoutMs: args.TimeoutMs})
	}),
}

type typeArgs struct {
	Selector  string `json:"selector"`
	Text      string `json:"text" accept:"empty"`
	Submit    bool   `json:"submit,omitempty" doc:"Then press Enter"`
	Append    bool   `json:"append,omitempty"`
	TimeoutMs int    `json:"timeoutMs,omitempty"`
}
