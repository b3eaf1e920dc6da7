// Package e2e tests the built binary through a real MCP client, in real browsers.
//
// ENGINES=chromium,firefox,webkit,hidden chooses the browsers; the default is all. One process of each serves every
// test, so tests that use a browser do not run in parallel with each other. The engines of one test may.
package e2e

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/web-bridge/internal/rig"
)

func TestMain(m *testing.M) {
	if err := checkEngineNames(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
	code := m.Run()
	for _, b := range browsers {
		b.Close()
	}
	err := checkSomeEngineRan()
	if shared.hub != nil {
		err = errors.Join(err, shared.hub.Close())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		code = 1
	}
	os.Exit(code)
}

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
