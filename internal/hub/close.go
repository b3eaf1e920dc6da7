package hub

import (
	"context"
	"slices"
	"time"
)

// farewellTime bounds the wait for browsers to acknowledge the end of their sockets.
const farewellTime = 250 * time.Millisecond

func (h *Hub) end(c *conn) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.endLocked(c)
}

// dismiss ends a connection from the hub's side. Its page will connect again.
func (h *Hub) dismiss(c *conn, reason string) {
	h.endLocked(c)
	go c.socket.Close(reason)
}

func (h *Hub) endLocked(c *conn) {
	if c.ended {
		return
	}
	c.ended = true
	c.pulse.Stop()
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
	h.announce()
}

// Close takes no more pages or calls, and ends each connection once its calls have ended, or the context has.
func (h *Hub) Close(ctx context.Context, reason string) {
	h.mu.Lock()
	h.closed = true
	h.announce()
	open := slices.Clone(h.waiting)
	for _, p := range h.pages {
		if p.connected() {
			open = append(open, p.conn)
		}
	}
	h.mu.Unlock()

	farewells := make(chan struct{}, len(open))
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
				farewells <- struct{}{}
			}()
		}
		h.mu.Unlock()
		open = busy
	}
	for late := time.After(farewellTime); count > 0; count-- {
		select {
		case <-farewells:
		case <-late:
			return
		}
	}
}
