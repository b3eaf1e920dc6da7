package cluster

import (
	"context"
	"time"

	"example.com/web-bridge/internal/hub"
	"example.com/web-bridge/internal/pages"
)

const (
	// claimTime is how long an arriving page waits for its journal.
	claimTime = 2 * time.Second
	// disputeTime lets a hub that was cut off notice which of its sockets have closed.
	disputeTime = 100 * time.Millisecond
)

// Knows implements hub.Peers.
func (n *Node) Knows(pageID string) bool {
	found, _ := n.directory.locate(pageID)
	return found != nil
}

// Notice implements hub.Peers.
func (n *Node) Notice(notice hub.Notice) { n.record(nil, notice) }

// Claim implements hub.Peers. A page with a new id waits for no other hub.
func (n *Node) Claim(claim hub.Claim) hub.Verdict {
	ctx, cancel := context.WithTimeout(n.life, claimTime)
	defer cancel()
	n.meet(ctx, func() bool { return n.Knows(claim.PageID) })
	if claim.Resume != nil && !n.Knows(claim.PageID) {
		n.catchUp(ctx)
	}
	for {
		at, changed := n.directory.locate(claim.PageID)
		switch {
		case at == nil, at.via == nil && !at.Moved:
			return hub.Verdict{}
		case at.Page.Origin != claim.Origin:
			return hub.Verdict{Taken: true}
		case at.lost.IsZero() && !at.Moved:
			answer, err := n.deliver(ctx, at, request{Claim: &claim})
			if err == nil || pages.CauseOf(err) == pages.Unknown {
				return answer.Verdict
			}
		}
		until := time.Now().Add(claimTime)
		if at.Moved {
			until = at.Page.Left.Add(claimTime)
		}
		if !at.lost.IsZero() || !await(ctx, changed, until) || ctx.Err() != nil {
			// Its hub cannot say. A new tab that asks for a connected page's id is a copy of that page.
			return hub.Verdict{Taken: at.connected() && claim.IsNewTab}
		}
	}
}

// record notes a page. Two hubs can give out one id at the same moment, or while apart: the older page keeps it.
func (n *Node) record(via *link, notice hub.Notice) {
	id := notice.Page.ID
	if !n.directory.put(via, notice) || !n.mustYield(id) {
		return
	}
	if _, isKnown := n.disputes.LoadOrStore(id, true); isKnown {
		return
	}
	time.AfterFunc(disputeTime, func() {
		// The other hub may be dead, and its page the very one that is here now. Only its fresh word counts.
		if _, other := n.directory.holders(id); other != nil {
			_, _ = other.via.ask(n.life, request{CatchUp: true})
		}
		n.disputes.Delete(id)
		if n.mustYield(id) {
			n.local.Evict(id)
		}
	})
}

func (n *Node) mustYield(pageID string) bool {
	own, other := n.directory.holders(pageID)
	if own == nil || other == nil || other.via.ended() {
		return false
	}
	order := own.Page.Since.Compare(other.Page.Since)
	return order > 0 || order == 0 && n.id > other.via.peer
}
