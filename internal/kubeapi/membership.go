package kubeapi

import (
	"crypto/tls"
	"errors"
	"net/http"
	"strings"
)

// NodeIdentity returns the node that a kubelet's kubeconfig stands for,
// and whether its certificate is in a file, where the kubelet rotates it, and not in the kubeconfig, where init first puts it.
func (c *Client) NodeIdentity(kubeconfig string) (name string, rotated bool, err error) {
	if c.certificate == nil || !strings.HasPrefix(c.certificate.Subject.CommonName, "system:node:") {
		return "", false, errors.New("it has no certificate of a node")
	}
	file, err := readKubeconfig(kubeconfig)
	for _, entry := range file.Users {
		rotated = rotated || entry.User.CertificateFile != ""
	}
	return strings.TrimPrefix(c.certificate.Subject.CommonName, "system:node:"), rotated, err
}

// FindNode looks a node up. disowned tells an API server that does not know the node or the client from one that does not answer.
func (c *Client) FindNode(name string) (disowned bool, err error) {
	if err = c.send(request{method: http.MethodGet, path: "/api/v1/nodes/" + name}, new(struct{})); err == nil {
		return false, nil
	}
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	return untrusted || IsNotFound(err) || IsForbidden(err) || refusalOf(err).code == http.StatusUnauthorized, c.explain(err)
}
