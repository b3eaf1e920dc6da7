package main

import (
	"runtime"
	"time"
)

const (
	// heapFloor is never touched, so it takes no memory, but it lets the heap grow by as much between collections.
	// Unlike a higher GOGC, its cost does not grow with the heap.
	heapFloor = 23 << 20
	// busyCycles in a row, each shorter than busyCycle, mean load. A cycle longer than idleCycle means that it is over.
	busyCycles = 20
	busyCycle  = 100 * time.Millisecond
	idleCycle  = time.Second
)

// collectorPace lays a floor under the heap while the collector runs all the time, as it does at thousands of calls
// a second. One editor's calls are quicker in a small heap, whose pages are all in use already.
type collectorPace struct {
	lastCycle time.Time
	busy      int
	floor     []byte
}

func (p *collectorPace) afterCycle() {
	took := time.Since(p.lastCycle)
	p.lastCycle = time.Now()
	switch {
	case took > idleCycle:
		p.busy, p.floor = 0, nil
	case took > busyCycle:
		p.busy = 0
	case p.floor == nil:
		if p.busy++; p.busy >= busyCycles {
			p.floor = make([]byte, heapFloor)
		}
	}
	runtime.AddCleanup(new([32]byte), (*collectorPace).afterCycle, p)
}
