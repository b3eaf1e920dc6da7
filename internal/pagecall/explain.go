package pagecall

import (
	"context"
	"errors"

	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/render"
)

// Explain words an error. Where the page is not there, it lists those that are.
func (p Page) Explain(ctx context.Context, err error) string {
	if errors.Is(err, context.DeadlineExceeded) {
		return render.OutOfTimeMidway
	}
	failure, ok := errors.AsType[*pages.Error](err)
	if !ok {
		return err.Error()
	}
	if failure.Cause == pages.Unknown || failure.Cause == pages.Gone {
		return render.Failure(failure) + p.OtherPages(ctx)
	}
	return render.Failure(failure)
}

// OtherPages lists the connected pages, to close a reply about one that is not there.
func (p Page) OtherPages(ctx context.Context) string {
	if p.OneOfMany {
		return ""
	}
	pageList, err := p.Bridge.List(ctx)
	if err != nil {
		return ""
	}
	return "\n" + render.OtherPages(pageList)
}
