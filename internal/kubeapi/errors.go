package kubeapi

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net/http"
	"syscall"
	"time"
)

var errNoAPIServer = errors.New("the answer is not an API server's")

// refusal is an answer other than success.
type refusal struct {
	Message    string
	code       int
	retryAfter string
}

func (r refusal) Error() string { return r.Message }

// refusalOf returns the zero value for any other error.
func refusalOf(err error) refusal {
	r, _ := errors.AsType[refusal](err)
	return r
}

// IsNotFound reports whether an object does not exist.
func IsNotFound(err error) bool { return refusalOf(err).code == http.StatusNotFound }

// IsForbidden reports whether the kubeconfig's user lacks a permission.
func IsForbidden(err error) bool { return refusalOf(err).code == http.StatusForbidden }

func isBrokenConnection(err error) bool {
	return errors.Is(err, syscall.ECONNRESET) || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}

// explain gives a failed request its cause and its remedy.
func (c *Client) explain(err error) error {
	server, code := c.server.Scheme+"://"+c.server.Host, refusalOf(err).code
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("the API server at %s has not answered within %s; check that it runs, or allow a longer timeout", server, c.timeout)
	case untrusted:
		return fmt.Errorf("the API server at %s is not trusted: %w; check the kubeconfig's CA and 'kubeadm certs check-expiration'", server, err)
	case errors.Is(err, errNoAPIServer):
		return fmt.Errorf("%s does not answer as an API server does; check the kubeconfig's server", server)
	case code == http.StatusBadRequest && c.server.Scheme == "http":
		return fmt.Errorf("%s does not take plain HTTP; begin the kubeconfig's server with https://", c.server.Host)
	case code == 0:
		return fmt.Errorf("the API server at %s is unreachable: %w", server, err)
	case code != http.StatusUnauthorized:
		return err
	case c.certificate != nil && time.Now().After(c.certificate.NotAfter):
		// The server answers an expired certificate as it does any bad credential.
		return fmt.Errorf("the kubeconfig's client certificate expired on %s; renew it with 'kubeadm certs renew'", c.certificate.NotAfter.Format(time.DateOnly))
	}
	return fmt.Errorf("the API server at %s refuses the kubeconfig's credentials (unauthorized); check that they are this cluster's", server)
}
