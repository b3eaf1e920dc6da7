package render

import (
	"fmt"

	"example.com/web-bridge/internal/wire"
)

// Why the effects of a step that was done are unknown.
const (
	ReportIncomplete  = "The page was then out of touch for a moment, so not all that changed is known. Check it with snapshot."
	LeftAfterStep     = "The page then left and has not come back: it closed, moved to another origin, or loaded a page without the script tag."
	NoAnswerAfterStep = "The page is going to an address that has not answered yet."
	BlockedAfterStep  = "The page is now blocked by a dialog or a busy script, so what changed is unknown."
	LostAfterStep     = "The page then lost its connection, so what changed is unknown."
)

// StepDone words an action that ended after a step that was done.
func StepDone(number, steps int, reason string) string {
	if number < steps {
		return fmt.Sprintf("Step %d was done, but the steps after it did not run. %s", number, reason)
	}
	return "Done. " + reason
}

// TextRejected words an action that ended because a field undid a type step.
func TextRejected(number int) string {
	return fmt.Sprintf("Step %d (type) ran, but the field did not keep the text, so the steps after it did not run.", number)
}

// StepFailed says which of several steps failed, and which ran.
func StepFailed(number int, kind wire.StepKind, mayHaveRun bool, reason string) string {
	switch {
	case mayHaveRun:
		return fmt.Sprintf("Step %d (%s) may have run; the steps before it did, and none after it. %s", number, kind, reason)
	case number == 1:
		return fmt.Sprintf("Step 1 (%s) failed; no other step ran. %s", kind, reason)
	case number == 2:
		return fmt.Sprintf("Step 2 (%s) failed; only step 1 ran. %s", kind, reason)
	}
	return fmt.Sprintf("Step %d (%s) failed; only steps 1-%d ran. %s", number, kind, number-1, reason)
}
