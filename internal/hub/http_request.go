package hub

import (
	"context"
	"crypto/subtle"

	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/wire"
)

// ServePageRequest implements pages.PageHTTPServer.
func (h *Hub) ServePageRequest(_ context.Context, pageRequest pages.PageHTTPRequest) (string, error) {
	_, pageID := pageRequest.Secret.Route()
	unknown := &pages.Error{Cause: pages.Unknown, PageID: pageID}
	var last *wire.Batch
	if pageRequest.Frame != nil {
		frame, err := wire.Decode(pageRequest.Frame)
		if err != nil {
			return "", &pages.Error{Cause: pages.Refused, Detail: err.Error()}
		}
		last = frame.Journal
	}

	h.mu.Lock()
	defer h.mu.Unlock()
	p, err := h.localPage(pageID)
	if err != nil {
		return "", err
	}
	if !sameSecret(pageRequest.Secret, p.conn.secret) && !sameSecret(pageRequest.Secret, p.previous) {
		return "", unknown
	}
	h.record(p, last)
	if pageRequest.Import == "" {
		return "", nil
	}
	f := p.conn.calls[pageRequest.Import]
	if f == nil || f.importable == "" || !sameSecret(pageRequest.Secret, p.conn.secret) {
		return "", unknown
	}
	module := f.importable
	f.importable = ""
	return module, nil
}

func sameSecret(given, known pages.Secret) bool {
	return known != "" && subtle.ConstantTimeCompare([]byte(given), []byte(known)) == 1
}
