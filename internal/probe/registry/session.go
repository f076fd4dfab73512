package registry

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/reach"
)

const (
	largestManifest = 4 << 20
	manifestTypes   = "application/vnd.docker.distribution.manifest.v2+json, application/vnd.docker.distribution.manifest.list.v2+json, " +
		"application/vnd.oci.image.manifest.v1+json, application/vnd.oci.image.index.v1+json, */*"
)

// session is the talk with one source.
type session struct {
	Source
	transport *http.Transport
	proxies   reach.Proxies
	// authorization is what the source's challenge has led to.
	authorization string
	// heldBack tells that a credential was not sent, since its receiver was not verified.
	heldBack bool
	// lost is set once the source is known not to answer, so that it is waited for only once.
	lost *Failure
}

func (p Puller) open(source Source) *session {
	s := &session{Source: source, proxies: reach.Proxies(p.Environment)}
	s.transport = &http.Transport{
		Proxy:                 s.proxy,
		DialContext:           (&net.Dialer{Timeout: p.Timeout}).DialContext,
		TLSHandshakeTimeout:   p.Timeout,
		ResponseHeaderTimeout: p.Timeout,
		OnProxyConnectResponse: func(_ context.Context, _ *url.URL, _ *http.Request, response *http.Response) error {
			if response.StatusCode != http.StatusOK {
				return proxyRefusal(response.StatusCode)
			}
			return nil
		},
	}
	var err error
	if s.transport.TLSClientConfig, err = source.tlsConfig(p.Environment); err != nil {
		s.lost = &Failure{Evidence: Certain, Reason: "cannot be asked: " + err.Error()}
	}
	return s
}

func (s *session) close() { s.transport.CloseIdleConnections() }

func (s *session) verifies(address *url.URL) bool { return address.Scheme == "https" && !s.SkipVerify }

// proxy takes the password out of the address of a proxy that cannot be verified.
func (s *session) proxy(request *http.Request) (*url.URL, error) {
	proxy := s.proxies.For(request.URL)
	if proxy != nil && proxy.User != nil && !s.verifies(proxy) {
		proxy.User, s.heldBack = nil, true
	}
	return proxy, nil
}

// RoundTrip adds the credentials to each request for the source itself, so that no redirect takes them elsewhere.
func (s *session) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.URL.Host == s.Host {
		request = request.Clone(request.Context())
		if s.verifies(request.URL) {
			maps.Copy(request.Header, s.Header)
		} else if len(s.Header) > 0 {
			s.heldBack = true
		}
		// A token that was got with a login is as good as the login.
		if s.authorization != "" && request.URL.Scheme == s.Scheme && strings.HasPrefix(request.URL.Path, s.Path+"/") {
			request.Header.Set("Authorization", s.authorization)
		}
	}
	return s.transport.RoundTrip(request)
}

func (s *session) get(ctx context.Context, kind, version string) (*http.Response, error) {
	address := url.URL{Scheme: s.Scheme, Host: s.Host, Path: s.Path + "/" + kind + "/" + version}
	if s.Namespace != "" {
		address.RawQuery = url.Values{"ns": {s.Namespace}}.Encode()
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Accept", manifestTypes)
	response, err := (&http.Client{Transport: s}).Do(request)
	if err != nil && s.OrPlain && s.Scheme == "https" && s.authorization == "" {
		if _, verified := errors.AsType[*tls.CertificateVerificationError](err); !verified && !isTimeout(err) {
			s.Scheme = "http"
			return s.get(ctx, kind, version)
		}
	}
	return response, err
}

// fetch returns a manifest. Of a blob it reads nothing.
func (s *session) fetch(ctx context.Context, kind, version string) ([]byte, *Failure) {
	if s.lost != nil {
		return nil, s.lost
	}
	response, err := s.get(ctx, kind, version)
	if err == nil && response.StatusCode == http.StatusUnauthorized {
		response.Body.Close()
		if failure := s.authorize(ctx, response.Header.Values("Www-Authenticate")); failure != nil {
			return nil, failure
		}
		response, err = s.get(ctx, kind, version)
	}
	if err != nil {
		return nil, s.unreached(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, s.refused(response)
	} else if kind == "blobs" {
		return nil, nil
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, largestManifest))
	if err != nil {
		return nil, s.unreached(err)
	}
	return body, nil
}

type proxyRefusal int

func (status proxyRefusal) Error() string {
	return fmt.Sprintf("the proxy answers %d %s", int(status), http.StatusText(int(status)))
}
