//go:build !linux

package peer

import (
	"errors"
	"net"
)

// Nodes run Linux. These only let the controller's binary be built for other systems.

func segmentSize(*net.TCPConn) int { return 0 }

func isUnacknowledged(*net.TCPConn) bool { return false }

func isOwnUser(*net.UnixConn) bool { return false }

func keepOnlyMarked(*net.IPConn, Socket) error { return errors.ErrUnsupported }

func onStart(string, func()) {}
