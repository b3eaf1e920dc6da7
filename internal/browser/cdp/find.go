package cdp

import (
	"os"
	"path/filepath"
	"runtime"

	"example.com/web-bridge/internal/browser/process"
)

// Find returns the program at the given path or, without one, that of an installed Chrome, Edge, Chromium or Brave.
func Find(given string) (string, error) {
	return process.Find("Chrome, Edge, Chromium or Brave", "--browser-path", given, candidates(runtime.GOOS))
}

// candidates are names to look for in PATH, and whole paths.
func candidates(system string) (paths []string) {
	switch system {
	case "darwin":
		home, _ := os.UserHomeDir()
		for _, name := range []string{"Google Chrome", "Microsoft Edge", "Chromium", "Brave Browser"} {
			for _, root := range []string{"/", home} {
				paths = append(paths, filepath.Join(root, "Applications", name+".app", "Contents", "MacOS", name))
			}
		}
	case "windows":
		for _, program := range []string{
			`Google\Chrome\Application\chrome.exe`, `Microsoft\Edge\Application\msedge.exe`,
			`Chromium\Application\chrome.exe`, `BraveSoftware\Brave-Browser\Application\brave.exe`,
		} {
			for _, variable := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
				if root := os.Getenv(variable); root != "" {
					paths = append(paths, filepath.Join(root, program))
				}
			}
		}
	default:
		paths = []string{"google-chrome", "google-chrome-stable", "microsoft-edge", "microsoft-edge-stable", "chromium", "chromium-browser", "brave-browser", "brave"}
	}
	return paths
}
