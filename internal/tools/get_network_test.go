package tools

import (
	"testing"

	"example.com/web-bridge/internal/render"
)

func TestPagesDifferInTheirAddressesAndNotInTheirTimes(t *testing.T) {
	compare := func(a, b string) string {
		return render.Many([]render.Answer{{PageID: "a", Text: a}, {PageID: "b", Text: b}}, networkVolatile, render.Budget)
	}
	wantText(t, compare("#1 GET /a 200 3ms\n  +1ms ← hi\n(next: since=5)", "#2 GET /a 200 9ms\n  +12s ← hi\n(next: since=7)"), "The same")
	wantText(t, compare("#1 GET /a?since=1 200", "#1 GET /a?since=2 200"), "2 different")
	wantText(t, compare("#1 GET /a?wait=30s 200", "#1 GET /a?wait=60s 200"), "2 different")
}
