package browser

import (
	"context"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"example.com/web-bridge/internal/browser/driver"
	"example.com/web-bridge/internal/hub"
)

// emptyBrowser is a driver that can only end.
type emptyBrowser struct {
	driver.Browser
	ended chan struct{}
	end   func()
}

func (b emptyBrowser) Ended() <-chan struct{} { return b.ended }
func (b emptyBrowser) Close()                 { b.end() }

type emptyTab struct{ driver.Tab }

func TestBrowserEndsTenMinutesAfterItsLastTab(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ended := make(chan struct{})
		engines["empty"] = func(context.Context, driver.Options) (driver.Browser, error) {
			return emptyBrowser{ended: ended, end: sync.OnceFunc(func() { close(ended) })}, nil
		}
		defer delete(engines, "empty")
		b := New(Config{Hub: hub.New("local", hub.DefaultLimits)})
		running, err := b.instanceFor(t.Context(), instanceKind{engine: "empty"})
		if err != nil {
			t.Fatal(err)
		}
		b.onEvent(running, emptyTab{}, driver.Opened{})
		time.Sleep(time.Hour)
		b.onEvent(running, emptyTab{}, driver.Closed{})
		closedAt := time.Now()
		<-ended
		if lasted := time.Since(closedAt); lasted != 10*time.Minute {
			t.Errorf("it ended %s after its last tab", lasted)
		}
	})
}
