package main

import (
	"fmt"
	"os"
	"runtime"
	"time"
)

// awaitQuiet waits until the machine is nearly idle. A browser goes on starting for seconds, and tidies up after a
// heavy row; without this, a row would pay for its place in the table.
func awaitQuiet() error {
	const (
		look     = 100 * time.Millisecond
		patience = 5 * time.Second
	)
	for start := time.Now(); time.Since(start) < patience; {
		before, err := idleTime()
		if err != nil {
			return err
		}
		time.Sleep(look)
		if after, err := idleTime(); err != nil || after-before >= time.Duration(runtime.NumCPU())*look-look/10 {
			return err
		}
	}
	return nil
}

// idleTime is that of all cores together since the machine started.
func idleTime() (time.Duration, error) {
	text, err := os.ReadFile("/proc/uptime")
	if err != nil {
		return 0, err
	}
	var up, idle float64
	_, err = fmt.Sscan(string(text), &up, &idle)
	return time.Duration(idle * float64(time.Second)).Round(time.Millisecond), err
}
