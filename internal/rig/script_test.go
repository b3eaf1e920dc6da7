package rig

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/sync/errgroup"
)

func TestTheScriptIsRebuiltOnceForEachChange(t *testing.T) {
	root := t.TempDir()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	check(os.CopyFS(root, fstest.MapFS{
		"package.json":          {Data: []byte(`{"scripts": {"build": "cp client/source client/dist && echo >> builds"}}`)},
		"package-lock.json":     {},
		"internal/wire/wire.go": {},
		"client/source":         {Data: []byte("first")},
	}))
	buildAlone := func() error {
		lock, err := lockBuilds(root)
		if err != nil {
			return err
		}
		defer lock.Close()
		return buildScriptIfStale(root)
	}
	for i, edited := range []string{"client/source", "client/dist", "internal/wire/wire.go"} {
		check(os.WriteFile(filepath.Join(root, edited), []byte(edited), 0o644))
		var together errgroup.Group
		together.Go(buildAlone)
		together.Go(buildAlone)
		check(together.Wait())
		builds, _ := os.ReadFile(filepath.Join(root, "builds"))
		dist, _ := os.ReadFile(filepath.Join(root, "client/dist"))
		if count := strings.Count(string(builds), "\n"); count != i+1 || string(dist) != "client/source" {
			t.Errorf("after editing %s: %d builds, want %d; dist holds %q", edited, count, i+1, dist)
		}
	}
}
