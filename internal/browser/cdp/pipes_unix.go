//go:build unix

package cdp

import (
	"os"
	"os/exec"
)

// passPipes makes the pipes the browser's descriptors 3 and 4.
func passPipes(cmd *exec.Cmd, input, output *os.File) error {
	cmd.ExtraFiles = []*os.File{input, output}
	return nil
}
