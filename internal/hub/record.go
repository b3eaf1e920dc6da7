package hub

import (
	"context"

	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/wire"
)

// Journal implements pages.Bridge.
func (h *Hub) Journal(_ context.Context, pageID string) (pages.Journal, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.forgetDeparted()
	p, err := h.held(pageID)
	if err != nil {
		return pages.Journal{}, err
	}
	current := p.journal.loadOf(p.conn.visitor.Hello.Document, p.URL)
	return pages.Journal{Page: p.Page, Lines: p.journal.read(), Loads: current.Number, Cursor: p.journal.cursor}, nil
}

// Network implements pages.Bridge.
func (h *Hub) Network(_ context.Context, query pages.NetworkQuery) (pages.Network, error) {
	h.mu.Lock()
	h.forgetDeparted()
	p, err := h.held(query.PageID)
	if err != nil {
		h.mu.Unlock()
		return pages.Network{}, err
	}
	current, log := p.journal.loadOf(p.conn.visitor.Hello.Document, p.URL), &p.journal.requests
	network := pages.Network{Page: p.Page, LastID: log.lastID, Loads: current.Number, Cursor: p.journal.cursor}
	all, made := log.copies(), log.made
	h.mu.Unlock()

	var kept int
	network.Requests, network.Messages, kept = choose(all, query)
	network.Dropped = max(made-kept, 0)
	return network, nil
}

// record adds a batch to a page's journal, within the page's limit and the hub's.
func (h *Hub) record(p *page, batch *wire.Batch) {
	if batch == nil {
		return
	}
	h.journalBytes -= p.journal.bytes
	from := p.journal.loadOf(batch.Document, batch.URL)
	for _, logged := range batch.Lines {
		p.journal.add(from, logged)
	}
	for _, sent := range batch.Requests {
		p.journal.addRequest(from, sent)
	}
	p.journal.shrinkTo(h.limits.PageJournalBytes)
	h.journalBytes += p.journal.bytes
	if h.journalBytes > h.limits.JournalBytes {
		h.reclaim()
	}
}

// reclaim frees a quarter of the journals' space at once, so that its cost is spread over many lines.
// Pages that left long ago lose theirs first, then the largest journals lose their oldest lines.
func (h *Hub) reclaim() {
	allowance := h.limits.JournalBytes / 4
	for e := h.departed.Back(); e != nil; {
		p := e.Value.(*page)
		e = e.Prev()
		if allowance -= p.journal.bytes; allowance < 0 {
			h.forget(p)
		}
	}
	for most := h.limits.PageJournalBytes; h.journalBytes > h.limits.JournalBytes*3/4; most = most * 3 / 4 {
		for _, p := range h.pages {
			h.journalBytes -= p.journal.bytes
			p.journal.shrinkTo(most)
			h.journalBytes += p.journal.bytes
		}
	}
}
