package cdp

import (
	"context"

	"example.com/web-bridge/internal/wire"
)

func (t *tab) Capture(ctx context.Context, area wire.CaptureArea) ([]byte, error) {
	// Chromium has one set of device metrics for a capture, and gives it back afterwards.
	t.metricsMu.Lock()
	defer t.metricsMu.Unlock()
	var captured struct{ Data []byte }
	rect := area.Rect
	err := t.call(ctx, command{"Page.captureScreenshot", object{
		"clip":                  object{"x": rect.X, "y": rect.Y, "width": rect.Width, "height": rect.Height, "scale": area.Scale / area.Density},
		"captureBeyondViewport": !area.InView,
		"optimizeForSpeed":      true,
	}, &captured})
	return captured.Data, err
}
