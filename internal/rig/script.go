package rig

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
)

// lockBuilds waits until no other process is building in this repository. Closing the file ends the lock.
func lockBuilds(root string) (*os.File, error) {
	if err := os.MkdirAll(filepath.Join(root, ".build"), 0o755); err != nil {
		return nil, err
	}
	lock, err := os.Create(filepath.Join(root, ".build", "lock"))
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX); err != nil {
		_ = lock.Close()
		return nil, err
	}
	return lock, nil
}

// buildScriptIfStale rebuilds client/dist, unless it and its sources are as the last build here left them.
// Contents are compared, as git gives an old file a new time.
func buildScriptIfStale(root string) error {
	stampFile := filepath.Join(root, ".build", "client.sha256")
	stamp, _ := os.ReadFile(stampFile)
	if sum, err := hashScriptFiles(root); err != nil || sum == string(stamp) {
		return err
	}
	build := exec.Command("npm", "run", "--silent", "build")
	build.Dir = root
	if _, err := output(build); err != nil {
		return fmt.Errorf("rebuilding client/dist, which needs `npm ci`: %w", err)
	}
	sum, err := hashScriptFiles(root)
	if err != nil {
		return err
	}
	return os.WriteFile(stampFile, []byte(sum), 0o644)
}

func hashScriptFiles(root string) (string, error) {
	hash := sha256.New()
	repository := os.DirFS(root)
	for _, top := range []string{"client", "internal/wire", "package-lock.json"} {
		err := fs.WalkDir(repository, top, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			content, err := fs.ReadFile(repository, path)
			_, _ = fmt.Fprintf(hash, "%s %d %s", path, len(content), content)
			return err
		})
		if err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil)), nil
}
