//go:build !linux

package cri

import "net"

func peerOf(net.Conn) int { return 0 }
