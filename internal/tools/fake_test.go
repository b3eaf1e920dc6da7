package tools

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"example.com/web-bridge/internal/pages"
)

// fakeBridge has one page, "a", whose answers a test supplies.
type fakeBridge struct {
	pages.Bridge
	answer   func(context.Context, pages.Call) (any, error)
	pageList func() pages.PageList
}

func (b fakeBridge) List(context.Context) (pages.PageList, error) {
	if b.pageList != nil {
		return b.pageList(), nil
	}
	return pages.PageList{Pages: []pages.Page{{ID: "a", Build: "b"}}}, nil
}

func (b fakeBridge) Call(ctx context.Context, call pages.Call) (pages.Result, error) {
	if b.answer == nil {
		return pages.Result{}, &pages.Error{Cause: pages.Unsupported}
	}
	value, err := b.answer(ctx, call)
	encoded, _ := json.Marshal(value)
	return pages.Result{Value: encoded}, err
}

func (fakeBridge) Journal(context.Context, string) (pages.Journal, error) {
	return pages.Journal{}, nil
}

func (b fakeBridge) caller() Caller {
	return Caller{Bridge: b, About: func(context.Context) pages.About { return pages.About{} }, Record: func(pages.Activity) {}}
}

func wantText(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("want %q in:\n%s", want, got)
	}
}
