package cluster

import (
	"fmt"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
)

const (
	reconnectWait = 200 * time.Millisecond
	// maxPacket keeps a large message from holding up the small ones behind it.
	maxPacket = 128 << 10
	// inboxSize is more packets than a few links' windows hold.
	inboxSize = 1 << 15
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
	var lastComplaint sync.Map
	complain := func(err error) {
		if err == nil || n.life.Err() != nil {
			return
		}
		// A reason may name a port that differs each time, so one of each type is enough.
		if _, said := lastComplaint.LoadOrStore(fmt.Sprintf("%T", err), true); !said {
			n.config.Log.Warn("NATS is failing, so other hubs may be out of reach", "reason", err)
		}
	}
	onConnect := func(*nats.Conn) {
		lastComplaint.Clear()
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
	for _, subject := range []string{n.everyone(), n.inbox(n.id), n.inbox(n.id) + ".*"} {
		if _, err := conn.ChanSubscribe(subject, n.arrivals); err != nil {
			complain(err)
			return
		}
	}
	go n.listen()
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

// listen takes the packets in the order in which they were sent.
func (n *Node) listen() {
	for {
		select {
		case message := <-n.arrivals:
			n.receive(message)
		case <-n.life.Done():
			return
		}
	}
}

func (n *Node) receive(message *nats.Msg) {
	if message.Header.Get("Status") == "503" {
		// NATS found nobody listening, which tells of a hub's death sooner than its silence. It is not
		// authenticated, so it only ends a link and is never taken to mean that a call did not run.
		for _, l := range n.allLinks() {
			if l.bounce == message.Subject {
				l.end()
			}
		}
		return
	}
	p, err := open(n.key, message.Subject, message.Data)
	switch {
	case err != nil:
	case p.From == n.id:
		n.heardItself(p.Clock)
	case message.Subject == n.everyone():
		n.linkTo(p.From)
	default:
		n.linkTo(p.From).receive(p)
	}
}

func signal(waiter chan struct{}) {
	select {
	case waiter <- struct{}{}:
	default:
	}
}
