package bidi

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// Find returns the program at the given path or, without one, that of an installed Firefox.
func Find(given string) (string, error) {
	if given != "" {
		path, err := exec.LookPath(given)
		if err != nil {
			return "", fmt.Errorf("--firefox-path names no program: %w", err)
		}
		return path, nil
	}
	for _, candidate := range candidates(runtime.GOOS) {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", errors.New("no Firefox is installed, and web-bridge downloads none. Install it, or start web-bridge with --firefox-path FILE")
}

// candidates are names to look for in PATH, and whole paths.
func candidates(system string) (paths []string) {
	switch system {
	case "darwin":
		home, _ := os.UserHomeDir()
		for _, name := range []string{"Firefox", "Firefox Developer Edition", "Firefox Nightly"} {
			for _, root := range []string{"/", home} {
				paths = append(paths, filepath.Join(root, "Applications", name+".app", "Contents", "MacOS", "firefox"))
			}
		}
	case "windows":
		for _, name := range []string{"Mozilla Firefox", "Firefox Developer Edition", "Firefox Nightly"} {
			for _, variable := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
				if root := os.Getenv(variable); root != "" {
					paths = append(paths, filepath.Join(root, name, "firefox.exe"))
				}
			}
		}
	default:
		paths = []string{"firefox", "firefox-esr", "firefox-developer-edition", "firefox-nightly"}
	}
	return paths
}
