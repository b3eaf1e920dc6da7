package cluster

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"
)

const (
	heartbeat = 500 * time.Millisecond
	// A link ends when the peer has echoed nothing that is younger than linkTimeout.
	linkTimeout = 4 * time.Second
	// maxPacketAge is the age at which a packet is ignored. It is less than linkTimeout by two heartbeats, so that a request which
	// was held up on its way does not start after its sender has given up.
	maxPacketAge = linkTimeout - 2*heartbeat
	// window bounds the bytes on their way, as NATS drops a client that falls behind.
	window = 2 << 20
)

// link carries messages to and from one other node, in order and once. It ends at the first loss, and a new one follows.
type link struct {
	node            *Node
	peer            uint64
	epoch           time.Duration
	subject, bounce string
	ctx             context.Context
	cancel          context.CancelFunc
	unlinked        chan struct{}
	expiry          *time.Timer

	out chan packet
	// heartbeatNow and acknowledged wake the writer.
	heartbeatNow, acknowledged chan struct{}
	// These are as in a header. The listener sets them, and the writer reads them.
	theirEpoch, theirClock, echo, received, theyReceived atomic.Int64
	// up says that both ends know each other; synced, that all of the peer's pages have been heard of.
	up, synced atomic.Bool

	// The listener alone uses these.
	unfinished     map[messageKey][]byte
	unacknowledged int64

	lastMessage atomic.Uint64
	// asked holds a chan []byte for each request sent, and serving a context.CancelFunc for each one received.
	asked, serving sync.Map
	// sendingUpdates keeps updates in order.
	sendingUpdates sync.Mutex
	hasUpdates     chan struct{}
}

type messageKey struct {
	kind    kind
	message uint64
}

func newLink(n *Node, peer uint64) *link {
	l := &link{
		node: n, peer: peer, epoch: n.clock(), subject: n.inbox(peer), unfinished: map[messageKey][]byte{}, unlinked: make(chan struct{}),
		out: make(chan packet), heartbeatNow: make(chan struct{}, 1), acknowledged: make(chan struct{}, 1), hasUpdates: make(chan struct{}, 1),
	}
	l.bounce = fmt.Sprintf("%s.%x-%x", n.inbox(n.id), peer, int64(l.epoch))
	l.ctx, l.cancel = context.WithCancel(n.ctx)
	l.expiry = time.AfterFunc(linkTimeout, l.cancel)
	context.AfterFunc(l.ctx, func() { n.unlink(l) })
	signal(l.heartbeatNow)
	go l.write()
	return l
}

func (l *link) ended() bool { return l.ctx.Err() != nil }

// echoAge is the age of the latest thing that the peer is known to have heard.
func (l *link) echoAge() time.Duration { return l.node.clock() - time.Duration(l.echo.Load()) }

// send fails only if the message will never arrive whole. Concurrent messages take turns, a packet at a time.
func (l *link) send(ctx context.Context, kind kind, message uint64, body []byte) error {
	for more := true; more; {
		size := min(len(body), int(max(l.node.maxBody.Load(), 1)))
		more = size < len(body)
		select {
		case l.out <- packet{header{Kind: kind, Message: message, More: more}, body[:size]}:
			body = body[size:]
		case <-l.ctx.Done():
			return errNotSent
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func (l *link) write() {
	defer l.cancel()
	ticker := time.NewTicker(heartbeat)
	defer ticker.Stop()
	for sent := int64(0); ; {
		out := l.out
		if sent-l.theyReceived.Load() > window {
			out = nil
		}
		var p packet
		select {
		case p = <-out:
		case <-ticker.C:
		case <-l.heartbeatNow:
		case <-l.acknowledged:
			continue
		case <-l.ctx.Done():
		}
		p.Epoch, p.Yours, p.Echo = l.epoch, time.Duration(l.theirEpoch.Load()), time.Duration(l.theirClock.Load())
		p.Sent, p.Received = sent, l.received.Load()
		if l.ended() || l.node.publish(l.subject, l.bounce, p) != nil {
			return
		}
		sent += p.weight()
	}
}

// receive acts on a packet only if it is meant for this very link, is fresh, and is the next one.
func (l *link) receive(p packet) {
	theirs := time.Duration(l.theirEpoch.Load())
	switch {
	case p.Epoch < theirs:
		return
	case p.Epoch > theirs && l.up.Load():
		l.cancel() // The peer has given this link up.
		l.node.linkTo(l.peer).receive(p)
		return
	}
	storeIfHigher(&l.theirClock, int64(p.Clock))
	if storeIfHigher(&l.theirEpoch, int64(p.Epoch)) {
		signal(l.heartbeatNow)
	}
	if p.Yours != l.epoch || l.node.clock()-p.Echo > maxPacketAge || p.Sent < l.received.Load() {
		return
	}
	if p.Sent > l.received.Load() {
		l.cancel()
		return
	}
	if storeIfHigher(&l.echo, int64(p.Echo)) {
		l.expiry.Reset(linkTimeout - l.echoAge())
	}
	if !l.up.Swap(true) {
		signal(l.heartbeatNow)
		go l.sendUpdatesLoop()
	}
	if storeIfHigher(&l.theyReceived, p.Received) {
		signal(l.acknowledged)
	}
	l.received.Add(p.weight())
	if l.unacknowledged += p.weight(); l.unacknowledged > window/4 {
		l.unacknowledged = 0
		signal(l.heartbeatNow)
	}
	l.assemble(p)
}

func (l *link) assemble(p packet) {
	key := messageKey{p.Kind, p.Message}
	if start := l.unfinished[key]; start != nil {
		p.body = append(start, p.body...)
	}
	if p.More {
		l.unfinished[key] = p.body
		return
	}
	delete(l.unfinished, key)
	if p.Kind == kindCancel {
		delete(l.unfinished, messageKey{kindRequest, p.Message})
	}
	l.dispatch(p)
}

// storeIfHigher is for a value that one goroutine sets.
func storeIfHigher(value *atomic.Int64, to int64) bool {
	higher := to > value.Load()
	if higher {
		value.Store(to)
	}
	return higher
}
