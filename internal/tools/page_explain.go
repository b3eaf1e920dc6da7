package tools

import (
	"context"
	"errors"

	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/render"
)

// explain words an error. Where the page is not there, it lists those that are.
func (p page) explain(ctx context.Context, err error) string {
	failure, ok := errors.AsType[*pages.Error](err)
	if !ok {
		return err.Error()
	}
	if failure.Cause == pages.Unknown || failure.Cause == pages.Gone {
		return render.Failure(failure) + p.others(ctx)
	}
	return render.Failure(failure)
}

// others closes a reply about a page that is not there.
func (p page) others(ctx context.Context) string {
	if p.isOneOfMany {
		return ""
	}
	roster, err := p.Bridge.List(ctx)
	switch {
	case err != nil:
		return ""
	case roster.Partial != "":
		return "\n" + render.Partial(roster)
	case len(roster.Pages) == 0:
		return "\nNo page is connected; list_pages says how to connect one."
	}
	return "\nConnected:\n" + render.Pages(roster.Pages, nil, render.Budget/2)
}
