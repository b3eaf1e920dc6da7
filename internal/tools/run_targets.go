package tools

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/web-bridge/internal/pagecall"
	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/render"
)

const (
	everyPage  = "*"
	maxPages   = 200
	rosterPoll = 10 * time.Millisecond
)

// targets returns the ids of the pages that a pageId argument means: one, a list, every page, or the only one.
func (t Tool) targets(ctx context.Context, caller Caller, pageID string) ([]string, error) {
	// No id holds any of these, and an editor may send the list as JSON.
	listed := strings.FieldsFunc(pageID, func(r rune) bool { return strings.ContainsRune(", \n[]\"", r) })
	wantsAll := slices.Contains(listed, everyPage)
	if len(listed) > maxPages {
		return nil, fmt.Errorf("pageId lists %d pages, and the limit is %d", len(listed), maxPages)
	}
	var ids []string
	if len(listed) > 0 && !wantsAll {
		for _, id := range listed {
			if !slices.Contains(ids, id) {
				ids = append(ids, id)
			}
		}
		return ids, nil
	}

	// A call must neither miss a page that is on its way back nor fall to its neighbour.
	roster, err := awaitRoster(ctx, caller.Bridge, func(roster pages.Roster) bool {
		awaitsFirstPage := roster.Starting && len(roster.Pages) == 0
		mayGrow := roster.Returning || roster.Gathering || awaitsFirstPage
		isAmbiguous := !wantsAll && len(roster.Pages) > 1
		return isAmbiguous || !mayGrow
	})
	switch {
	case err != nil:
		return nil, err
	case roster.Partial != "":
		return nil, errors.New("Nothing was run: name the page by its id in pageId, as there may be more than these.\n" +
			render.Roster(caller.About(ctx), roster, nil))
	case len(roster.Pages) == 0 && t.readsJournal && len(roster.Departed) == 1:
		return []string{roster.Departed[0].ID}, nil
	case len(roster.Pages) == 0:
		return nil, errors.New(render.Roster(caller.About(ctx), roster, nil))
	case len(roster.Pages) > 1 && !wantsAll:
		return nil, fmt.Errorf("%d pages are connected, so pageId is needed (an id, several with commas, or *):\n%s",
			len(roster.Pages), render.Pages(roster.Pages, nil, render.Budget-200))
	case len(roster.Pages) > maxPages:
		return nil, fmt.Errorf("%d pages are connected, and one call reaches at most %d: list their ids", len(roster.Pages), maxPages)
	}
	for _, page := range roster.Pages {
		ids = append(ids, page.ID)
	}
	return ids, nil
}

// awaitRoster lists the pages until the list will do, or for as long as a reload may take.
func awaitRoster(ctx context.Context, bridge pages.Bridge, willDo func(pages.Roster) bool) (pages.Roster, error) {
	for patience := time.Now().Add(pages.Grace); ; {
		roster, err := bridge.List(ctx)
		if err != nil || willDo(roster) || time.Now().After(patience) {
			return roster, err
		}
		if err := pagecall.Sleep(ctx, rosterPoll); err != nil {
			return roster, err
		}
	}
}
