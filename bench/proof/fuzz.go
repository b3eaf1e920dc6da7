package main

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"time"

	"example.com/web-bridge/internal/rig"
)

var executions = regexp.MustCompile(`(?s).*execs: (\d+)`)

// fuzz shares the time among all fuzz targets. Go keeps an input that fails in the package's testdata, as a test.
func fuzz(ctx context.Context, length time.Duration, r *report) error {
	goTest := func(args ...string) (string, error) {
		output, err := exec.CommandContext(ctx, "go", append([]string{"test", "-C", rig.Path(), "-vet=off"}, args...)...).CombinedOutput()
		return string(output), err
	}
	list, err := goTest("-list", "^Fuzz", "./internal/...")
	if err != nil {
		return fmt.Errorf("%w: %s", err, list)
	}
	type target struct{ name, pkg string }
	var targets []target
	var names []string // They come before their package's line.
	for line := range strings.Lines(list) {
		if words := strings.Fields(line); strings.HasPrefix(line, "Fuzz") {
			names = append(names, words[0])
		} else if strings.HasPrefix(line, "ok") {
			for _, name := range names {
				targets = append(targets, target{name, words[1]})
			}
			names = nil
		}
	}
	if len(targets) == 0 {
		return errors.New("no fuzz target was found")
	}
	share := max(length/time.Duration(len(targets)), time.Second).Round(time.Second)
	for _, t := range targets {
		output, err := goTest("-run", "^$", "-fuzz", "^"+t.name+"$", "-fuzztime", share.String(), "-fuzzminimizetime", "100x", t.pkg)
		name := t.pkg[strings.LastIndex(t.pkg, "/")+1:] + "." + t.name
		if count := executions.FindStringSubmatch(output); err == nil && count != nil {
			r.check(name, true, "%s inputs in %s", count[1], share)
		} else {
			r.check(name, false, "%s", output[max(0, strings.Index(output, "--- FAIL")):])
		}
	}
	return nil
}
