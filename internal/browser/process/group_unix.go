//go:build unix

package process

import (
	"os/exec"
	"syscall"
)

func inOwnGroup(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

func isRunning(pid int) bool { return syscall.Kill(pid, 0) == nil }

func killGroup(pid int) { _ = syscall.Kill(-pid, syscall.SIGKILL) }
