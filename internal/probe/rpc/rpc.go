// Package rpc makes unary gRPC calls, to a container runtime and to etcd.
//
// gRPC's library would add 7 MB. A unary call is only a POST over HTTP/2, with a five-byte frame around each message.
package rpc

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
)

const (
	frameHeader = 5
	// largestReply is the limit that the kubelet has too.
	largestReply = 16 << 20
)

// ErrUnimplemented is a server's answer to a call that it does not have.
var ErrUnimplemented = errors.New("the server does not have the call")

// Refusal is any other answer but success.
type Refusal struct{ Status, Reason string }

func (r Refusal) Error() string { return fmt.Sprintf("%s (gRPC status %s)", r.Reason, r.Status) }

// Call calls the method at a URL, through a transport that speaks HTTP/2.
func Call(ctx context.Context, transport http.RoundTripper, method string, request []byte) (Message, error) {
	post, err := http.NewRequestWithContext(ctx, http.MethodPost, method, bytes.NewReader(frame(request)))
	if err != nil {
		return nil, err
	}
	post.Header = http.Header{"Content-Type": {"application/grpc"}, "Te": {"trailers"}}
	response, err := transport.RoundTrip(post)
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

func frame(message []byte) []byte {
	return append(binary.BigEndian.AppendUint32([]byte{0}, uint32(len(message))), message...)
}

func decodeReply(status, reason string, body []byte) (Message, error) {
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
		return nil, Refusal{status, reason}
	}
	if len(body) < frameHeader || body[0] != 0 || int64(binary.BigEndian.Uint32(body[1:])) != int64(len(body)-frameHeader) {
		return nil, errMalformed
	}
	return Parse(body[frameHeader:])
}
