package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"
)

const (
	reconnectWait = 200 * time.Millisecond
	redialWait    = 500 * time.Millisecond
	// maxPacket keeps a large message from holding up the small ones behind it.
	maxPacket = 128 << 10
)

// Every node of a space hears the first subject; one node, the second.
func (n *Node) everyone() string { return "web-bridge." + n.config.Space + ".all" }
func (n *Node) inbox(node uint64) string {
	return fmt.Sprintf("web-bridge.%s.%x", n.config.Space, node)
}

// run keeps the space's own connection to NATS. Only goroutines that nothing waits for use it, as its methods
// block while it dials or while the server does not read.
func (n *Node) run() {
	defer close(n.stopped)
	for {
		n.cutOff(n.connect())
		select {
		case <-time.After(redialWait):
		case <-n.life.Done():
			return
		}
	}
}

// connect holds a connection for as long as the library can mend it. The library reconnects when a server goes away.
// But it closes for good after most of a server's errors, and does not repeat a subscription that was refused.
func (n *Node) connect() error {
	usable, giveUp := context.WithCancelCause(n.life)
	defer giveUp(nil)
	connected := make(chan struct{}, 1)
	onConnect := func(*nats.Conn) { signal(connected) }
	onLoss := func(_ *nats.Conn, err error) { n.cutOff(err) }
	conn, err := nats.Connect(n.config.URL,
		nats.Name("web-bridge"), nats.RetryOnFailedConnect(true), nats.MaxReconnects(-1), nats.IgnoreAuthErrorAbort(),
		nats.ReconnectWait(reconnectWait), nats.ReconnectJitter(reconnectWait/2, reconnectWait/2),
		nats.ReconnectBufSize(-1), // nothing is kept to be sent later
		nats.PingInterval(lease/2), nats.FlusherTimeout(lease), nats.ReconnectOnFlusherError(),
		nats.ConnectHandler(onConnect), nats.ReconnectHandler(onConnect),
		nats.ReconnectErrHandler(onLoss), nats.DisconnectErrHandler(onLoss), nats.NoCallbacksAfterClientClose(),
		nats.ClosedHandler(func(conn *nats.Conn) { giveUp(conn.LastError()) }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
			if errors.Is(err, nats.ErrPermissionViolation) || errors.Is(err, nats.ErrMaxSubscriptionsExceeded) {
				giveUp(err)
			} else {
				n.complain(err)
			}
		}),
	)
	if err != nil {
		return err
	}
	defer conn.Close()
	n.conn.Store(conn)
	// Beats come last, as they start links, which need the other two.
	_, noBounces := conn.Subscribe(n.inbox(n.id)+".*", n.onBounce)
	_, noPackets := conn.Subscribe(n.inbox(n.id), n.onPacket)
	_, noBeats := conn.Subscribe(n.everyone(), n.onBeat)
	if err := cmp.Or(noBounces, noPackets, noBeats); err != nil {
		return cmp.Or(conn.LastError(), err)
	}
	ticker := time.NewTicker(beat)
	defer ticker.Stop()
	for {
		// This beat tells others that the node exists, and the node itself that NATS delivers.
		n.room.Store(min(conn.MaxPayload(), maxPacket) - int64(overhead))
		_ = n.publish(n.everyone(), "", packet{})
		select {
		case <-ticker.C:
			// A server that lets a client in may still refuse its subjects, so the log waits for proof.
			if isOnline, _ := n.view(); isOnline && n.complaints.clear() {
				n.config.Log.Info("connected to NATS", "server", conn.ConnectedAddr())
			}
		case <-connected:
		case <-usable.Done():
			return context.Cause(usable)
		}
	}
}

func (n *Node) complain(err error) {
	if err != nil && n.life.Err() == nil && n.complaints.add(err) {
		n.config.Log.Warn("NATS is failing, so other hubs may be out of reach", "reason", err)
	}
}

func (n *Node) publish(subject, bounce string, p packet) error {
	p.From, p.Clock = n.id, n.clock()
	return n.conn.Load().PublishMsg(&nats.Msg{Subject: subject, Reply: bounce, Data: seal(n.key, subject, p)})
}

func (n *Node) onBeat(message *nats.Msg) {
	switch p, err := open(n.key, message.Subject, message.Data); {
	case err != nil:
	case p.From == n.id:
		n.heardItself(p.Clock)
	default:
		n.linkTo(p.From)
	}
}

// onPacket is the listener, which takes the packets of all links in the order in which they were sent.
func (n *Node) onPacket(message *nats.Msg) {
	n.listening.Lock()
	defer n.listening.Unlock()
	if p, err := open(n.key, message.Subject, message.Data); err == nil {
		n.linkTo(p.From).receive(p)
	}
}

// onBounce hears from NATS that nobody listened for a packet, which tells of a hub's death sooner than its silence.
// It is not authenticated, so it only ends a link, and is never taken to mean that a call did not run.
func (n *Node) onBounce(message *nats.Msg) {
	for _, l := range n.allLinks() {
		if l.bounce == message.Subject {
			l.end()
		}
	}
}

func signal(waiter chan struct{}) {
	select {
	case waiter <- struct{}{}:
	default:
	}
}
