package kubeapi

import (
	"errors"
	"net"
	"net/http"
	"strings"
	"time"
)

// Access is a server, what it is verified with, and who we are to it. A host that joins has these in place of a kubeconfig.
type Access struct {
	server server
	user   user
}

// Unverified reaches a server as nobody, and takes any certificate.
func Unverified(address string) Access { return Access{server: server{URL: address, Insecure: true}} }

// Verified reaches a server whose certificate a CA has signed, with a token or, if that is "", as nobody.
func Verified(address string, ca []byte, token string) Access {
	return Access{server{URL: address, CA: ca}, user{Token: token}}
}

// Through makes requests go through a proxy, whatever the environment says.
func (a Access) Through(proxy string) Access {
	a.server.Proxy = proxy
	return a
}

// Server returns the server's URL.
func (a Access) Server() string { return a.server.URL }

// CA returns the authority as PEM. Without one, the system's count.
func (a Access) CA() []byte { return a.server.CA }

// IsVerified reports whether the server has to prove who it is.
func (a Access) IsVerified() bool {
	return !a.server.Insecure && strings.HasPrefix(a.server.URL, "https://")
}

// HasCredentials reports whether we are somebody.
func (a Access) HasCredentials() bool {
	u := a.user
	return u.Token != "" || len(u.Certificate) > 0 || u.Exec != nil || u.AuthProvider != nil || u.Username != ""
}

// ReadDiscoveryFile reads the kubeconfig that a join discovers its cluster by.
func ReadDiscoveryFile(path string) (Access, error) {
	file, err := readKubeconfig(path)
	if err != nil {
		return Access{}, err
	}
	a, err := file.discovered()
	if err == nil {
		err = readFiles(&a.server, &a.user)
	}
	return a, err
}

// ErrNotSelfContained is for a kubeconfig from the network that would have us read a file or run a program.
var ErrNotSelfContained = errors.New("it names a file or a program on this host")

// ParseDiscovery reads a kubeconfig that came over the network: that of cluster-info, or a discovery file.
func ParseDiscovery(text []byte) (Access, error) {
	var file kubeconfig
	if err := decode(text, &file); err != nil {
		return Access{}, err
	}
	a, err := file.discovered()
	if err == nil && (a.server.CAFile+a.user.CertificateFile+a.user.KeyFile+a.user.TokenFile != "" || a.user.Exec != nil) {
		return Access{}, ErrNotSelfContained
	}
	return a, err
}

// ServerIn returns the URL of a kubeconfig's server, or "".
func ServerIn(text []byte) string {
	var file kubeconfig
	if decode(text, &file) != nil {
		return ""
	}
	a, _ := file.discovered()
	return a.Server()
}

// discovered takes the cluster that has no name before that of the current context:
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/util/kubeconfig/kubeconfig.go
func (k kubeconfig) discovered() (Access, error) {
	context, _ := find(k.Contexts, "context", k.CurrentContext)
	cluster, err := find(k.Clusters, "cluster", "")
	if err != nil {
		if cluster, err = find(k.Clusters, "cluster", context.Context.Cluster); err != nil {
			return Access{}, errors.New("it has neither a cluster without a name nor a current-context that leads to one")
		}
	}
	identity, _ := find(k.Users, "user", context.Context.User)
	if _, err := serverAddress(cluster.Cluster.URL); err != nil {
		return Access{}, err
	}
	return Access{cluster.Cluster, identity.User}, validate(cluster.Cluster, identity.User)
}

// Connect makes a client on which each request has the whole timeout. It keeps credentials from a server that is not verified.
// Connecting and the TLS handshake each give up after patience, so that an error tells how far a request came.
func (a Access) Connect(timeout, patience time.Duration) (*Joiner, error) {
	if !a.IsVerified() {
		a.user = user{}
	}
	c := newClient(timeout)
	if err := c.configure(a.server, a.user); err != nil {
		return nil, err
	}
	c.transport.DialContext, c.transport.TLSHandshakeTimeout = (&net.Dialer{Timeout: patience}).DialContext, patience
	return &Joiner{*c}, nil
}

// Proxy returns the host of the proxy that requests go through, or "".
func (j *Joiner) Proxy() string {
	if proxy, _ := j.client.transport.Proxy(&http.Request{URL: j.client.server}); proxy != nil {
		return proxy.Host
	}
	return ""
}
