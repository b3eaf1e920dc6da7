package main

import (
	"context"
	"errors"
	"slices"
	"time"

	"example.com/web-bridge/internal/rig"
)

const (
	soakSamples = 100
	// drift is by how much memory may grow and still count as flat.
	drift = 1.1
	// spareGoroutines allows for pings that are under way.
	spareGoroutines = 20

	resident = "process_resident_memory_bytes"
	// heapGoal follows the live heap, and not the garbage of the moment.
	heapGoal   = "go_memstats_next_gc_bytes"
	goroutines = "go_goroutines"
	cpu        = "process_cpu_seconds_total"
)

// soak runs steady traffic on one hub, while some pages lose their socket and resume.
func soak(ctx context.Context, length time.Duration, r *report) error {
	w := newTestbed(ctx)
	defer w.close(r)
	hub, err := w.addHub()
	if err != nil {
		return err
	}
	empty, emptyErr := metricsOf(hub, token)
	pagesErr := w.addPages(*pageCount)
	before, err := metricsOf(hub, token)
	if err := errors.Join(emptyErr, pagesErr, err); err != nil {
		return err
	}

	var samples []map[string]float64
	calls, err := w.withCallers(ctx, func(ctx context.Context) error {
		go w.injectFaults(ctx, 50*time.Millisecond, dropBeforeRunning, dropAfterRunning)
		for start := time.Now(); len(samples) < soakSamples; {
			if !pause(ctx, time.Until(start.Add(length*time.Duration(len(samples)+1)/soakSamples))) {
				return ctx.Err()
			}
			sample, err := metricsOf(hub, token)
			if err != nil {
				return err
			}
			samples = append(samples, sample)
		}
		return nil
	})
	if err != nil {
		return err
	}
	// A dropped socket takes with it the answers to a page's other calls, but for the last.
	lostWithSockets := calls.said[unknown] <= int(w.callLog.injectedFaults.Load())/10
	r.check("Calls are answered", calls.said[answered]+calls.said[unknown] == calls.calls && lostWithSockets,
		"%d pages, %d dropped sockets; %s", len(w.pages), w.callLog.injectedFaults.Load(), calls)
	w.callLog.audit(r)

	for _, memory := range []struct{ name, metric string }{{"Resident memory", resident}, {"The heap", heapGoal}} {
		early, late := medianMiB(samples[soakSamples/5:soakSamples*2/5], memory.metric), medianMiB(samples[soakSamples*4/5:], memory.metric)
		r.check(memory.name+" ends flat", early > 0 && late <= early*drift, "%.0f MiB in the second fifth, %.0f in the last", early, late)
	}
	var after map[string]float64
	flat := rig.Until(func() bool {
		after, err = metricsOf(hub, token)
		return err == nil && after[goroutines] <= before[goroutines]+spareGoroutines && after["web_bridge_calls_in_flight"] == 0
	})
	r.check("Goroutines end flat", flat, "%.0f before, %.0f after", before[goroutines], after[goroutines])
	r.note("Time of a call", "median %s, p99 %s; %.0f µs of the hub's CPU", calls.median, calls.p99, (after[cpu]-before[cpu])*1e6/float64(calls.calls))
	perPage := func(metrics map[string]float64, name string) float64 {
		return (metrics[name] - empty[name]) / float64(len(w.pages))
	}
	r.note("Cost of a page", "%.0f µs of CPU to join; %.1f KiB resident when idle, %.1f under load",
		perPage(before, cpu)*1e6, perPage(before, resident)/1024, perPage(samples[soakSamples-1], resident)/1024)
	return err
}

func medianMiB(samples []map[string]float64, metric string) float64 {
	var values []float64
	for _, sample := range samples {
		values = append(values, sample[metric])
	}
	slices.Sort(values)
	return values[len(values)/2] / (1 << 20)
}
