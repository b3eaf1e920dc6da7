package tools

import (
	"cmp"
	"context"

	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/wire"
)

// journal returns all that the page has recorded up to now, and a closing remark if it may not be all.
func (p page) journal(ctx context.Context) (journal pages.Journal, remark string, err error) {
	remarkOn := p.flush(ctx)
	journal, err = p.Bridge.Journal(ctx, p.id)
	return journal, remarkOn(journal.Page), cmp.Or(err, unlessPaused(journal.Page))
}

// unlessPaused guards what the hub holds of a page, which it could read without asking the page.
func unlessPaused(read pages.Page) error {
	if read.Paused {
		return &pages.Error{Cause: pages.Paused, PageID: read.ID}
	}
	return nil
}

// flush has the page send what it has recorded. The function that it returns words the closing remark.
func (p page) flush(ctx context.Context) func(pages.Page) string {
	call := pages.Call{Timeout: probeTimeout}
	_, unflushed := askWith(ctx, p, wire.OpPing, struct{}{}, call)
	if pages.CauseOf(unflushed) == pages.Lost {
		// If it was the hub that ended, the next one has no journal until the page has joined it.
		_, unflushed = askWith(ctx, p, wire.OpPing, struct{}{}, call)
	}
	return func(read pages.Page) string {
		switch cause := pages.CauseOf(unflushed); {
		case !read.Left.IsZero():
			return "\n(The page has left.)"
		case unflushed == nil || cause == pages.Unsupported:
			return ""
		case cause == pages.Blocked:
			return "\n(The page is blocked, so its latest entries may be missing.)"
		}
		return "\n(The page did not answer just now, so its latest entries may be missing.)"
	}
}
