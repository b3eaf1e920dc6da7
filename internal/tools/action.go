package tools

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/render"
	"example.com/web-bridge/internal/wire"
)

const (
	// targetTimeout is how long a step waits for its target by default.
	targetTimeout = 5 * time.Second
	// handlerTimeout is what the page's own handlers may take on top of that.
	handlerTimeout = 5 * time.Second
	firstRetry     = 2 * time.Millisecond
	// slowestRetry is about a frame, as in a hidden tab each attempt also gives the page one.
	slowestRetry = 16 * time.Millisecond
)

// action is one call of act, click or type: steps run in order under one watch, and all that they did.
type action struct {
	page
	watch   wire.Watch
	timeout time.Duration

	// document is the one that last answered; navigated says that it is not the first.
	document  string
	navigated bool
	// answers is the number of that document's latest answer; hasGap says that the page has seen more than it could tell.
	answers int
	hasGap  bool
	// ended says that the page has closed the watch with its changes.
	ended   bool
	effects render.Effects
	// messages are those of the current document, which takes them along if it unloads.
	messages []string
	// performed is the running step's; a document that is about to unload sends it early.
	performed *wire.Performed
	results   []stepResult
}

// stepResult is what one step read back.
type stepResult struct {
	number int
	text   string
	// isRead marks the page's own text, which runs over lines.
	isRead bool
}

func runAction(ctx context.Context, p page, args actArgs) (Reply, error) {
	steps, err := plan(args.Steps, p.Folder)
	if err != nil {
		return Reply{}, err
	}
	a := &action{
		page:    p,
		watch:   wire.Watch{ID: rand.Text()[:8], Accept: args.Dialog == "accept", PromptText: args.PromptText},
		timeout: timeoutOf(args.TimeoutMs, targetTimeout),
	}
	// An answer for a prompt would be pointless if the prompt were dismissed.
	a.watch.Accept = a.watch.Accept || args.Dialog == "" && args.PromptText != nil && *args.PromptText != ""
	a.effects.Accepted = a.watch.Accept

	ran := 0
	for ran < len(steps) && err == nil {
		step := steps[ran]
		step.Watch, step.Last = a.watch, ran == len(steps)-1
		var happened bool
		if happened, err = a.run(ctx, ran+1, step); happened {
			ran++
		}
	}
	a.release(ctx, err)
	return a.reply(ctx, steps, ran, err), nil
}

// run performs one step and waits for its effects. A step that happened can still give an error, as when its page then left.
func (a *action) run(ctx context.Context, number int, step plannedStep) (happened bool, err error) {
	progress, err := a.attemptUntilReady(ctx, number, step)
	if err != nil {
		return false, err
	}
	if progress, err = a.settle(ctx, progress, step); progress.Problem != nil {
		return false, &pages.Error{Cause: pages.Declined, Problem: progress.Problem}
	}
	done := *cmp.Or(a.performed, &wire.Performed{})
	if a.performed != nil {
		a.performed = nil
		a.keepResult(number, step, done)
	}
	switch {
	case err == nil && a.hasGap:
		err = unseen{errGap}
	case err == nil && done.Typed != nil && done.Typed.Reverted && !step.Last:
		err = errRejected
	}
	return true, err
}

var (
	errGap = errors.New("part of the page's report was lost")
	// errRejected keeps later steps from submitting a form with a value that was meant to be replaced.
	errRejected = errors.New("the field did not keep the text")
)

func (a *action) keepResult(number int, step plannedStep, done wire.Performed) {
	// A field that the page has emptied does not show whether it is for a password.
	if done.Typed != nil && done.Typed.Length > 0 {
		a.typed.note(step.Step.Text, done.Typed.Secret)
	}
	// Among many steps, a text that was submitted as typed shows in what changed.
	if typed := done.Typed; typed != nil && step.Step.Submit && !typed.Differs && (number > 1 || !step.Last) {
		done.Typed = nil
	}
	if text := render.Performed(step.Step, done); text != "" {
		a.results = append(a.results, stepResult{number: number, text: text})
	}
}

// attemptUntilReady repeats a step for as long as the page says that it did nothing and may soon be able to.
func (a *action) attemptUntilReady(ctx context.Context, number int, step plannedStep) (wire.Progress, error) {
	deadline := time.Now().Add(a.timeout)
	for delay := firstRetry; ; delay = min(2*delay, slowestRetry) {
		began := time.Now()
		progress, err := a.attempt(ctx, number, step)
		if err == nil && progress.Busy {
			err = notYet{errors.New("another action is still running in this page, so this one did nothing")}
		}
		if !isTransient(err, step) {
			return progress, err
		}
		if time.Now().After(deadline) {
			return progress, waitedInVain{err, a.timeout}
		}
		// On a large page an attempt is work too, and the page must get its turn.
		if err := pause(ctx, min(max(delay, time.Since(began)), time.Until(deadline))); err != nil {
			return progress, err
		}
	}
}

