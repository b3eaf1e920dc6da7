package cluster

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strconv"
	"testing"

	"example.com/web-bridge/internal/hub"
	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/wire"
)

func wantSame[T any](t *testing.T, got, want []T) {
	t.Helper()
	for i := range min(len(got), len(want)) {
		if !reflect.DeepEqual(got[i], want[i]) {
			t.Fatalf("entry %d is %+v, want %+v", i, got[i], want[i])
		}
	}
	if len(got) != len(want) {
		t.Fatalf("got %d entries, want %d", len(got), len(want))
	}
}

func TestAPageThatMovesRecordsWhatOneThatStaysDoes(t *testing.T) {
	t.Parallel()
	nodes, single := startNodes(t, startNATS(t, ""), 3), hub.New("s", hub.DefaultLimits)
	random := rand.New(rand.NewPCG(7, 2))
	anyNode := func() *Node { return nodes[random.IntN(len(nodes))] }
	var moving, staying *tab
	reload := func(old *tab, h *hub.Hub, document string) *tab {
		hello := wire.Hello{PageID: "p", Document: document}
		if old != nil {
			hello.Resume = &wire.Resume{Secret: old.secret}
			if random.IntN(2) == 0 { // The new socket may be ahead of the old one's end.
				old.close()
			}
		}
		return visit(t, h, site, hello)
	}
	var cursor int64
	for load := range 24 {
		document := strconv.Itoa(load)
		before := moving
		moving, staying = reload(moving, anyNode().local, document), reload(staying, single, document)
		batch := wire.Batch{Document: document, URL: site + "/" + document}
		for seq := range 1 + random.IntN(120) {
			batch.Lines = append(batch.Lines, wire.LogLine{Seq: seq + 1, Level: []string{"log", "error"}[random.IntN(2)], Text: fmt.Sprint(random.IntN(3))})
			batch.Requests = append(batch.Requests, wire.Request{Seq: seq/3 + 1, Message: seq % 3, Revision: 1, URL: "/" + document})
		}
		frame, _ := json.Marshal(wire.PageFrame{Type: wire.TypeJournal, Journal: &batch})
		secret := moving.secret
		if before != nil && random.IntN(2) == 0 { // as a last beacon has
			secret = before.secret
		}
		_, err := anyNode().ServePageRequest(t.Context(), pages.PageHTTPRequest{Secret: pages.Secret(secret), Frame: frame})
		check(t, err)
		_, err = single.ServePageRequest(t.Context(), pages.PageHTTPRequest{Secret: pages.Secret(staying.secret), Frame: frame})
		check(t, err)

		got, err := anyNode().Journal(t.Context(), "p")
		check(t, err)
		want, _ := single.Journal(t.Context(), "p")
		for i, line := range got.Lines {
			if isNew := line.Load.Number == load+1; isNew != (line.Cursor > cursor) {
				t.Fatalf("after the cursor %d, load %d has the line %+v", cursor, load+1, line)
			}
			if line.Load.Heard.IsZero() {
				t.Fatalf("load %d lost its time in the move", line.Load.Number)
			}
			// These two come from each hub's own clock.
			got.Lines[i].Cursor, got.Lines[i].Load.Heard = want.Lines[i].Cursor, want.Lines[i].Load.Heard
		}
		cursor = got.Cursor
		traffic, err := anyNode().Network(t.Context(), pages.NetworkQuery{PageID: "p"})
		check(t, err)
		wanted, _ := single.Network(t.Context(), pages.NetworkQuery{PageID: "p"})
		for i := range traffic.Requests {
			traffic.Requests[i].Cursor, traffic.Requests[i].Load.Heard = wanted.Requests[i].Cursor, wanted.Requests[i].Load.Heard
		}
		wantSame(t, got.Lines, want.Lines)
		wantSame(t, traffic.Requests, wanted.Requests)
		wantSame(t, []int{got.Loads, traffic.Dropped}, []int{want.Loads, wanted.Dropped})
	}
	var bytes int
	for _, n := range nodes {
		bytes += n.local.Usage().JournalBytes
		if pageList := n.list(t.Context()); len(pageList.Pages) != 1 || len(pageList.Departed) != 0 {
			t.Errorf("the list is %+v", pageList)
		}
	}
	if bytes != single.Usage().JournalBytes {
		t.Errorf("the hubs count %d bytes, and one alone %d", bytes, single.Usage().JournalBytes)
	}
}

