// Package e2e tests the built binary through a real MCP client, in real browsers.
//
// ENGINES=chromium,firefox,webkit,hidden chooses the browsers; the default is all. One process of each serves every
// test, so tests that use a browser do not run in parallel with each other. The engines of one test may.
package e2e

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/web-bridge/internal/rig"
)

var browsers = map[string]*rig.Browser{
	rig.Chromium: {Name: rig.Chromium},
	rig.Firefox:  {Name: rig.Firefox},
	rig.WebKit:   {Name: rig.WebKit},
	rig.Hidden:   {Name: rig.Hidden},
}

func TestMain(m *testing.M) {
	for _, name := range chosenEngines() {
		if browsers[name] == nil {
			fmt.Fprintf(os.Stderr, "ENGINES has %q; it takes chromium, firefox, webkit and hidden\n", name)
			os.Exit(2)
		}
	}
	code := m.Run()
	for _, b := range browsers {
		b.Close()
	}
	if shared.hub != nil {
		if err := shared.hub.Close(); err != nil {
			fmt.Fprintln(os.Stderr, err)
			code = 1
		}
	}
	os.Exit(code)
}

func chosenEngines() []string {
	return strings.FieldsFunc(os.Getenv("ENGINES"), func(r rune) bool { return r == ',' })
}

// eachEngine runs test in Chromium, Firefox and WebKit.
func eachEngine(t *testing.T, test func(*testing.T, *rig.Browser)) {
	inEngines(t, test, rig.Chromium, rig.Firefox, rig.WebKit)
}

// eachEngineAndHidden also runs it in a hidden Chromium tab.
func eachEngineAndHidden(t *testing.T, test func(*testing.T, *rig.Browser)) {
	inEngines(t, test, rig.Chromium, rig.Firefox, rig.WebKit, rig.Hidden)
}

// inEngines runs test in the named engines, as far as ENGINES allows.
func inEngines(t *testing.T, test func(*testing.T, *rig.Browser), names ...string) {
	chosen := chosenEngines()
	for _, name := range names {
		if len(chosen) == 0 || slices.Contains(chosen, name) {
			t.Run(name, func(t *testing.T) { test(t, browsers[name]) })
		}
	}
}

// chromium is the browser for a test that needs only one, or CDP.
func chromium() *rig.Browser { return browsers[rig.Chromium] }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantEqual[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got:\n%v\nwant:\n%v", got, want)
	}
}

func wantContains(t testing.TB, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("%q is missing from:\n%s", part, got)
		}
	}
}

func wantLacks(t testing.TB, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(got, part) {
			t.Errorf("%q should not be in:\n%s", part, got)
		}
	}
}

// eventually polls read until its text contains every part, and returns that text.
func eventually(t testing.TB, read func() string, parts ...string) string {
	t.Helper()
	var got string
	if !rig.Until(func() bool {
		got = read()
		return !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(got, part) })
	}) {
		t.Fatalf("waited in vain for %q; last saw:\n%s", parts, got)
	}
	return got
}
