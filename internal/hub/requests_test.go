package hub

import (
	"fmt"
	"math/rand/v2"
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

func TestFloodsOfRequestsStayWithinLimitsAndSpareTheFailure(t *testing.T) {
	limits := DefaultLimits
	limits.PageJournalBytes = 200_000
	inBubble(t, limits, func(t *testing.T, h *Hub) {
		random := rand.New(rand.NewPCG(3, 4))
		p := join(t, h, wire.Hello{PageID: "a", Document: "one"})
		p.request("one", wire.Request{Seq: 1, Kind: "fetch", Method: "POST", Status: 422, Sent: wire.Body{Text: "the cart"}})
		floods := []wire.Request{
			{Kind: "fetch", Method: "POST", Status: 200}, {Kind: "fetch", Method: "GET", Status: 500},
			{Kind: "script", Timed: true}, {Kind: "message", Message: 1},
		}
		for seq := 2; seq <= 3000; seq++ {
			r := floods[random.IntN(len(floods))]
			r.Seq, r.Received.Text = seq, strings.Repeat("é", random.IntN(1<<random.IntN(16)))
			p.request("one", r)
			p.log("one", wire.LogLine{Seq: seq, Text: r.Received.Text})

			j := &h.pages["a"].journal
			held := 0
			for _, r := range j.requests.kept {
				held += r.size()
			}
			if held != j.requests.bytes || len(j.requests.byKey) != len(j.requests.kept) ||
				held > j.bytes || j.bytes != h.journalBytes || j.bytes > limits.PageJournalBytes {
				t.Fatalf("request %d: %d bytes are held and %d counted, of the journal's %d", seq, held, j.requests.bytes, j.bytes)
			}
		}
		network, _ := h.Network(t.Context(), pages.NetworkQuery{PageID: "a", ID: 1})
		if len(network.Requests) != 1 || network.Requests[0].Sent.Text != "the cart" || network.Dropped == 0 {
			t.Errorf("the failure is gone, or nothing was dropped: %+v", network)
		}
	})
}
