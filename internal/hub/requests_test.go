package hub

import (
	"fmt"
	"strings"
	"testing"

	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/wire"
)

func (p *tab) request(document string, requests ...wire.Request) {
	p.send(wire.PageFrame{Type: wire.TypeJournal, Journal: &wire.Batch{Document: document, Requests: requests}})
}

func TestRequestsKeepTheirIDsAndTheirLatestState(t *testing.T) {
	inBubble(t, DefaultLimits, func(t *testing.T, h *Hub) {
		p := join(t, h, wire.Hello{PageID: "a", Document: "one"})
		pending := wire.Request{Seq: 1, Revision: 1, Open: true}
		p.request("one", pending)
		p.request("two", wire.Request{Seq: 1, Revision: 1, Status: 404})
		p.request("one", wire.Request{Seq: 1, Revision: 2, Status: 200}, pending, wire.Request{Seq: 1, Message: 7, Revision: 3})

		network, _ := h.Network(t.Context(), pages.NetworkQuery{PageID: "a"})
		var got []string
		for _, r := range network.Requests {
			got = append(got, fmt.Sprint(r.ID, r.Load.Number, r.Status, r.Messages))
		}
		if got, want := strings.Join(got, ", "), "1 1 200 7, 2 2 404 0"; got != want || network.Dropped != 0 {
			t.Errorf("id, load, status and messages are %q, not %q; %d dropped", got, want, network.Dropped)
		}
	})
}
