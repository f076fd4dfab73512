package registry

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
)

const heldBack = ", and kubeadm-lint sends credentials only to a server that it has verified"

func isTimeout(err error) bool {
	failure, ok := errors.AsType[net.Error](err)
	return ok && failure.Timeout()
}

// refused explains a status. It quotes nothing of the answer, which may echo a credential.
func (s *session) refused(response *http.Response) *Failure {
	status := response.StatusCode
	failure := &Failure{Evidence: Certain, Reason: fmt.Sprintf("answers %d %s", status, http.StatusText(status))}
	switch {
	case status == http.StatusNotFound:
		failure.Reason = "does not have it"
	case status == http.StatusTooManyRequests || status == http.StatusRequestTimeout:
		failure.Evidence, failure.passing = Unclear, true // the runtime has more patience with these
	case status >= http.StatusInternalServerError:
		failure.passing = true
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		failure.Evidence = Denied
		if failure.Reason += " to the runtime's credentials"; s.Login == (Login{}) && len(s.Header) == 0 {
			failure.Reason = fmt.Sprintf("answers %d %s, and the runtime has no credentials for it", status, http.StatusText(status))
		}
	}
	// Some registries hide what a stranger may not see.
	if s.heldBack && status < http.StatusInternalServerError {
		failure.Evidence, failure.Reason = Unclear, fmt.Sprintf("answers %d %s%s", status, http.StatusText(status), heldBack)
	}
	if at := response.Request.URL; at.Host != s.Host {
		failure.Reason = fmt.Sprintf("leads to %s, which %s", at.Host, failure.Reason)
	}
	return failure
}

// unreached explains a request that got no answer.
func (s *session) unreached(err error) *Failure {
	address := &url.URL{Scheme: s.Scheme, Host: s.Host}
	if request, ok := errors.AsType[*url.Error](err); ok {
		// The address may be a signed one, so only its host is shown.
		if parsed, parseErr := url.Parse(request.URL); parseErr == nil {
			address = parsed
		}
		err = request.Err
	}
	failure := &Failure{Evidence: Certain, Reason: "cannot be reached", passing: true}
	if proxy := s.proxies.For(address); proxy != nil {
		failure.Reason += " through the runtime's proxy " + proxy.Host
	}
	operation, _ := errors.AsType[*net.OpError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	lookup, _ := errors.AsType[*net.DNSError](err)
	switch status, _ := errors.AsType[proxyRefusal](err); {
	case status == http.StatusProxyAuthRequired && s.heldBack:
		failure.Evidence, failure.passing, err = Unclear, false, errors.New("it wants a password"+heldBack)
	case untrusted:
		failure.Reason, failure.passing = "has a certificate that the runtime does not trust", false
	case lookup != nil:
		failure.passing, err = !lookup.IsNotFound && !lookup.IsTimeout, fmt.Errorf("the name %s does not resolve (%s)", lookup.Name, lookup.Err)
	case operation != nil && (operation.Op == "dial" || operation.Op == "proxyconnect") && isTimeout(err):
		failure.passing, err = false, errors.New("it does not answer, as when a firewall drops the packets")
	case isTimeout(err) || errors.Is(err, context.Canceled):
		// A cache that has yet to fetch the image takes its time.
		failure.Evidence, failure.passing, failure.Reason = Unclear, false, "has not answered in time"
	}
	if failure.Reason += ": " + err.Error(); address.Host != s.Host {
		failure.Reason = fmt.Sprintf("leads to %s, which %s", address.Host, failure.Reason)
	} else if !failure.passing {
		s.lost = failure
	}
	return failure
}
