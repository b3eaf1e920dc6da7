package hub

import (
	"strings"
	"testing"
	"time"

	"example.com/web-bridge/internal/wire"
)

func TestAFloodIsPacedButNoBurstOrAnswer(t *testing.T) {
	longest, err := wire.Decode([]byte(`{"type":"console","text":"` + strings.Repeat("x", wire.MaxLineLength) + `"}`))
	if err != nil {
		t.Fatal(err)
	}
	timeToSend := func(p *tab, lines int) time.Duration {
		began := time.Now()
		for range lines {
			p.send(*longest)
		}
		return time.Since(began)
	}
	inBubble(t, DefaultLimits, func(t *testing.T, h *Hub) {
		p := join(t, h, wire.Hello{PageID: "a"})
		want(t, timeToSend(p, wire.KeptLines), 0)
		want(t, timeToSend(p, 3*wire.KeptLines).Round(time.Second), 4*time.Second) // 15.6 MiB, of which 8 at once

		done := call(h, "a")
		frame := <-p.fromHub
		timeToSend(p, wire.KeptLines)
		p.answer(frame, "1")
		want(t, <-done, outcome{value: "1"})
	})
}
