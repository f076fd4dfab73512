// Package reach says why a server of the cluster gave no answer, and what to do about it.
package reach

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"syscall"
	"time"
)

// Failure is why a server is of no use.
type Failure struct {
	// Reason completes a sentence that begins with the server. Remedy may be "".
	Reason, Remedy string
	// Passing tells that the next try may succeed, as after a restart.
	Passing bool
}

// Patience is the part of a timeout that connecting, and then a TLS handshake, may each take.
func Patience(timeout time.Duration) time.Duration { return timeout * 2 / 5 }

// Explain gives a failed connection or request its cause. proxy is the host of the proxy that it went through, or "".
func Explain(err error, proxy string) Failure {
	failure := explain(err)
	if proxy != "" {
		failure.Reason = fmt.Sprintf("is reached through the proxy %s, and %s", proxy, failure.Reason)
		failure.Remedy = "add its address to NO_PROXY, in the environment that kubeadm runs in"
	}
	return failure
}

func explain(err error) Failure {
	if request, ok := errors.AsType[*url.Error](err); ok {
		err = request.Err
	}
	if untrusted, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return explainCertificate(untrusted)
	}
	operation, _ := errors.AsType[*net.OpError](err)
	lookup, _ := errors.AsType[*net.DNSError](err)
	timeout, _ := errors.AsType[net.Error](err)
	_, plain := errors.AsType[tls.RecordHeaderError](err)
	switch {
	case operation != nil && operation.Op == "proxyconnect":
		return Failure{Reason: "cannot be reached, as the proxy " + explain(operation.Err).Reason}
	case lookup != nil:
		return Failure{"has a name that does not resolve", "add the name to DNS or /etc/hosts", lookup.IsTemporary && !lookup.IsTimeout}
	case errors.Is(err, syscall.ECONNREFUSED):
		return Failure{"refuses the connection: nothing listens there, or a firewall rejects it", "check the address and the port, and that the server runs", true}
	case errors.Is(err, syscall.EHOSTUNREACH) || errors.Is(err, syscall.ENETUNREACH):
		return Failure{Reason: "cannot be reached: its host is down, there is no route to it, or a firewall rejects it", Remedy: "check the address, the routes and the firewalls on the way"}
	case operation != nil && operation.Op == "dial" && operation.Timeout():
		return Failure{Reason: "does not answer: its host is down, or a firewall drops the packets", Remedy: "open the port to this host in the firewalls on the way"}
	case operation != nil && operation.Op == "remote error":
		return Failure{Reason: fmt.Sprintf("ends the TLS handshake (%v)", operation.Err), Remedy: "check that the client certificate is valid, and from this server's CA"}
	case errors.Is(err, context.DeadlineExceeded):
		return Failure{Reason: "takes the connection, but does not answer in time", Remedy: "check its log, and that etcd has a quorum"}
	case timeout != nil && timeout.Timeout():
		return Failure{Reason: "takes the connection, but no TLS handshake follows", Remedy: "check the servers behind its load balancer, and that full-sized packets get through (the MTU)"}
	case errors.Is(err, io.EOF) || errors.Is(err, syscall.ECONNRESET):
		return Failure{"closes the connection without an answer", "check the servers behind its load balancer", true}
	case plain:
		return Failure{Reason: "does not speak TLS", Remedy: "check the port"}
	}
	return Failure{Reason: fmt.Sprintf("cannot be asked: %v", err)}
}

func explainCertificate(untrusted *tls.CertificateVerificationError) Failure {
	leaf := untrusted.UnverifiedCertificates[0]
	if wrong, ok := errors.AsType[x509.HostnameError](untrusted); ok {
		names := slices.Clone(leaf.DNSNames)
		for _, address := range leaf.IPAddresses {
			names = append(names, address.String())
		}
		return Failure{
			Reason: fmt.Sprintf("has a certificate that does not name %s, but only %s", wrong.Host, strings.Join(names, ", ")),
			Remedy: "use one of those names, or add this one to the certificate's SANs and issue it again",
		}
	}
	if invalid, ok := errors.AsType[x509.CertificateInvalidError](untrusted); ok && invalid.Reason == x509.Expired {
		at := func(t time.Time) string { return t.UTC().Format(time.RFC3339) }
		return Failure{
			Reason: fmt.Sprintf("has a certificate that is valid from %s to %s, which by this host's clock is not now", at(invalid.Cert.NotBefore), at(invalid.Cert.NotAfter)),
			Remedy: "set this host's clock, or renew the certificate with 'kubeadm certs renew'",
		}
	}
	return Failure{
		Reason: fmt.Sprintf("has a certificate from %q that the expected CA has not signed", leaf.Issuer),
		Remedy: "check that the address and the CA are of one cluster, and that a load balancer passes TLS through",
	}
}

// Retry calls try until it is content, a few times in three tenths of the timeout. kubeadm tries for minutes, but a play can be run again.
func Retry(timeout time.Duration, try func() (again bool)) {
	for end := time.Now().Add(timeout * 3 / 10); try() && time.Now().Before(end); {
		time.Sleep(timeout / 10)
	}
}

// IsLoopback reports whether a URL leads every host to itself.
func IsLoopback(endpoint string) bool {
	parsed, err := url.Parse(endpoint)
	if err != nil {
		return false
	}
	address, _ := netip.ParseAddr(parsed.Hostname())
	return address.IsLoopback() || address.IsUnspecified() || parsed.Hostname() == "localhost"
}
