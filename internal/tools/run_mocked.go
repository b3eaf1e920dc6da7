package tools

import (
	"context"
	"sync"

	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/render"
)

// mockDetector is a Bridge that collects the requests which, by the page's answers, a mock has answered.
type mockDetector struct {
	pages.Bridge
	mu     sync.Mutex
	mocked []string
}

func (d *mockDetector) Call(ctx context.Context, call pages.Call) (pages.Result, error) {
	result, err := d.Bridge.Call(ctx, call)
	d.mu.Lock()
	defer d.mu.Unlock()
	d.mocked = append(d.mocked, result.Mocked...)
	return result, err
}

// remark is the line that ends the reply, if a mock answered.
func (d *mockDetector) remark() string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return render.MockedRemark(d.mocked)
}