func TestACallAcrossAMoveRunsAtMostOnce(t *testing.T) {
	t.Parallel()
	nodes := startNodes(t, startNATS(t, ""), 3)
	for i, caller := range nodes {
		// move sends a call to a page on the first hub, which returns on the second with the given word on it.
		move := func(id string, word func(reqID string) wire.Resume) (*tab, func() (string, error)) {
			old := openOn(t, nodes[0], id+strconv.Itoa(i), nodes...)
			finish := startCall(t.Context(), caller, old.id, "first")
			resume := word((<-old.out).ReqID)
			resume.Secret = old.secret
			old.close()
			return visit(t, nodes[1].local, site, wire.Hello{PageID: old.id, Resume: &resume}), finish
		}
		p, finish := move("unstarted", func(string) wire.Resume { return wire.Resume{} })
		p.echo(p.take())
		if answer, err := finish(); answer != "first" {
			t.Fatalf("got %q, %v", answer, err)
		}

		p, finish = move("started", func(reqID string) wire.Resume {
			taken, _ := strconv.ParseInt(reqID, 10, 64)
			return wire.Resume{Taken: taken}
		})
		_, err := finish()
		wantCause(t, err, pages.Lost)
		wantEcho(t, caller, p, "second")

		p, finish = move("answered", func(reqID string) wire.Resume {
			return wire.Resume{Taken: 1 << 40, Answer: &wire.Answer{ReqID: reqID, OK: true, Value: []byte(`"carried"`)}}
		})
		if answer, err := finish(); answer != "carried" {
			t.Fatalf("got %q, %v", answer, err)
		}
		wantEcho(t, caller, p, "second")
	}
}

func TestNoPageTakesAnothersID(t *testing.T) {
	t.Parallel()
	nodes := startNodes(t, startNATS(t, ""), 2)
	original := openOn(t, nodes[0], "p", nodes...)
	for name, p := range map[string]*tab{
		"a copy":         visit(t, nodes[1].local, site, wire.Hello{PageID: "p"}),
		"a wrong secret": visit(t, nodes[1].local, site, wire.Hello{PageID: "p", Resume: &wire.Resume{Secret: "s.p.x"}}),
		"another origin": visit(t, nodes[1].local, "https://other.test", wire.Hello{PageID: "p", Resume: &wire.Resume{Secret: original.secret}}),
	} {
		if p.id == "p" {
			t.Fatalf("%s got the id", name)
		}
		wantEcho(t, nodes[0], p, name)
	}
	wantEcho(t, nodes[1], original, "still here")
	original.close()
	if p := visit(t, nodes[1].local, "https://other.test", wire.Hello{PageID: "p"}); p.id == "p" {
		t.Error("another origin got the id of a page that left")
	}
}

func TestAStoppingHubsPagesAreFollowed(t *testing.T) {
	t.Parallel()
	nodes := startNodes(t, startNATS(t, ""), 2)
	old := openOn(t, nodes[0], "p", nodes...)
	old.in <- &wire.PageFrame{Type: wire.TypeJournal, Journal: &wire.Batch{Lines: []wire.LogLine{{Seq: 1, Level: "log", Text: "before"}}}}
	wantEcho(t, nodes[1], old, "before")
	nodes[0].local.Close(t.Context(), "stopping")
	go nodes[0].Close(t.Context())
	finish := startCall(t.Context(), nodes[1], "p", "after")
	p := visit(t, nodes[1].local, site, wire.Hello{PageID: "p", Resume: &wire.Resume{Secret: old.secret}})
	p.echo(p.take())
	_, err := finish()
	check(t, err)
	<-nodes[0].stopped
	awaitWhole(t, nodes[1])
	if journal, err := nodes[1].Journal(t.Context(), "p"); len(journal.Lines) != 1 {
		t.Errorf("got %+v, %v", journal, err)
	}
}
