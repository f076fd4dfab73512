package cri

import (
	"net"
	"syscall"
)

// peerOf returns the process that listens at the other end of a socket, or 0 if it is out of sight.
func peerOf(connection net.Conn) (pid int) {
	raw, err := connection.(syscall.Conn).SyscallConn()
	if err != nil {
		return 0
	}
	_ = raw.Control(func(descriptor uintptr) {
		if peer, err := syscall.GetsockoptUcred(int(descriptor), syscall.SOL_SOCKET, syscall.SO_PEERCRED); err == nil {
			pid = int(peer.Pid)
		}
	})
	return pid
}
