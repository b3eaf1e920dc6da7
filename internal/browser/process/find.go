package process

import (
	"fmt"
	"os/exec"
)

// Find returns the program that a flag gave or, without one, the first candidate that is installed. Name is for the error.
func Find(name, flag, given string, candidates []string) (string, error) {
	if given != "" {
		path, err := exec.LookPath(given)
		if err != nil {
			return "", fmt.Errorf("%s names no program: %w", flag, err)
		}
		return path, nil
	}
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("no %s is installed, and web-bridge downloads none. Install it, or start web-bridge with %s FILE", name, flag)
}
