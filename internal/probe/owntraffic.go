package probe

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os/exec"
	"strings"
	"time"
)

// TryOwnPort listens at an address for a moment and connects to it. It says why that fails, or gives "".
func TryOwnPort(ctx context.Context, address string) (string, error) {
	return whileListening(address, func() (obstacle string, err error) {
		// The kernel answers at once, so the second try is only for a machine that was too busy to notice.
		dialer := net.Dialer{Timeout: 500 * time.Millisecond}
		for range 2 {
			var connection net.Conn
			if connection, err = dialer.DialContext(ctx, "tcp", address); err == nil {
				return "", connection.Close()
			}
		}
		return err.Error(), ctx.Err()
	})
}

// TryOwnPortThrough is TryOwnPort by way of an HTTP proxy, which is given no password.
func TryOwnPortThrough(ctx context.Context, address, proxy string) (string, error) {
	const patience = 3 * time.Second
	connection, err := (&net.Dialer{Timeout: patience}).DialContext(ctx, "tcp", proxy)
	if err != nil {
		return "cannot be reached: " + err.Error(), nil
	}
	defer connection.Close()
	return whileListening(address, func() (string, error) {
		_ = connection.SetDeadline(time.Now().Add(patience)) // it fails only once the connection is closed
		fmt.Fprintf(connection, "CONNECT %[1]s HTTP/1.1\r\nHost: %[1]s\r\n\r\n", address)
		var status int
		switch _, err := fmt.Fscanf(connection, "%s %d", new(string), &status); {
		case err != nil:
			return "", errors.New("it does not answer in time, or not in plain HTTP")
		case status == http.StatusProxyAuthRequired:
			return "", errors.New("it wants a password")
		case status == http.StatusBadRequest:
			return "", errors.New("it does not take plain HTTP")
		case status != http.StatusOK:
			return fmt.Sprintf("answers %d %s", status, http.StatusText(status)), nil
		}
		return "", nil
	})
}

// DropsForwarded reports whether the policy of iptables is to drop what the host would forward.
func DropsForwarded(ctx context.Context) (bool, error) {
	// Unlike iptables itself, this loads no module.
	rules, err := Output(exec.CommandContext(ctx, "iptables-save"))
	return strings.Contains(rules, "\n:FORWARD DROP"), err
}
