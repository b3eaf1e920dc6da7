package cdp

import (
	"slices"
	"strings"
	"testing"

	"example.com/web-bridge/internal/browser/driver"
)

func TestOnlyRootLosesTheSandboxAndNoPortIsOpened(t *testing.T) {
	for _, isRoot := range []bool{false, true} {
		args := arguments(driver.Options{}, "/folder", isRoot)
		if slices.Contains(args, "--no-sandbox") != isRoot || strings.Contains(strings.Join(args, " "), "debugging-port") {
			t.Errorf("as root (%v), the arguments are %q", isRoot, args)
		}
	}
}
