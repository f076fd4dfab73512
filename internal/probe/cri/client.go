// Package cri makes the few calls that preflight needs of a container runtime.
package cri

import (
	"context"
	"net"
	"net/http"
	"strings"
	"sync/atomic"

	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/rpc"
)

// Client talks to one runtime.
type Client struct {
	transport *http.Transport
	peer      atomic.Int64
}

// Dial connects to a socket, which is named with or without unix://.
func Dial(ctx context.Context, socket string) (net.Conn, error) {
	return new(net.Dialer).DialContext(ctx, "unix", strings.TrimPrefix(socket, "unix://"))
}

// New returns a client that connects at its first call.
func New(socket string) *Client {
	c := &Client{transport: &http.Transport{Protocols: new(http.Protocols)}}
	c.transport.Protocols.SetUnencryptedHTTP2(true)
	c.transport.DialContext = func(ctx context.Context, _, _ string) (net.Conn, error) {
		connection, err := Dial(ctx, socket)
		if err == nil {
			c.peer.Store(int64(peerOf(connection)))
		}
		return connection, err
	}
	return c
}

// Close hangs up.
func (c *Client) Close() { c.transport.CloseIdleConnections() }

func (c *Client) call(ctx context.Context, method string, request []byte) (rpc.Message, error) {
	return rpc.Call(ctx, c.transport, "http://localhost/runtime.v1."+method, request)
}
