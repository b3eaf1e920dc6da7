package bidi

import (
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"

	"example.com/web-bridge/internal/browser/driver"
	"example.com/web-bridge/internal/browser/rpc"
)

// tab implements driver.Tab.
type tab struct {
	browser *browser
	// id is its browsing context.
	id string
	// refusal is why the options last refused a document for this tab.
	refusal atomic.Pointer[string]
	// navigated has the outcome of the first navigation that Navigate has not heard of.
	navigated chan error
	// stateScript is the preload script that has the state.
	stateScript atomic.Pointer[string]
	// documents are by realm. Only the goroutine that reads events uses the map.
	documents map[string]*document

	deviceMu sync.Mutex
	device   driver.Device
}

func (t *tab) emit(event driver.Event) { t.browser.options.Events(t, event) }

// call sends a command, and waits for its answer or the tab's end. Result may be nil.
func (t *tab) call(ctx context.Context, method string, params object, result any) error {
	return t.browser.conn.Call(ctx, t.id, rpc.Command{Method: method, Params: params, Result: result})
}

func (t *tab) Navigate(ctx context.Context, url string) error {
	// BiDi cannot hold back a file that a page loads, so such a page could show any of the user's.
	if strings.HasPrefix(strings.ToLower(url), "file:") {
		return errors.New("in Firefox a file: page cannot be kept within the project's folder. Serve the folder, or use chromium")
	}
	t.refusal.Store(nil)
	select {
	case <-t.navigated:
	default:
	}
	err := t.call(ctx, "browsingContext.navigate", object{"context": t.id, "url": url, "wait": "none"}, nil)
	if refusal := t.refusal.Load(); refusal != nil {
		return errors.New(*refusal)
	}
	if refused := new(rpc.Error); errors.As(err, &refused) {
		return errors.New(strings.TrimPrefix(refused.Message, "Error: "))
	}
	if err != nil {
		return err
	}
	// The command succeeds for a download too.
	select {
	case err := <-t.navigated:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (t *tab) endNavigation(outcome error) {
	select {
	case t.navigated <- outcome:
	default:
	}
}

func (t *tab) Close(ctx context.Context) error {
	return t.browser.call(ctx, "browsingContext.close", object{"context": t.id}, nil)
}
