package tools

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/render"
	"example.com/web-bridge/internal/wire"
)

// reply words the action: how far it got, what its steps read back, and what changed.
func (a *action) reply(ctx context.Context, steps []plannedStep, ran int, err error) Reply {
	var lines []string
	failed := err != nil && ran < len(steps)
	if err != nil {
		lines = append(lines, a.wordFailure(ctx, steps, ran, err))
	}
	for _, result := range a.results {
		if !result.isRead && len(steps) > 1 {
			lines = append(lines, fmt.Sprintf("%d: %s", result.number, result.text))
		} else if !result.isRead {
			lines = append(lines, result.text)
		}
	}

	a.effects.Messages = append(a.effects.Messages, a.messages...)
	if a.navigated && a.ended {
		outline, isWhole := a.newPage(ctx)
		lines = append(lines, outline)
		// The outline has the address and the title and, if it is whole, all that later steps changed.
		if a.effects.URL, a.effects.Title = "", ""; isWhole {
			a.effects.Changes = wire.Changes{}
		}
	}
	a.mapErrors(ctx, a.effects.Errors, a.navigated)
	report := render.Report(a.effects)
	if len(report) == 0 && err == nil && !a.navigated && len(a.results) == 0 {
		report = []string{render.NoChange(a.effects.Changes)}
	}
	lines = append(lines, report...)
	if pending := render.Pending(a.effects.Pending); pending != "" && a.ended {
		lines = append(lines, pending)
	}
	for _, result := range a.results {
		if result.isRead {
			lines = append(lines, fmt.Sprintf("%d: read %s", result.number, render.Indented(result.text)))
		}
	}
	return Reply{Text: render.Fit(strings.Join(lines, "\n"), "Use fewer steps a call, or snapshot and get_text."), Failed: failed}
}

func (a *action) wordFailure(ctx context.Context, steps []plannedStep, ran int, err error) string {
	if afterwards, ok := errors.AsType[unseen](err); ok {
		text := "Done. " + afterwards.explain(ctx, a.page)
		if ran < len(steps) {
			return fmt.Sprintf("Step %d was done, but the steps after it did not run. %s", ran, strings.TrimPrefix(text, "Done. "))
		}
		return text
	}
	if errors.Is(err, errRejected) {
		return fmt.Sprintf("Step %d (type) ran, but %s, so the steps after it did not run.", ran, err)
	}
	text := a.explain(ctx, err)
	if waited, ok := errors.AsType[waitedInVain](err); ok {
		text = fmt.Sprintf("After %s: %s", waited.time, text)
	}
	switch {
	case len(steps) == 1:
		return text
	case mayHaveRun(err, steps[ran]):
		return fmt.Sprintf("Step %d (%s) may have run; the steps before it did, and none after it. %s", ran+1, steps[ran].Step.Action, text)
	case ran == 0:
		return fmt.Sprintf("Step 1 (%s) failed; no other step ran. %s", steps[0].Step.Action, text)
	case ran == 1:
		return fmt.Sprintf("Step 2 (%s) failed; only step 1 ran. %s", steps[1].Step.Action, text)
	}
	return fmt.Sprintf("Step %d (%s) failed; only steps 1-%d ran. %s", ran+1, steps[ran].Step.Action, ran, text)
}

// mayHaveRun reports whether a step that failed can have changed the page all the same.
func mayHaveRun(err error, step plannedStep) bool {
	cause := pages.CauseOf(err)
	return !step.onlyLooks() && (cause == pages.Lost || cause == pages.TimedOut)
}

// newPage outlines the document that the action led to.
func (a *action) newPage(ctx context.Context) (text string, isWhole bool) {
	request := wire.SnapshotArgs{Budget: wire.ChangeBudget}
	outline, err := ask(ctx, a.page, wire.OpSnapshot, request)
	if err != nil {
		return "A new page loaded, but could not be read: " + a.explain(ctx, err), false
	}
	isWhole = !slices.ContainsFunc(outline.Lines, func(line wire.Line) bool { return line.Skipped > 0 })
	return "A new page loaded: " + render.Snapshot(outline, request), isWhole
}

func (u unseen) explain(ctx context.Context, p page) string {
	if errors.Is(u.cause, errGap) {
		return "The page was then out of touch for a moment, so not all that changed is known. Check it with snapshot."
	}
	switch pages.CauseOf(u.cause) {
	case pages.Gone:
		return "The page then left and has not come back: it closed, moved to another origin, or loaded a page without the script tag." +
			p.others(ctx)
	case pages.Blocked, pages.TimedOut:
		return "The page is now blocked by a dialog or a busy script, so what changed is unknown."
	case pages.Lost:
		return "The page then lost its connection, so what changed is unknown."
	}
	return "What changed is unknown: " + p.explain(ctx, u.cause)
}
