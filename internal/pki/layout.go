package pki

import "crypto/x509"

// The authorities, by their paths in the directory of certificates, less .crt and .key.
const (
	ClusterCA    = "ca"
	FrontProxyCA = "front-proxy-ca"
	EtcdCA       = "etcd/ca"
)

// Leaf is a certificate that kubeadm issues.
type Leaf struct {
	// Name and Authority are paths in the directory of certificates, less .crt and .key.
	Name, Authority string
	Usage           x509.ExtKeyUsage
}

// Authorities lists those of a control plane.
func Authorities(localEtcd bool) []string {
	if localEtcd {
		return []string{ClusterCA, FrontProxyCA, EtcdCA}
	}
	return []string{ClusterCA, FrontProxyCA}
}

// Leaves lists those of a control plane.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/phases/certs/certlist.go
func Leaves(localEtcd bool) []Leaf {
	const server, client = x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth
	leaves := []Leaf{{"apiserver", ClusterCA, server}, {"apiserver-kubelet-client", ClusterCA, client}, {"front-proxy-client", FrontProxyCA, client}}
	if !localEtcd {
		return leaves
	}
	return append(leaves,
		Leaf{"etcd/server", EtcdCA, server}, Leaf{"etcd/peer", EtcdCA, server},
		Leaf{"etcd/healthcheck-client", EtcdCA, client}, Leaf{"apiserver-etcd-client", EtcdCA, client})
}

// Kubeconfig is the current context of a kubeconfig, with the content of the files that it names.
type Kubeconfig struct {
	Server string
	// ServerName is what the server's certificate has to name in place of the server's host, or "".
	ServerName string
	// CA, Certificate and Key are PEM. A user with a token or a plugin has no certificate.
	CA, Certificate, Key []byte
}
