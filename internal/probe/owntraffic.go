package probe

import (
	"context"
	"net"
	"os/exec"
	"strings"
	"time"
)

// TryOwnPort listens at an address for a moment and connects to it. It says why that fails, or gives "".
// The error is for an address that cannot be listened at, which is then not connected to.
func TryOwnPort(ctx context.Context, address string) (obstacle string, err error) {
	listening.Lock()
	defer listening.Unlock()
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return "", err
	}
	defer listener.Close()
	// The kernel answers at once, so the second try is only for a machine that was too busy to notice.
	dialer := net.Dialer{Timeout: 500 * time.Millisecond}
	for range 2 {
		var connection net.Conn
		if connection, err = dialer.DialContext(ctx, "tcp", address); err == nil {
			return "", connection.Close()
		}
	}
	return err.Error(), ctx.Err()
}

// DropsForwarded reports whether the policy of iptables is to drop what the host would forward.
func DropsForwarded(ctx context.Context) (bool, error) {
	// Unlike iptables itself, this loads no module.
	rules, err := Output(exec.CommandContext(ctx, "iptables-save"))
	return strings.Contains(rules, "\n:FORWARD DROP"), err
}
