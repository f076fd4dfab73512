// Package kubeapi is the only code that talks to an API server.
//
// It reads kubeconfigs itself and declares the few fields that it needs:
// client-go would add 3 MB to the binary, and its initialisation a fifth to every run of the hook.
package kubeapi

import (
	"bytes"
	"cmp"
	"context"
	"crypto/x509"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/build"
)

// The defaults of Options.
const (
	AdminConf      = "/etc/kubernetes/admin.conf"
	DefaultTimeout = 30 * time.Second
)

// Options says how to reach a cluster.
type Options struct {
	// Kubeconfig defaults to the files in $KUBECONFIG, and then to AdminConf.
	Kubeconfig string
	// Timeout bounds all requests of a client together.
	Timeout time.Duration
}

// Client talks to one API server until its deadline.
type Client struct {
	server    *url.URL
	transport *http.Transport
	header    http.Header
	// certificate is the user's, if that has one.
	certificate *x509.Certificate
	timeout     time.Duration
	deadline    time.Time
}

// Connect reads the kubeconfig. It sends nothing yet.
func Connect(options Options) (*Client, error) {
	if options.Timeout < 0 {
		return nil, fmt.Errorf("the timeout %s is negative", options.Timeout)
	}
	c := newClient(cmp.Or(options.Timeout, DefaultTimeout))
	files := kubeconfigFiles(options.Kubeconfig)
	s, u, err := currentContext(files)
	if err == nil {
		err = c.configure(s, u)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use the kubeconfig %s: %w", strings.Join(files, ":"), err)
	}
	return c, nil
}

func newClient(timeout time.Duration) *Client {
	header := http.Header{"Accept": {"application/json"}, "Content-Type": {"application/json"}, "User-Agent": {"kubeadm-lint/" + build.Version}}
	return &Client{header: header, timeout: timeout, deadline: time.Now().Add(timeout)}
}

// request is one call of the API.
type request struct {
	// action completes "cannot ..." in an error.
	action       string
	method, path string
	query        url.Values
	body         []byte
}

// mostRetries is client-go's limit.
const mostRetries = 10

// do sends a request and decodes the answer, unless into takes its bytes. It asks again where client-go does.
func (c *Client) do(r request, into any) error {
	for retries := 0; ; retries++ {
		err := c.send(r, into)
		if err == nil {
			return nil
		}
		if pause, again := retryAfter(r, err); !again || retries == mostRetries || !c.wait(pause) {
			return fmt.Errorf("cannot %s: %w", r.action, c.explain(err))
		}
	}
}

// retryAfter lets a busy server name the pause. After a broken connection only a read is repeated, since a write may have arrived:
// https://github.com/kubernetes/client-go/blob/v0.34.3/rest/with_retry.go
func retryAfter(r request, err error) (pause time.Duration, again bool) {
	if refused := refusalOf(err); refused.code == http.StatusTooManyRequests || refused.code >= http.StatusInternalServerError {
		seconds, err := strconv.ParseUint(refused.retryAfter, 10, 16)
		return time.Duration(seconds) * time.Second, err == nil
	}
	return time.Second, r.method == http.MethodGet && isBrokenConnection(err)
}

// wait pauses, unless that would leave no time to go on.
func (c *Client) wait(pause time.Duration) bool {
	if time.Until(c.deadline) < 2*pause {
		return false
	}
	time.Sleep(pause)
	return true
}

// largestAnswer is many times a page of the largest nodes.
const largestAnswer = 256 << 20

// send follows no redirect, which could turn a write into a read or take credentials elsewhere.
func (c *Client) send(r request, into any) error {
	ctx, cancel := context.WithDeadline(context.Background(), c.deadline)
	defer cancel()
	address := c.server.JoinPath(r.path)
	address.RawQuery = r.query.Encode()
	outgoing, err := http.NewRequestWithContext(ctx, r.method, address.String(), bytes.NewReader(r.body))
	if err != nil {
		return err
	}
	outgoing.Header = c.header
	response, err := c.transport.RoundTrip(outgoing)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, largestAnswer))
	switch {
	case err != nil:
		return err
	case response.StatusCode != http.StatusOK:
		refused := refusal{code: response.StatusCode, retryAfter: response.Header.Get("Retry-After"), Message: "the answer is " + response.Status}
		_ = json.Unmarshal(body, &refused) // a proxy sends no Status object
		return refused
	}
	if raw, ok := into.(*[]byte); ok {
		*raw = body
	} else if json.Unmarshal(body, into) != nil {
		return errNoAPIServer
	}
	return nil
}

// Version returns the version of the API server that answers, such as "v1.34.3".
func (c *Client) Version() (string, error) {
	var info struct{ GitVersion string }
	err := c.do(request{action: "read the cluster's version", method: http.MethodGet, path: "/version"}, &info)
	return info.GitVersion, err
}
