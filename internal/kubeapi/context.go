package kubeapi

import (
	"errors"
	"os"

	"github.com/kubeadm-lint/kubeadm-lint/internal/pki"
)

// ReadContext reads a kubeconfig's current context, and connects to nothing. Only the kubeconfig's own absence is fs.ErrNotExist.
func ReadContext(path string) (pki.Kubeconfig, error) {
	if _, err := os.Stat(path); err != nil {
		return pki.Kubeconfig{}, err
	}
	s, u, err := currentContext([]string{path})
	if err != nil {
		return pki.Kubeconfig{}, errors.New(err.Error())
	}
	return pki.Kubeconfig{Server: s.URL, ServerName: s.ServerName, CA: s.CA, Certificate: u.Certificate, Key: u.Key}, nil
}
