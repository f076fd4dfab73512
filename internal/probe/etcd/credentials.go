package etcd

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"time"
)

// Credentials trusts a CA, or without one the system's, and shows a client certificate if there is one. All are PEM.
func Credentials(ca, certificate, key []byte) (*tls.Config, error) {
	settings := &tls.Config{}
	if len(ca) > 0 {
		settings.RootCAs = x509.NewCertPool()
		settings.RootCAs.AppendCertsFromPEM(ca)
	}
	if len(certificate) == 0 || len(key) == 0 {
		return settings, nil
	}
	pair, err := tls.X509KeyPair(certificate, key)
	settings.Certificates = []tls.Certificate{pair}
	return settings, err
}

// IssueCredentials makes the health check's client certificate from etcd's CA, as a joining kubeadm does, but only in memory.
func IssueCredentials(ca, caKey []byte) (*tls.Config, error) {
	settings, err := Credentials(ca, nil, nil)
	if err != nil {
		return nil, err
	}
	authority, err := tls.X509KeyPair(ca, caKey)
	if err != nil {
		return nil, err
	}
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	// It begins with the CA and lasts a day, so that it holds where the clocks differ.
	template := &x509.Certificate{
		Subject:   pkix.Name{CommonName: "kube-etcd-healthcheck-client"},
		NotBefore: authority.Leaf.NotBefore, NotAfter: time.Now().Add(24 * time.Hour),
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth},
	}
	issued, err := x509.CreateCertificate(rand.Reader, template, authority.Leaf, key.Public(), authority.PrivateKey)
	settings.Certificates = []tls.Certificate{{Certificate: append([][]byte{issued}, authority.Certificate...), PrivateKey: key}}
	return settings, err
}
