// Package cri makes the few calls that preflight needs of a container runtime.
//
// gRPC's library would add 7 MB. A unary call is only a POST over HTTP/2, with a five-byte frame around each message.
package cri

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
)

const (
	frameHeader = 5
	// largestReply is the limit that the kubelet has too.
	largestReply = 16 << 20
)

// ErrUnimplemented is the runtime's answer to a call that it does not have.
var ErrUnimplemented = errors.New("the runtime does not have the call")

// Client talks to one runtime.
type Client struct{ transport *http.Transport }

// Dial connects to a socket, which is named with or without unix://.
func Dial(ctx context.Context, socket string) (net.Conn, error) {
	return new(net.Dialer).DialContext(ctx, "unix", strings.TrimPrefix(socket, "unix://"))
}

// New returns a client that connects at its first call.
func New(socket string) *Client {
	transport := &http.Transport{
		Protocols:   new(http.Protocols),
		DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) { return Dial(ctx, socket) },
	}
	transport.Protocols.SetUnencryptedHTTP2(true)
	return &Client{transport}
}

// Close hangs up.
func (c *Client) Close() { c.transport.CloseIdleConnections() }

func (c *Client) call(ctx context.Context, method string, request []byte) (message, error) {
	frame := append(binary.BigEndian.AppendUint32([]byte{0}, uint32(len(request))), request...)
	post, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://localhost/runtime.v1."+method, bytes.NewReader(frame))
	if err != nil {
		return nil, err
	}
	post.Header = http.Header{"Content-Type": {"application/grpc"}, "Te": {"trailers"}}
	response, err := c.transport.RoundTrip(post)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, frameHeader+largestReply))
	if err != nil {
		return nil, err
	}
	// A failure comes in the headers, and a success in the trailers.
	field := func(name string) string { return cmp.Or(response.Header.Get(name), response.Trailer.Get(name)) }
	return decodeReply(field("Grpc-Status"), field("Grpc-Message"), body)
}

func decodeReply(status, reason string, body []byte) (message, error) {
	switch status {
	case "0":
	case "12":
		return nil, ErrUnimplemented
	case "":
		return nil, errors.New("the answer is not gRPC, or is too large")
	default:
		if plain, err := url.PathUnescape(reason); err == nil {
			reason = plain
		}
		return nil, fmt.Errorf("%s (gRPC status %s)", reason, status)
	}
	if len(body) < frameHeader || body[0] != 0 || int64(binary.BigEndian.Uint32(body[1:])) != int64(len(body)-frameHeader) {
		return nil, errMalformed
	}
	return parse(body[frameHeader:])
}
