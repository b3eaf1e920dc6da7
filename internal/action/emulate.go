package action

import (
	"context"
	"errors"
	"strings"

	"example.com/web-bridge/internal/pagecall"
	"example.com/web-bridge/internal/render"
	"example.com/web-bridge/internal/wire"
)

// Emulate changes a tab's settings as the one step of an action, and reports what that did to the page.
func Emulate(ctx context.Context, p pagecall.Page, settings wire.TabSettings) (string, error) {
	a := &action{Page: p, options: NewOptions(), timeout: targetTimeout}
	step := plannedStep{StepArgs: wire.StepArgs{Action: a.options, Step: wire.Step{Action: wire.StepWait}, Settings: &settings, Last: true}}
	progress, err := a.attemptUntilReady(ctx, 1, step)
	if err != nil {
		a.end(ctx, err)
		return "", err
	}
	_, err = a.settle(ctx, progress, step)
	a.end(ctx, err)
	var lines []string
	if a.performed != nil && a.performed.Emulated != nil {
		lines = append(lines, render.Emulated(p.ID, settings, *a.performed.Emulated))
	}
	if unknown, ok := errors.AsType[effectsUnknown](err); ok {
		return strings.Join(append(lines, a.explainUnknownEffects(ctx, unknown.cause)), "\n"), nil
	}
	report := append(a.reportWithPending(ctx), render.Meanwhile(a.effects.Meanwhile, a.effects.Sent)...)
	if a.navigated {
		outline, _ := a.newPage(ctx)
		report = append([]string{outline}, report...)
	}
	if len(report) == 0 {
		report = []string{render.NothingAppeared}
	}
	return strings.Join(append(lines, report...), "\n"), nil
}
