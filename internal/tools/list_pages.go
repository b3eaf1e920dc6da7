package tools

import (
	"context"
	"reflect"
	"slices"
	"strings"

	"example.com/web-bridge/client"
	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/render"
	"example.com/web-bridge/internal/wire"
)

var listPages = Tool{
	Name: "list_pages",
	Description: "List connected browser pages, or say how to connect one. Other tools need pageId only when there are several; " +
		"pageId * or id,id runs on many at once and shows how they differ.",
	ReadOnly: true,
	handler:  handler{args: reflect.TypeFor[struct{}](), run: runListPages},
}

// maxProbed is more pages than fit in a reply.
const maxProbed = 150

func runListPages(ctx context.Context, p page, _ any) (Reply, error) {
	roster, remarks, err := Census(ctx, p.Bridge)
	if err != nil {
		return Reply{}, err
	}
	return Reply{Text: describeRoster(p.About(ctx), roster, remarks)}, nil
}

// Census lists the pages, with remarks by id on those that are blocked or stale.
func Census(ctx context.Context, bridge pages.Bridge) (pages.Roster, map[string][]string, error) {
	// While the only page reloads, or has yet to find a new hub, "none is connected" would send the reader after a fault that is not there.
	roster, err := awaitRoster(ctx, bridge, func(roster pages.Roster) bool {
		return len(roster.Pages)+len(roster.Waiting) > 0 || !roster.Returning && !roster.Starting
	})
	if err != nil {
		return roster, nil, err
	}
	remarks := probe(ctx, Caller{Bridge: bridge}, roster.Pages[:min(len(roster.Pages), maxProbed)])
	// Probed pages have just brought their titles and addresses up to date.
	roster, err = bridge.List(ctx)
	return roster, remarks, err
}

// probe finds out what a page cannot report itself.
func probe(ctx context.Context, caller Caller, list []pages.Page) map[string][]string {
	found := each(list, maxProbed, func(listed pages.Page) (remarks []string) {
		if listed.Build == "" {
			return nil
		}
		_, err := askWith(ctx, page{Caller: caller, id: listed.ID}, wire.OpPing, struct{}{}, pages.Call{Timeout: probeTimeout, NoWait: true})
		if pages.CauseOf(err) == pages.Blocked {
			remarks = append(remarks, "blocked")
		} else if err != nil {
			remarks = append(remarks, "not answering")
		}
		if listed.Build != client.Build() {
			remarks = append(remarks, "stale script: reload it")
		}
		return remarks
	})
	byID := map[string][]string{}
	for i, remarks := range found {
		if remarks != nil {
			byID[list[i].ID] = remarks
		}
	}
	return byID
}

func describeRoster(about pages.About, roster pages.Roster, remarks map[string][]string) string {
	waiting, partial := render.Waiting(roster.Waiting, about.StatusPage), render.Partial(roster)
	parts := []string{render.Pages(roster.Pages, remarks, render.Budget-render.Length(partial+waiting+about.Notice)-100), partial, waiting, about.Notice}
	if len(roster.Pages) == 0 && partial != "" {
		parts[0] = "No page is within reach."
	} else if len(roster.Pages) == 0 {
		troubles := render.Troubles(about)
		parts[0] = render.NoPages(about.Tag, troubles == nil && waiting == "")
		parts = append(parts, troubles...)
		if len(roster.Departed) > 0 {
			parts = append(parts, "Gone, but get_console can still read them:\n"+render.Pages(roster.Departed, nil, render.Budget/2))
		}
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n")
}
