// Command bench times web-bridge beside its peers and prints a Markdown table. See docs/performance.md.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"time"
)

var (
	rowPattern       = flag.String("rows", "", "run the rows whose name matches this regular expression")
	contenderPattern = flag.String("contenders", "", "run the contenders whose name matches this regular expression")
	repeats          = flag.Int("repeats", 21, "samples for each median")
	duration         = flag.Duration("duration", 3*time.Second, "length of a load run; a slow cell also stops after it, given three samples")
	traceFolder      = flag.String("trace", "", "save a browser trace of each cell in this folder, which slows the cells")
)

func main() {
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context) error {
	chosenRows, rowsErr := choose(rows, *rowPattern, func(r *row) string { return r.name })
	chosen, contendersErr := choose(contenders, *contenderPattern, func(c *contender) string { return c.name })
	if err := errors.Join(rowsErr, contendersErr); err != nil {
		return err
	}
	if *repeats < 1 {
		return errors.New("-repeats must be at least 1")
	}
	if err := installPeers(); err != nil {
		return err
	}

	results := table{}
	for _, c := range chosen {
		s := &session{contender: c, ctx: ctx}
		for _, r := range chosenRows {
			if ctx.Err() != nil || r.applies != nil && !r.applies(c) {
				continue
			}
			value, err := s.run(r)
			results[position{r, c}] = cell{value, err}
			fmt.Fprintf(os.Stderr, "%s: %s: %s\n", c.name, r.name, cell{value, err}.format(r.unit))
		}
		s.close()
	}
	return errors.Join(results.print(os.Stdout, chosenRows, chosen), ctx.Err())
}

func (s *session) run(r *row) (float64, error) {
	if err := errors.Join(s.start(), awaitQuiet()); err != nil {
		return 0, err
	}
	if *traceFolder != "" {
		return s.traced(r, *traceFolder)
	}
	return r.measure(s)
}

func choose[T any](all []T, pattern string, name func(T) string) ([]T, error) {
	re, err := regexp.Compile("(?i)" + pattern)
	if err != nil {
		return nil, err
	}
	chosen := slices.DeleteFunc(slices.Clone(all), func(item T) bool { return !re.MatchString(name(item)) })
	if len(chosen) == 0 {
		var names []string
		for _, item := range all {
			names = append(names, name(item))
		}
		return nil, fmt.Errorf("%q matches none of %q", pattern, names)
	}
	return chosen, nil
}

// median takes samples after one that warms up, and stops at the first error.
func median(sample func(i int) (float64, error)) (float64, error) {
	if _, err := sample(0); err != nil {
		return 0, err
	}
	var values []float64
	for start := time.Now(); len(values) < *repeats && (len(values) < 3 || time.Since(start) < *duration); {
		value, err := sample(len(values) + 1)
		if err != nil {
			return 0, err
		}
		values = append(values, value)
	}
	slices.Sort(values)
	return (values[len(values)/2] + values[(len(values)-1)/2]) / 2, nil
}

func millisecondsSince(start time.Time) float64 { return time.Since(start).Seconds() * 1000 }
