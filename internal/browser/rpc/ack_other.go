//go:build !linux

package rpc

import "net"

// acknowledge is left to the system, as only Linux has an option for it.
func acknowledge(*net.TCPConn) {}
