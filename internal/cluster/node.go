// Package cluster joins the hubs of one space through NATS, so that each reaches the pages of all.
//
// Every two nodes keep a link, which is encrypted, ordered and fresh, or ends. Over it each tells the other of its
// pages, so every node has the whole directory, and a call goes straight to the hub that has its page.
package cluster

import (
	"context"
	"crypto/cipher"
	"log/slog"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"golang.org/x/crypto/chacha20poly1305"

	"example.com/web-bridge/internal/hub"
	"example.com/web-bridge/internal/remote"
)

const (
	// meeting is how long nodes take to find each other once NATS is there.
	meeting = 500 * time.Millisecond
	// mourning is how long the pages of a hub that fell silent count as missing, unless they turn up.
	mourning = 30 * time.Second
	// catchUpTime is how long a list waits for a hub.
	catchUpTime = time.Second
)

// Config is what a Node is made from.
type Config struct {
	// URL has passed Hosts. It may hold credentials.
	URL string
	// Space is a part of every subject. Key is a secret of the space's hubs.
	Space string
	Key   [chacha20poly1305.KeySize]byte
	Log   *slog.Logger
	// Report makes what this node gives to another's Reports.
	Report func() any
}

// Node is one hub's part in a space. It implements pages.Hub for the pages of all, and hub.Peers.
type Node struct {
	remote.Exchange
	config  Config
	local   *hub.Hub
	key     cipher.AEAD
	id      uint64
	started time.Time
	life    context.Context
	end     context.CancelFunc
	stopped chan struct{}

	conn *nats.Conn
	// room is the most bytes of a message that one packet takes.
	room      atomic.Int64
	directory directory
	// served counts other nodes' requests in progress; calls and errands, this node's.
	served, calls, errands atomic.Int64

	// disputes holds the ids that are being settled.
	disputes sync.Map

	mu    sync.Mutex
	links map[uint64]*link
	// heard is the time of the latest own beat that came back, and online is when they began to. Zero is offline.
	heard, online time.Duration
	hasFailed     bool
}

// Join makes a hub that has no pages yet a node, for as long as life lasts. It does not wait for NATS.
func Join(life context.Context, local *hub.Hub, config Config) *Node {
	n := &Node{
		config: config, local: local, id: rand.Uint64(), started: time.Now(),
		stopped: make(chan struct{}), links: map[uint64]*link{},
		directory: directory{entries: map[string][]*entry{}, pending: map[*link]map[string]hub.Notice{}, changed: make(chan struct{})},
	}
	n.key, _ = chacha20poly1305.NewX(config.Key[:]) // It fails only on a key of another size.
	n.life, n.end = context.WithCancel(life)
	n.Exchange = n.route
	local.SetPeers(n)
	go n.run()
	return n
}

// Close follows the hub's. It stays until other hubs have fetched the journals of the pages that were sent away.
func (n *Node) Close(ctx context.Context) {
	for ctx.Err() == nil && len(n.upLinks()) > 0 && (n.served.Load() > 0 || n.directory.expectsClaims()) {
		time.Sleep(20 * time.Millisecond)
	}
	n.catchUp(ctx) // Its answers show that all before it has arrived.
	n.end()
	select {
	case <-n.stopped:
	case <-time.After(meeting):
	}
}

// Reach says whether NATS delivers, and to how many other hubs.
func (n *Node) Reach() (isOnline bool, hubs int) {
	isOnline, _ = n.view()
	return isOnline, len(n.upLinks())
}

func (n *Node) clock() time.Duration { return time.Since(n.started) }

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

func (n *Node) cutOff() {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.online, n.heard, n.hasFailed = 0, n.clock(), true
	for _, l := range n.links {
		l.end()
	}
}

func (n *Node) linkTo(peer uint64) *link {
	for {
		n.mu.Lock()
		l := n.links[peer]
		if l == nil {
			l = newLink(n, peer)
			n.links[peer] = l
		}
		n.mu.Unlock()
		if !l.ended() || n.life.Err() != nil {
			return l
		}
		<-l.unlinked
	}
}

// unlink marks the pages behind a link as missing before it lets the link go, so that no list misses both.
func (n *Node) unlink(l *link) {
	defer close(l.unlinked)
	l.expiry.Stop()
	if l.up.Load() && n.life.Err() == nil {
		n.config.Log.Info("a hub is out of reach", "hub", l.subject)
		n.directory.lose(l)
		time.AfterFunc(mourning, func() { n.directory.forget(func(other *link) bool { return other == l }) })
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	delete(n.links, l.peer)
}

func (n *Node) allLinks() []*link {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.Collect(maps.Values(n.links))
}

func (n *Node) upLinks() []*link {
	return slices.DeleteFunc(n.allLinks(), func(l *link) bool { return !l.up.Load() })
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
	ctx, cancel := context.WithTimeout(ctx, catchUpTime)
	defer cancel()
	var asking sync.WaitGroup
	var isBehind atomic.Bool
	for _, l := range n.upLinks() {
		asking.Go(func() {
			if l.silence() > 2*beat+catchUpTime {
				isBehind.Store(true)
			} else if _, err := l.ask(ctx, request{CatchUp: true}); l.ended() {
				<-l.unlinked // Its pages, if it had any, now count as missing.
			} else if err != nil {
				isBehind.Store(true)
			}
		})
	}
	asking.Wait()
	switch isOnline, isMeeting := n.view(); {
	case !isOnline:
		return "this hub cannot reach NATS"
	case isMeeting || isBehind.Load() || n.directory.hasMissing():
		return "another hub does not answer"
	}
	return ""
}

// hear takes in another node's news.
func (n *Node) hear(l *link, told news) {
	skew := time.Since(told.Now)
	for _, notice := range told.Notices {
		if left := &notice.Page.Left; !left.IsZero() {
			*left = left.Add(skew)
		}
		n.record(l, notice)
	}
	if !told.More && !l.informed.Load() {
		n.directory.forget(func(earlier *link) bool { return earlier.peer == l.peer && earlier != l })
		l.informed.Store(true)
		n.config.Log.Info("linked to a hub", "hub", l.subject)
	}
}
