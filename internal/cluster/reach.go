package cluster

import (
	"context"
	"sync/atomic"
	"time"
)

// meeting is how long nodes take to find each other once NATS is there.
const meeting = 500 * time.Millisecond

// Reach says whether NATS delivers, and to how many other hubs.
func (n *Node) Reach() (isOnline bool, hubs int) {
	isOnline, _ = n.view()
	return isOnline, len(n.upLinks())
}

func (n *Node) heardItself(sent time.Duration) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if sent <= n.heard || n.clock()-sent > stale {
		return
	}
	if !n.isOnline() {
		n.online = n.clock()
	}
	n.heard = sent
}

func (n *Node) isOnline() bool { return n.online > 0 && n.clock()-n.heard < stale }

// cutOff notes that the connection to NATS is lost, and with it whatever the links had on its way.
func (n *Node) cutOff(reason error) {
	defer n.complain(reason)
	n.mu.Lock()
	defer n.mu.Unlock()
	n.online, n.heard, n.hasFailed = 0, n.clock(), true
	for _, l := range n.links {
		l.end()
	}
}

// onlineFor is how long NATS has delivered without a break.
func (n *Node) onlineFor() time.Duration {
	n.mu.Lock()
	defer n.mu.Unlock()
	if !n.isOnline() {
		return 0
	}
	return n.clock() - n.online
}

// view says whether NATS delivers, and whether the node is still finding out who else is there.
func (n *Node) view() (isOnline, isMeeting bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if !n.isOnline() {
		return false, !n.hasFailed && n.clock() < meeting
	}
	isMeeting = n.clock()-n.online < meeting
	for _, l := range n.links {
		isMeeting = isMeeting || l.up.Load() && !l.informed.Load()
	}
	return true, isMeeting
}

// meet waits for a node that has just come online to hear of the others' pages, or for enough to hold.
func (n *Node) meet(ctx context.Context, enough func() bool) {
	for patience := time.Now().Add(meeting + catchUpTime); ctx.Err() == nil && time.Now().Before(patience); time.Sleep(5 * time.Millisecond) {
		if _, isMeeting := n.view(); !isMeeting || enough() {
			return
		}
	}
}

// catchUp brings the directory up to date. It returns why pages may be missing from it, or "".
func (n *Node) catchUp(ctx context.Context) (partial string) {
	var isBehind atomic.Bool
	n.askAll(ctx, func(ctx context.Context, l *link) {
		if l.silence() > 2*beat+catchUpTime {
			isBehind.Store(true)
		} else if _, err := l.ask(ctx, request{CatchUp: true}); l.ended() {
			<-l.unlinked // Its pages, if it had any, now count as missing.
		} else if err != nil {
			isBehind.Store(true)
		}
	})
	switch isOnline, isMeeting := n.view(); {
	case !isOnline:
		return "this hub cannot reach NATS"
	case isMeeting || isBehind.Load() || n.directory.hasMissing():
		return "another hub does not answer"
	}
	return ""
}
