package main

import (
	"errors"
	"fmt"
	"os"
	"time"

	"example.com/web-bridge/internal/rig"
)

// chromiumScript is the Chromium that each contender starts for itself. It resolves only loopback.
var chromiumScript = rig.Path("internal", "rig", "own-chromium.sh")

func opens(c *contender) bool    { return c.open != nil }
func emulates(c *contender) bool { return c.emulate != nil }

// asRoot returns flags that Chromium needs only as root.
func asRoot(flags ...string) []string {
	if os.Geteuid() != 0 {
		return nil
	}
	return flags
}

// inOwnBrowser starts the contender anew with no browser, on a site with no tag, and ends it after measuring.
func (s *session) inOwnBrowser(measure measure) (_ float64, err error) {
	own := &session{contender: s.contender, ctx: s.ctx, startsBrowser: true}
	defer own.close()
	if own.home, err = os.MkdirTemp("", "wb"); err != nil {
		return 0, err
	}
	own.cleanups = append(own.cleanups, func() { _ = os.RemoveAll(own.home) })
	if err := own.startServer(); err != nil {
		return 0, err
	}
	if own.quit != nil {
		defer own.quit(own)
	}
	return measure(own)
}

// timeOpen is the time from a call, with no browser running, to the page's outline.
func timeOpen(s *session) (float64, error) {
	return median(func(int) (float64, error) {
		return s.inOwnBrowser(func(own *session) (float64, error) {
			if err := awaitQuiet(); err != nil {
				return 0, err
			}
			start := time.Now()
			outline, err := own.open(own, own.site.URL+small.route())
			return millisecondsSince(start), errors.Join(err, wantIn(outline, "Save", "same day"))
		})
	})
}

// inOwnTab is a row of the benchmark's own Chromium, measured in one that the contender starts.
func inOwnTab(row measure) measure {
	return func(s *session) (float64, error) { return s.inOwnBrowser(row) }
}

// timeEmulate goes to phone width and dark mode, and back, in turn.
var timeEmulate = timeOn(small, element{}, func(s *session, i int, _ string) trial {
	width, scheme := 390, "dark"
	if i%2 == 1 {
		width, scheme = 1280, "light"
	}
	return trial{
		act: func() (string, error) { return s.emulate(s, width, 844, scheme) },
		check: func(string) error {
			return s.expect(`[innerWidth, matchMedia("(prefers-color-scheme: dark)").matches]`, fmt.Sprint(width, ",", scheme == "dark"))
		},
	}
})

// evalThrough runs code in a browser that only the contender can reach, and checks that it gives true.
func (s *session) evalThrough(code string) error {
	reply, err := s.eval(s, fmt.Sprintf(`(async () => "came " + (await (%s) ? "true" : "false"))()`, code))
	return errors.Join(err, wantIn(reply, "came true"))
}
