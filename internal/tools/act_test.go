package tools

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/wire"
)

var twoClicks = json.RawMessage(`{"steps":[{"action":"click","selector":"#a"},{"action":"click","selector":"#b"}]}`)

// secondStep runs twoClicks on a page that does the first at once, and returns the reply and how many steps were sent.
func secondStep(ctx context.Context, second func() (any, error)) (reply Reply, sent int) {
	bridge := fakeBridge{answer: func(_ context.Context, call pages.Call) (any, error) {
		if call.Op == string(wire.OpStep) {
			if sent++; sent > 1 {
				return second()
			}
		}
		return wire.Progress{Document: "d", Number: 1, Done: true}, nil
	}}
	reply = act.Run(ctx, bridge.caller(), twoClicks)
	return reply, sent
}

func TestAFailedStepIsSaidNotToHaveRunOnlyWhenThatIsKnown(t *testing.T) {
	for cause, want := range map[pages.Cause]string{
		pages.Blocked: "only step 1 ran", pages.Lost: "Step 2 (click) may have run", pages.TimedOut: "Step 2 (click) may have run",
	} {
		reply, sent := secondStep(t.Context(), func() (any, error) { return nil, &pages.Error{Cause: cause} })
		wantText(t, reply.Text, want)
		if !reply.Failed || sent != 2 {
			t.Errorf("%s: failed is %v after %d steps were sent", cause, reply.Failed, sent)
		}
	}
}

func TestACallCancelledWhileItsLastStepSettlesSaysThatItWasDone(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	reply, _ := secondStep(ctx, func() (any, error) {
		cancel()
		return wire.Progress{Document: "d", Number: 2, Pending: []wire.Work{{Kind: wire.WorkRequest}}}, nil
	})
	wantText(t, reply.Text, "Done. What changed is unknown")
}

func TestALostAnswerNeverReadsAsNoChange(t *testing.T) {
	// The page ends its watch with the answer that is lost and so starts anew, or it goes on and skips a number.
	for _, number := range []int{1, 3} {
		asked := 0
		bridge := fakeBridge{answer: func(context.Context, pages.Call) (any, error) {
			switch asked++; asked {
			case 1:
				return wire.Progress{Document: "d", Number: 1, Pending: []wire.Work{{Kind: wire.WorkRequest}}}, nil
			case 2:
				return nil, &pages.Error{Cause: pages.Lost}
			}
			return wire.Progress{Document: "d", Number: number, Done: true, Changes: &wire.Changes{}}, nil
		}}
		reply := click.Run(t.Context(), bridge.caller(), json.RawMessage(`{"selector":"a"}`))
		if !strings.HasSuffix(reply.Text, "not all that changed is known. Check it with snapshot.") {
			t.Errorf("after answer %d the reply is: %s", number, reply.Text)
		}
	}
}

func TestTypedTextIsRecordedOnlyIfItsFieldIsKnownToBePlain(t *testing.T) {
	for typed, want := range map[wire.Typed]string{
		{Value: "hunter2", Length: 7}: "hunter2", {Secret: true, Length: 7}: "***", {Differs: true, Reverted: true}: "***",
	} {
		caller := fakeBridge{answer: func(context.Context, pages.Call) (any, error) {
			return wire.Progress{Document: "d", Number: 1, Done: true, Performed: &wire.Performed{Typed: &typed}}, nil
		}}.caller()
		var recorded string
		caller.Record = func(activity pages.Activity) { recorded = activity.Arguments }
		typeText.Run(t.Context(), caller, json.RawMessage(`{"selector":"a","text":"hunter2"}`))
		wantText(t, recorded, `"text":"`+want+`"`)
	}
}
