package cluster

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"example.com/web-bridge/internal/hub"
	"example.com/web-bridge/internal/pages"
)

func TestAListingFollowsEveryChange(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	d := directory{entries: map[string][]*entry{}, changed: make(chan struct{})}
	connected := map[string]pages.Page{}
	for step := range 2000 {
		notice := hub.Notice{Page: pages.Page{ID: fmt.Sprint(random.IntN(40)), Title: fmt.Sprint(step), Since: time.Unix(random.Int64N(10), 0)}}
		delete(connected, notice.Page.ID)
		switch random.IntN(4) {
		case 0:
			notice.Forgotten = true
		case 1:
			notice.Page.Left = time.Now()
		default:
			connected[notice.Page.ID] = notice.Page
		}
		if d.put(nil, notice); random.IntN(5) == 0 {
			wantSame(t, d.list().Pages, slices.SortedFunc(maps.Values(connected), func(a, b pages.Page) int {
				return cmp.Or(a.Since.Compare(b.Since), cmp.Compare(a.ID, b.ID))
			}))
		}
	}
}
