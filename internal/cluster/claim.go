package cluster

import (
	"cmp"
	"context"
	"time"

	"example.com/web-bridge/internal/hub"
	"example.com/web-bridge/internal/pages"
)

const (
	// claimTime is how long an arriving page waits for its journal.
	claimTime = 2 * time.Second
	// conflictDelay lets a hub that was cut off notice which of its sockets have closed.
	conflictDelay = 100 * time.Millisecond
)

// Knows implements hub.Peers.
func (n *Node) Knows(pageID string) bool {
	found, _ := n.directory.locate(pageID)
	return found != nil
}

// Notice implements hub.Peers.
func (n *Node) Notice(notice hub.Notice) { n.record(nil, notice) }

// Claim implements hub.Peers. A page with a new id waits for no other hub.
func (n *Node) Claim(claim hub.Claim) hub.ClaimResult {
	ctx, cancel := context.WithTimeout(n.ctx, claimTime)
	defer cancel()
	n.awaitDiscovery(ctx, func() bool { return n.Knows(claim.PageID) })
	if claim.Resume != nil && !n.Knows(claim.PageID) {
		n.catchUp(ctx)
	}
	for {
		at, changed := n.directory.locate(claim.PageID)
		switch {
		case at == nil, at.via == nil && !at.Moved:
			return hub.ClaimResult{}
		case at.Page.Origin != claim.Origin:
			return hub.ClaimResult{Taken: true}
		case at.lost.IsZero() && !at.Moved:
			answer, err := n.deliver(ctx, at, request{Claim: &claim})
			if err == nil || pages.CauseOf(err) == pages.Unknown {
				return answer.ClaimResult
			}
		}
		until := time.Now().Add(claimTime)
		if at.Moved {
			until = at.Page.Left.Add(claimTime)
		}
		if !at.lost.IsZero() || !await(ctx, changed, until) || ctx.Err() != nil {
			// Its hub cannot say. A new tab that asks for a connected page's id is a copy of that page.
			return hub.ClaimResult{Taken: at.connected() && claim.IsNewTab}
		}
	}
}

// record notes a page. Two hubs can give out one id at the same moment, or while apart: the older page keeps it.
func (n *Node) record(via *link, notice hub.Notice) {
	id := notice.Page.ID
	if !n.directory.put(via, notice) || !n.losesIDConflict(id) {
		return
	}
	if _, isKnown := n.conflicts.LoadOrStore(id, true); isKnown {
		return
	}
	time.AfterFunc(conflictDelay, func() {
		// The other hub may be dead, and its page the very one that is here now. Only a fresh answer counts.
		if _, other := n.directory.holders(id); other != nil {
			_, _ = other.via.ask(n.ctx, request{CatchUp: true})
		}
		n.conflicts.Delete(id)
		if n.losesIDConflict(id) {
			n.local.Evict(id)
		}
	})
}

func (n *Node) losesIDConflict(pageID string) bool {
	own, other := n.directory.holders(pageID)
	if own == nil || other == nil || other.via.ended() {
		return false
	}
	return cmp.Or(own.Page.Since.Compare(other.Page.Since), cmp.Compare(n.id, other.via.peer)) > 0
}
