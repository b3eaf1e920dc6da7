package tools

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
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

// journal returns all that the page has recorded up to now, and a closing remark if it may not be all.
func (p page) journal(ctx context.Context) (journal pages.Journal, remark string, err error) {
	remarkOn := p.flush(ctx)
	journal, err = p.Bridge.Journal(ctx, p.id)
	return journal, remarkOn(journal.Page), cmp.Or(err, unlessPaused(journal.Page))
}

// unlessPaused guards what the hub holds of a page, which it could read without asking the page.
func unlessPaused(read pages.Page) error {
	if read.Paused {
		return &pages.Error{Cause: pages.Paused, PageID: read.ID}
	}
	return nil
}

// flush has the page send what it has recorded. The function that it returns words the closing remark.
func (p page) flush(ctx context.Context) func(pages.Page) string {
	_, unflushed := askWith(ctx, p, wire.OpPing, struct{}{}, pages.Call{Timeout: probeTimeout})
	return func(read pages.Page) string {
		if !read.Left.IsZero() {
			return "\n(The page has left.)"
		}
		if unflushed != nil && pages.CauseOf(unflushed) != pages.Unsupported {
			return "\n(The page is blocked, so its latest entries may be missing.)"
		}
		return ""
	}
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

// explain words an error. Where the page is not there, it lists those that are.
func (p page) explain(ctx context.Context, err error) string {
	failure, ok := errors.AsType[*pages.Error](err)
	if !ok {
		return err.Error()
	}
	if failure.Cause == pages.Unknown || failure.Cause == pages.Gone {
		return render.Failure(failure) + p.others(ctx)
	}
	return render.Failure(failure)
}

// others closes a reply about a page that is not there.
func (p page) others(ctx context.Context) string {
	if p.isOneOfMany {
		return ""
	}
	roster, err := p.Bridge.List(ctx)
	switch {
	case err != nil:
		return ""
	case roster.Partial != "":
		return "\n" + render.Partial(roster)
	case len(roster.Pages) == 0:
		return "\nNo page is connected; list_pages says how to connect one."
	}
	return "\nConnected:\n" + render.Pages(roster.Pages, nil, render.Budget/2)
}
