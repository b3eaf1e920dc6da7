package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"syscall"
	"time"

	"example.com/web-bridge/internal/rig"
)

const (
	hubCount = 3
	// outage is how long a hub or NATS stays down.
	outage = time.Second
)

// faults runs the traffic on several hubs while their parts fail, one kind at a time.
func faults(ctx context.Context, length time.Duration, r *report) error {
	nats, err := rig.StartNATS("")
	if err != nil {
		return err
	}
	defer func() { nats.Kill() }()
	w := newTestbed(ctx)
	defer w.close(r)
	for range hubCount {
		if _, err := w.addHub("--nats", nats.URL); err != nil {
			return err
		}
	}
	if err := w.addPages(*pageCount); err != nil {
		return err
	}

	share := length / 5
	var stops int
	stopHub := func(ctx context.Context, signal syscall.Signal, rest time.Duration) error {
		hub := w.hubs[stops%hubCount]
		stops++
		pause(ctx, rest/3)
		if err := hub.Cmd.Process.Signal(signal); err != nil {
			return err
		}
		if !rig.Until(func() bool { return !hub.Running() }) || signal == syscall.SIGTERM && !hub.Cmd.ProcessState.Success() {
			return fmt.Errorf("the hub did not stop well (%s): %s", hub.Cmd.ProcessState, &hub.Log)
		}
		pause(ctx, outage)
		defer pause(ctx, rest*2/3)
		return hub.Restart()
	}
	eachHub := func(signal syscall.Signal) func(context.Context) error {
		return func(ctx context.Context) (err error) {
			for i := 0; i < hubCount && err == nil; i++ {
				err = stopHub(ctx, signal, share/hubCount)
			}
			return err
		}
	}
	for _, phase := range []struct {
		name, promise string
		fault         func(context.Context) error
		holds         func(tally) bool
	}{
		{"No fault", "every call is answered", func(ctx context.Context) error { pause(ctx, share); return nil }, tally.allAnswered},
		{"Sockets drop and stall, scripts block", "the faults meet calls", func(ctx context.Context) error {
			ctx, stop := context.WithTimeout(ctx, share)
			defer stop()
			w.injectFaults(ctx, 200*time.Millisecond, dropBeforeRunning, blockScript, dropAfterRunning, stallBeforeRunning, stallAfterRunning)
			return nil
		}, func(t tally) bool { return t.said[notRun] > 0 && t.said[unknown] > 0 }},
		{"Each hub is killed", "the faults meet calls", eachHub(syscall.SIGKILL), func(t tally) bool { return t.said[cutOff] > 0 }},
		{"NATS is killed", "the faults meet calls", func(ctx context.Context) error {
			pause(ctx, share/3)
			nats.Kill()
			pause(ctx, outage)
			defer pause(ctx, share*2/3)
			restarted, err := rig.StartNATS(nats.Port)
			nats = cmp.Or(restarted, nats)
			return err
		}, func(t tally) bool { return !t.allAnswered() || t.longest >= outage }},
		{"Each hub restarts on SIGTERM", "every call that ran is answered", eachHub(syscall.SIGTERM), func(t tally) bool { return t.wasted == 0 }},
	} {
		calls, err := w.withCallers(ctx, phase.fault)
		if err := errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		r.check(phase.name+": "+phase.promise, phase.holds(calls), "%s; %d ran unanswered; p99 %s", calls, calls.wasted, calls.p99)
		healed := w.awaitPages()
		everyPage := w.callEveryPage()
		r.check("Then every page answers", healed && everyPage.said[answered] == len(w.pages), "%s", everyPage)
	}
	pause(ctx, stallTime) // A call that was given up may yet run.
	w.callLog.audit(r)
	return nil
}

// awaitPages reports whether every page comes to be on one hub.
func (w *testbed) awaitPages() bool {
	return rig.Until(func() bool {
		var connected float64
		for _, hub := range w.hubs {
			metrics, _ := metricsOf(hub, token)
			connected += metrics["web_bridge_pages"]
		}
		return int(connected) == len(w.pages)
	})
}