// notYet is a condition of the hub's own that does not hold.
type notYet struct{ error }

type waitedInVain struct {
	cause error
	time  time.Duration
}

func (w waitedInVain) Error() string { return w.cause.Error() }
func (w waitedInVain) Unwrap() error { return w.cause }

func isTransient(err error, step plannedStep) bool {
	if failure, ok := errors.AsType[*pages.Error](err); ok {
		return failure.Cause == pages.Declined && failure.Problem.Transient || step.onlyLooks() && failure.Cause == pages.Lost
	}
	return errors.As(err, new(notYet))
}

func (a *action) attempt(ctx context.Context, number int, step plannedStep) (wire.Progress, error) {
	var holds func() error
	switch {
	case step.Step.Action == wire.StepRead:
		holds = func() error { return a.read(ctx, number, step.Step.Selector) }
	case step.code != "":
		holds = func() error { return a.test(ctx, step.code, !step.Gone) }
	default:
		return a.send(ctx, step.StepArgs)
	}

	// These are the hub's to judge. The page only keeps up its watch meanwhile, as for a wait with no condition.
	idle := wire.StepArgs{Watch: a.watch, Step: wire.Step{Action: wire.StepWait}}
	if step.Step.Action == wire.StepWait {
		idle.Step, idle.Gone = step.Step, step.Gone
	}
	progress, err := a.send(ctx, idle)
	if err != nil || progress.Busy {
		return progress, err
	}
	progress.Done = false // The step is not over before the page knows whether it was the last.
	return progress, holds()
}

func (a *action) read(ctx context.Context, number int, selector string) error {
	texts, err := ask(ctx, a.page, wire.OpText, wire.TextArgs{Selector: selector, Budget: render.Budget / 2})
	if err == nil {
		a.results = append(a.results, stepResult{number: number, text: render.Texts(texts, 0, render.Budget/2), isRead: true})
	}
	return err
}

// test evaluates the condition of a wait. Code that throws may only be early, as when it reads an element that is yet to come.
func (a *action) test(ctx context.Context, code string, want bool) error {
	value, err := a.evaluate(ctx, code, a.timeout, true)
	if failure, ok := errors.AsType[*pages.Error](err); ok && failure.Cause == pages.Threw {
		return notYet{fmt.Errorf("the code throws: %s", render.Indented(wire.Clip(failure.Detail, 500)))}
	}
	if err == nil && (value.Text == "true") != want {
		return notYet{fmt.Errorf("the code is still %s", map[bool]string{true: "falsy", false: "truthy"}[want])}
	}
	return err
}

func (a *action) send(ctx context.Context, args wire.StepArgs) (wire.Progress, error) {
	progress, err := askWith(ctx, a.page, wire.OpStep, args, pages.Call{Timeout: a.timeout + handlerTimeout})
	if err == nil {
		a.note(progress)
	}
	return progress, err
}

// note adds what a page has reported to the action's effects.
func (a *action) note(progress wire.Progress) {
	if progress.Busy {
		return
	}
	if a.document != "" && a.document != progress.Document {
		a.navigated, a.ended, a.answers = true, false, 0
		a.effects.Messages = append(a.effects.Messages, a.messages...)
	}
	a.hasGap = a.hasGap || progress.Number != a.answers+1
	a.document, a.answers, a.messages = progress.Document, progress.Number, progress.Messages
	a.performed = cmp.Or(progress.Performed, a.performed)
	a.effects.Pending = progress.Pending
	a.effects.Dialogs = append(a.effects.Dialogs, progress.Dialogs...)
	a.effects.Errors = append(a.effects.Errors, progress.Errors...)
	a.effects.MoreErrors += progress.MoreErrors
	if progress.Changes != nil {
		a.effects.Changes, a.ended = *progress.Changes, true
	}
}

// release ends a watch that a failure left open, so that the page is free and what the earlier steps did is known.
func (a *action) release(ctx context.Context, cause error) {
	switch pages.CauseOf(cause) {
	case pages.Unknown, pages.Gone, pages.Blocked, pages.Unsupported, pages.Unavailable:
		return
	}
	if !a.ended {
		args := wire.SettleArgs{Watch: a.watch, Enough: true, Last: true}
		call := pages.Call{Timeout: probeTimeout, NoWait: true}
		if progress, err := askWith(context.WithoutCancel(ctx), a.page, wire.OpSettle, args, call); err == nil {
			a.note(progress)
		}
	}
}
