package main

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// verdict is what a caller was told.
type verdict uint8

const (
	answered verdict = iota
	notRun
	unknown
	cutOff // The connection ended with no reply.
	hung
	crossed // It got another call's answer.
	unexplained
	verdicts
)

// callLog compares what each caller was told with what the pages did.
type callLog struct {
	injectedFaults, renamed atomic.Int64

	mu    sync.Mutex
	calls []entry
	// examples are the latest reply with each verdict.
	examples [verdicts]string
}

type entry struct {
	took time.Duration
	said verdict
	runs uint8
}

func (l *callLog) size() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.calls)
}

// open returns the number of a new call.
func (l *callLog) open() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.calls = append(l.calls, entry{})
	return len(l.calls) - 1
}

func (l *callLog) ran(number int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.calls[number].runs++
}

func (l *callLog) settle(number int, said verdict, took time.Duration, reply string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.calls[number].said, l.calls[number].took, l.examples[said] = said, took, reply
}

// tally sums up some calls.
type tally struct {
	calls int
	said  [verdicts]int
	// twice counts those that ran more than once; denied, those that ran and were reported as not run;
	// wasted, those that ran and were not answered.
	twice, denied, wasted int
	median, p99, longest  time.Duration
	elapsed               time.Duration
}

// tally sums up the calls from a number on, which must all have been settled.
func (l *callLog) tally(first int, elapsed time.Duration) tally {
	l.mu.Lock()
	defer l.mu.Unlock()
	t := tally{calls: len(l.calls) - first, elapsed: elapsed}
	var times []time.Duration
	for _, call := range l.calls[first:] {
		times = append(times, call.took.Round(10*time.Microsecond))
		t.said[call.said]++
		if call.runs > 1 {
			t.twice++
		}
		if call.runs > 0 && call.said == notRun {
			t.denied++
		}
		if call.runs > 0 && call.said != answered {
			t.wasted++
		}
	}
	if slices.Sort(times); len(times) > 0 {
		t.median, t.p99, t.longest = times[len(times)/2], times[len(times)*99/100], times[len(times)-1]
	}
	return t
}

func (t tally) allAnswered() bool { return t.calls > 0 && t.said[answered] == t.calls }

func (t tally) String() string {
	text := fmt.Sprintf("%d calls, %.0f a second: %d answered", t.calls, float64(t.calls)/t.elapsed.Seconds(), t.said[answered])
	for said, name := range []string{notRun: "not run", unknown: "outcome unknown", cutOff: "cut off", hung: "hung", crossed: "crossed", unexplained: "unexplained"} {
		if name != "" && t.said[said] > 0 {
			text += fmt.Sprintf(", %d %s", t.said[said], name)
		}
	}
	return text
}

// audit checks what must hold of every call, whatever happened to it.
func (l *callLog) audit(r *report) {
	all := l.tally(0, 0)
	r.check("No call ran twice", all.twice == 0, "%d of %d", all.twice, all.calls)
	r.check("No call got another's answer", all.said[crossed] == 0, "%d %s", all.said[crossed], l.examples[crossed])
	r.check("No call reported as not run ran", all.denied == 0, "%d of %d", all.denied, all.said[notRun])
	r.check(fmt.Sprintf("No call took over %s", deadline), all.said[hung] == 0, "%d; the longest took %s", all.said[hung], all.longest)
	r.check("Every failure says whether it ran", all.said[unexplained] == 0, "%d do not %s", all.said[unexplained], l.examples[unexplained])
	r.check("Pages keep their ids", l.renamed.Load() == 0, "%d changed", l.renamed.Load())
}
