package pagecall

import (
	"cmp"
	"context"

	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/render"
	"example.com/web-bridge/internal/wire"
)

// Journal returns the page's console up to now, and a closing remark if lines may be missing.
func (p Page) Journal(ctx context.Context) (journal pages.Journal, remark string, err error) {
	flushErr := p.flush(ctx)
	journal, err = p.Bridge.Journal(ctx, p.ID)
	return journal, render.JournalRemark(journal.Page, flushErr), cmp.Or(err, errIfPaused(journal.Page))
}

// Network is Journal for requests: one by its id, or with 0 all of them.
func (p Page) Network(ctx context.Context, id int, search string) (network pages.Network, remark string, err error) {
	flushErr := p.flush(ctx)
	network, err = p.Bridge.Network(ctx, pages.NetworkQuery{PageID: p.ID, ID: id, Search: search})
	return network, render.JournalRemark(network.Page, flushErr), cmp.Or(err, errIfPaused(network.Page))
}

// History is Journal for what was done in the page. The state is blank if the page does not answer.
func (p Page) History(ctx context.Context) (history pages.History, state wire.HistoryState, remark string, err error) {
	flushErr := p.flush(ctx)
	if flushErr == nil {
		state, flushErr = Ask(ctx, p, wire.OpHistory, struct{}{})
	}
	history, err = p.Bridge.History(ctx, p.ID)
	if pages.CauseOf(flushErr) == pages.Unsupported {
		err = flushErr
	}
	return history, state, render.JournalRemark(history.Page, flushErr), cmp.Or(err, errIfPaused(history.Page))
}

// errIfPaused guards what the hub holds of a page, which it could read without asking the page.
func errIfPaused(page pages.Page) error {
	if page.Paused {
		return &pages.Error{Cause: pages.Paused, PageID: page.ID}
	}
	return nil
}

// flush has the page send what it has recorded.
func (p Page) flush(ctx context.Context) error {
	call := pages.Call{Timeout: ProbeTimeout}
	_, err := AskWith(ctx, p, wire.OpPing, struct{}{}, call)
	if pages.CauseOf(err) == pages.Lost {
		// If it was the hub that ended, the next one has no journal until the page has joined it.
		_, err = AskWith(ctx, p, wire.OpPing, struct{}{}, call)
	}
	return err
}
