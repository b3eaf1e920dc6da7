package server

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"sync"
	"time"

	"example.com/web-bridge/internal/access"
	"example.com/web-bridge/internal/pages"
)

const (
	maxTroubles    = 64
	troubleKeptFor = 15 * time.Minute
	// socketDue is how soon after its script a page's socket is expected.
	socketDue = time.Second
)

// troubles remembers failed attempts to connect, so that "not connected" can come with a reason.
type troubles struct {
	mu   sync.Mutex
	seen map[spaceTrouble]time.Time
}

type spaceTrouble struct {
	kind   pages.TroubleKind
	origin string
	// space is empty for a request that showed no key.
	space string
}

// originOf returns the origin of the page behind a request. A classic script's request has only a referrer.
func originOf(r *http.Request) string {
	origin := r.Header.Get("Origin")
	if referrer, err := url.Parse(r.Referer()); origin == "" && err == nil && referrer.Host != "" {
		origin = referrer.Scheme + "://" + referrer.Host
	}
	return access.PageOrigin(origin)
}

func (t *troubles) note(kind pages.TroubleKind, r *http.Request, space string) {
	trouble := spaceTrouble{kind: kind, origin: originOf(r), space: space}
	if kind == pages.NoSocket && trouble.origin == "" {
		return // No page: someone is looking at the script.
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.seen == nil || len(t.seen) >= maxTroubles {
		t.seen = map[spaceTrouble]time.Time{}
	}
	t.seen[trouble] = time.Now()
}

// resolve forgets troubles that a request shows to be over.
func (t *troubles) resolve(r *http.Request, space string, kinds ...pages.TroubleKind) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.seen) == 0 {
		return
	}
	origin := originOf(r)
	for _, kind := range kinds {
		delete(t.seen, spaceTrouble{kind: kind, origin: origin, space: space})
		delete(t.seen, spaceTrouble{kind: kind, origin: origin})
	}
}

// list returns a space's troubles and, if asked, those of no space.
func (t *troubles) list(space string, unclaimedToo bool) []pages.Trouble {
	t.mu.Lock()
	defer t.mu.Unlock()
	var list []pages.Trouble
	for trouble, at := range t.seen {
		age := time.Since(at)
		if (trouble.space == space || unclaimedToo && trouble.space == "") &&
			age < troubleKeptFor && (trouble.kind != pages.NoSocket || age > socketDue) {
			list = append(list, pages.Trouble{Kind: trouble.kind, Origin: trouble.origin})
		}
	}
	slices.SortFunc(list, func(a, b pages.Trouble) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Origin, b.Origin))
	})
	return list
}
