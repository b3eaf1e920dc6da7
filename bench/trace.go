package main

import (
	"context"
	"encoding/json"
	"errors"

	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/chromedp/cdproto/cdp"
	cdpio "github.com/chromedp/cdproto/io"
	"github.com/chromedp/cdproto/tracing"
	"github.com/chromedp/chromedp"
	"golang.org/x/sys/unix"
)

var traceCategories = []string{"toplevel", "devtools.timeline", "disabled-by-default-devtools.timeline", "v8.execute", "disabled-by-default-v8.cpu_profiler"}

// span is an event of Chromium's trace format, in microseconds of the machine's monotonic clock.
type span struct {
	Name     string `json:"name"`
	Phase    string `json:"ph"`
	Start    int64  `json:"ts"`
	Duration int64  `json:"dur"`
	Process  int    `json:"pid"`
}

// noteCall keeps a timed call that has just ended for the trace.
func (s *session) noteCall(took time.Duration) {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_MONOTONIC, &now)
	s.timed = append(s.timed, span{Name: "timed call", Phase: "X", Start: (now.Nano() - took.Nanoseconds()) / 1000, Duration: took.Microseconds(), Process: os.Getpid()})
}

// traced measures a row while the browser records, and saves a file that Perfetto and DevTools open.
func (s *session) traced(r *row, folder string) (float64, error) {
	ctx, cancel := context.WithCancel(s.tab)
	defer cancel()
	completions := chromedp.Events(ctx, tracing.TracingComplete)
	options := tracing.StartParams{TransferMode: "ReturnAsStream", TraceConfig: &tracing.TraceConfig{IncludedCategories: traceCategories}}
	if _, err := chromedp.Call(s.tab, tracing.Start, options); err != nil {
		return 0, err
	}
	s.timed = nil
	value, measureErr := r.measure(s)
	if _, err := chromedp.Call(s.tab, tracing.End, cdp.Empty{}); err != nil || measureErr != nil {
		return 0, errors.Join(measureErr, err)
	}
	name := regexp.MustCompile(`\W+`).ReplaceAllString(s.name+" "+r.name, "-") + ".json"
	for complete, err := range completions {
		if err == nil {
			err = s.saveTrace(complete.Stream, filepath.Join(folder, name))
		}
		return value, err
	}
	return 0, ctx.Err()
}

func (s *session) saveTrace(stream cdpio.StreamHandle, file string) error {
	var data []byte
	for ended := false; !ended; {
		part, err := chromedp.Call(s.tab, cdpio.Read, cdpio.ReadParams{Handle: stream})
		if err != nil {
			return err
		}
		data, ended = append(data, part.Data...), part.EOF
	}
	var trace struct {
		Events []any `json:"traceEvents"`
	}
	if err := json.Unmarshal(data, &trace); err != nil {
		return err
	}
	for _, call := range s.timed {
		trace.Events = append(trace.Events, call)
	}
	data, _ = json.Marshal(trace)
	return os.WriteFile(file, data, 0o644)
}
