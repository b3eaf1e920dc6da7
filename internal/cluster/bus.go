package cluster

import (
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
)

const (
	reconnectWait = 200 * time.Millisecond
	// maxPacket keeps a large message from holding up the small ones behind it.
	maxPacket = 128 << 10
)

// Every node of a space hears the first subject; one node, the second.
func (n *Node) everyone() string { return "web-bridge." + n.config.Space + ".all" }
func (n *Node) inbox(node uint64) string {
	return fmt.Sprintf("web-bridge.%s.%x", n.config.Space, node)
}

// run holds the space's own connection to NATS. Only goroutines that nothing waits for use it, as its methods
// block while it dials or while the server does not read.
func (n *Node) run() {
	defer close(n.stopped)
	connected := make(chan struct{}, 1)
	var complaints sync.Map
	complain := func(err error) {
		if err == nil || n.life.Err() != nil {
			return
		}
		// Each reason is said once. Its details, such as a port or a subject, differ from one try to the next.
		cause := err
		for errors.Unwrap(cause) != nil {
			cause = errors.Unwrap(cause)
		}
		if _, said := complaints.LoadOrStore(fmt.Sprintf("%.40s", cause), true); !said {
			n.config.Log.Warn("NATS is failing, so other hubs may be out of reach", "reason", err)
		}
	}
	onConnect := func(*nats.Conn) {
		complaints.Clear()
		n.config.Log.Info("connected to NATS")
		signal(connected)
	}
	conn, err := nats.Connect(n.config.URL,
		nats.Name("web-bridge"), nats.RetryOnFailedConnect(true), nats.MaxReconnects(-1), nats.IgnoreAuthErrorAbort(),
		nats.ReconnectWait(reconnectWait), nats.ReconnectJitter(reconnectWait/2, reconnectWait/2),
		nats.ReconnectBufSize(-1), // nothing is kept to be sent later
		nats.PingInterval(lease/2), nats.FlusherTimeout(lease), nats.ReconnectOnFlusherError(),
		nats.ConnectHandler(onConnect), nats.ReconnectHandler(onConnect),
		nats.ReconnectErrHandler(func(_ *nats.Conn, err error) { complain(err); n.cutOff() }),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) { complain(err); n.cutOff() }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { complain(err) }),
	)
	if err != nil {
		complain(err)
		return
	}
	defer conn.Close()
	n.conn = conn
	for subject, handler := range map[string]nats.MsgHandler{n.everyone(): n.onBeat, n.inbox(n.id): n.onPacket, n.inbox(n.id) + ".*": n.onBounce} {
		if _, err := conn.Subscribe(subject, handler); err != nil {
			complain(err)
			return
		}
	}
	ticker := time.NewTicker(beat)
	defer ticker.Stop()
	for {
		// This beat tells others that the node exists, and the node itself that NATS delivers.
		n.room.Store(min(conn.MaxPayload(), maxPacket) - int64(overhead))
		_ = n.publish(n.everyone(), "", packet{})
		select {
		case <-ticker.C:
		case <-connected:
		case <-n.life.Done():
			return
		}
	}
}

func (n *Node) publish(subject, bounce string, p packet) error {
	p.From, p.Clock = n.id, n.clock()
	return n.conn.PublishMsg(&nats.Msg{Subject: subject, Reply: bounce, Data: seal(n.key, subject, p)})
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

// onPacket is the listener: one goroutine, which takes the packets of all links in the order in which they were sent.
func (n *Node) onPacket(message *nats.Msg) {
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
