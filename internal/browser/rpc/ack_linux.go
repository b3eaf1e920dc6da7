package rpc

import (
	"net"
	"syscall"
)

// acknowledge sends at once the acknowledgement that the system would hold back for 40 ms.
// Firefox holds back each small message until its last one has been acknowledged.
func acknowledge(conn *net.TCPConn) {
	if raw, err := conn.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { _ = syscall.SetsockoptInt(int(fd), syscall.IPPROTO_TCP, syscall.TCP_QUICKACK, 1) })
	}
}
