package rig

import "syscall"

// ownGroup also ends the program when a test panics or times out, which skips every clean-up.
func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
