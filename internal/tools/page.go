package tools

import (
	"context"
	"encoding/json"
	"fmt"
	"sync/atomic"
	"time"

	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/render"
	"example.com/web-bridge/internal/wire"
)

const (
	// defaultTimeout is for one operation in a page; maxTimeout bounds what a caller may ask for.
	defaultTimeout = 30 * time.Second
	maxTimeout     = 120 * time.Second
	// probeTimeout is how long a page has to show that its script runs.
	probeTimeout = 500 * time.Millisecond
)

// page is the one page that a tool is running on.
type page struct {
	Caller
	id          string
	isOneOfMany bool
	// typed is shared by all the pages of one call.
	typed *typing
}

// ask runs one operation in the page.
func ask[Args, Result any](ctx context.Context, p page, op wire.Op[Args, Result], args Args) (Result, error) {
	return askWith(ctx, p, op, args, pages.Call{Timeout: defaultTimeout})
}

// askWith is ask with the timeout and the options of the given call.
func askWith[Args, Result any](ctx context.Context, p page, op wire.Op[Args, Result], args Args, call pages.Call) (Result, error) {
	var value Result
	result, err := p.call(ctx, string(op), args, call)
	if err == nil {
		err = decodeValue(result.Value, &value)
	}
	return value, err
}

func (p page) call(ctx context.Context, op string, args any, call pages.Call) (pages.Result, error) {
	encoded, err := json.Marshal(args)
	if err != nil {
		return pages.Result{}, err
	}
	call.PageID, call.Op, call.Args = p.id, op, encoded
	return p.Bridge.Call(ctx, call)
}

// leavingWatch is a Bridge that notes whether its latest answer came from a document that is navigating away.
type leavingWatch struct {
	pages.Bridge
	isLeaving atomic.Bool
}

func (w *leavingWatch) Call(ctx context.Context, call pages.Call) (pages.Result, error) {
	result, err := w.Bridge.Call(ctx, call)
	w.isLeaving.Store(result.Leaving)
	return result, err
}

func decodeValue(data json.RawMessage, value any) error {
	if entries := wire.Entries(data); entries > wire.MaxValueEntries {
		return fmt.Errorf("the page's answer has %d entries and the limit is %d; ask for a part of the page", entries, wire.MaxValueEntries)
	}
	if err := json.Unmarshal(data, value); err != nil {
		return fmt.Errorf("the page's answer cannot be read; reload the page, as its script may be out of date: %s", render.Inline(err.Error()))
	}
	return nil
}

func pause(ctx context.Context, duration time.Duration) error {
	select {
	case <-time.After(duration):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// timeoutOf turns a timeoutMs argument into a duration; 0 means the default.
func timeoutOf(milliseconds int, byDefault time.Duration) time.Duration {
	if milliseconds == 0 {
		return byDefault
	}
	return time.Duration(min(int64(milliseconds), maxTimeout.Milliseconds())) * time.Millisecond
}
