package hub

import (
	"context"
	"slices"
	"strconv"
	"time"

	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/wire"
)

// outgoing is a frame on its way to a page and, for a call, what the page has said about it.
type outgoing struct {
	frame      wire.HubFrame
	number     int64
	importable string
	sent       bool
	taken      bool
	finalFrame *wire.PageFrame
	woken      chan struct{}
}

func (f *outgoing) receive(frame *wire.PageFrame) {
	if frame.Type == wire.TypeTaken {
		f.taken = true
	} else if f.finalFrame == nil {
		f.finalFrame = frame
		f.wake()
	}
}

func (f *outgoing) wake() {
	select {
	case f.woken <- struct{}{}:
	default:
	}
}

func (h *Hub) startCall(c *conn, call pages.Call, startBy time.Time) *outgoing {
	h.lastCall++
	f := &outgoing{number: h.lastCall, importable: call.Importable, woken: make(chan struct{}, 1)}
	onPageClock := float64(startBy.Sub(c.clockZero).Milliseconds())
	f.frame = c.protocol.toPage(wire.HubFrame{
		Type: wire.TypeCall, ReqID: strconv.FormatInt(f.number, 10), Op: call.Op, Args: call.Args,
		StartBy: onPageClock, Leaving: c.info.Leaving, Others: h.connectedCount() - 1,
	}, call)
	c.calls[f.frame.ReqID] = f
	h.enqueue(c, f)
	c.resumeReading()
	return f
}

// finishCall ends the hub's interest in a call. One that is still queued is never sent.
func (c *conn) finishCall(f *outgoing) {
	delete(c.calls, f.frame.ReqID)
	if !f.sent {
		c.queue = slices.DeleteFunc(c.queue, func(other *outgoing) bool { return other == f })
	}
}

func (f *outgoing) pending(c *conn) bool { return f.finalFrame == nil && !c.ended }

// awaitAnswer releases the lock until the call or its connection ends, or the deadline passes.
func (h *Hub) awaitAnswer(ctx context.Context, c *conn, f *outgoing, deadline time.Time) error {
	if !f.pending(c) {
		return nil
	}
	h.mu.Unlock()
	defer h.mu.Lock()
	timer := time.NewTimer(time.Until(deadline))
	defer timer.Stop()
	select {
	case <-f.woken:
	case <-timer.C:
	case <-ctx.Done():
		return ctx.Err()
	}
	return nil
}

// enqueue hands a frame to the connection's send loop, which runs only while there is something to send.
func (h *Hub) enqueue(c *conn, f *outgoing) {
	c.queue = append(c.queue, f)
	if !c.sending {
		c.sending = true
		go h.send(c)
	}
}

func (h *Hub) send(c *conn) {
	for {
		h.mu.Lock()
		if len(c.queue) == 0 || c.ended {
			c.queue, c.sending = nil, false
			h.mu.Unlock()
			return
		}
		f := c.queue[0]
		c.queue = c.queue[1:]
		f.sent = true
		h.mu.Unlock()
		if c.socket.Write(f.frame) != nil {
			h.end(c)
		}
	}
}
