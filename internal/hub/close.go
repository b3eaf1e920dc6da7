package hub

import (
	"context"
	"slices"
	"time"

	"example.com/web-bridge/internal/pages"
)

// closeTimeout bounds the wait for browsers to acknowledge the end of their sockets.
const closeTimeout = 250 * time.Millisecond

func (h *Hub) end(c *conn) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.endLocked(c)
}

// disconnect ends a connection from the hub's side. Its page will connect again.
func (h *Hub) disconnect(c *conn, reason string) {
	h.endLocked(c)
	go c.socket.Close(reason)
}

func (h *Hub) endLocked(c *conn) {
	if c.ended {
		return
	}
	c.ended = true
	c.heartbeatTimer.Stop()
	p := c.page
	if p == nil {
		h.waiting = slices.DeleteFunc(h.waiting, func(other *conn) bool { return other == c })
		return
	}
	for _, f := range c.calls {
		f.wake()
	}
	p.Left, p.departure = time.Now(), h.departed.PushBack(p)
	h.notify(p)
	h.forgetDeparted()
	h.signalChange()
}

// EndOwnPage says that a tab of the own browser has gone for good, so that no call waits for it to return.
func (h *Hub) EndOwnPage(pageID string, crashed bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	p := h.pages[pageID]
	if p == nil {
		return
	}
	if p.ended = pages.TabClosed; crashed {
		p.ended = pages.TabCrashed
	}
	h.signalChange()
}

// Close takes no more pages or calls, and ends each connection once its calls have ended, or the context has.
func (h *Hub) Close(ctx context.Context, reason string) {
	h.mu.Lock()
	h.closed = true
	h.signalChange()
	open := slices.Clone(h.waiting)
	for _, p := range h.pages {
		if p.connected() {
			open = append(open, p.conn)
		}
	}
	h.mu.Unlock()

	closed := make(chan struct{}, len(open))
	count := len(open)
	for ; len(open) > 0; time.Sleep(2 * time.Millisecond) {
		var busy []*conn
		h.mu.Lock()
		for _, c := range open {
			if len(c.calls) > 0 && !c.ended && ctx.Err() == nil {
				busy = append(busy, c)
				continue
			}
			h.endLocked(c)
			go func() {
				c.socket.Close(reason)
				closed <- struct{}{}
			}()
		}
		h.mu.Unlock()
		open = busy
	}
	for late := time.After(closeTimeout); count > 0; count-- {
		select {
		case <-closed:
		case <-late:
			return
		}
	}
}
