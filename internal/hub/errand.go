package hub

import (
	"context"
	"crypto/subtle"

	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/wire"
)

// Errand implements pages.Errands.
func (h *Hub) Errand(_ context.Context, errand pages.Errand) (string, error) {
	_, pageID := errand.Secret.Route()
	unknown := &pages.Error{Cause: pages.Unknown, PageID: pageID}
	var last *wire.Batch
	if errand.Frame != nil {
		frame, err := wire.Decode(errand.Frame)
		if err != nil {
			return "", &pages.Error{Cause: pages.Refused, Detail: err.Error()}
		}
		last = frame.Journal
	}

	h.mu.Lock()
	defer h.mu.Unlock()
	p, err := h.held(pageID)
	if err != nil {
		return "", err
	}
	if !same(errand.Secret, p.conn.secret) && !same(errand.Secret, p.previous) {
		return "", unknown
	}
	h.record(p, last)
	if errand.Import == "" {
		return "", nil
	}
	f := p.conn.calls[errand.Import]
	if f == nil || f.importable == "" || !same(errand.Secret, p.conn.secret) {
		return "", unknown
	}
	module := f.importable
	f.importable = ""
	return module, nil
}

func same(given, known pages.Secret) bool {
	return known != "" && subtle.ConstantTimeCompare([]byte(given), []byte(known)) == 1
}
