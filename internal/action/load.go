package action

import (
	"context"
	"crypto/rand"

	"example.com/web-bridge/internal/pagecall"
	"example.com/web-bridge/internal/wire"
)

// AwaitLoad waits for a tab's first document as an action waits for one that it led to.
func AwaitLoad(ctx context.Context, p pagecall.Page) {
	a := &action{Page: p, options: wire.ActionOptions{ID: rand.Text()[:8]}, timeout: targetTimeout}
	step := plannedStep{StepArgs: wire.StepArgs{Step: wire.Step{Action: wire.StepNavigate}, Last: true}}
	progress, err := a.poll(ctx, wire.SettleArgs{Action: a.options, Last: true})
	if err == nil {
		_, err = a.settle(ctx, progress, step)
	}
	a.end(ctx, err)
}
