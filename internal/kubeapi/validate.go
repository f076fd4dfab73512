package kubeapi

import (
	"errors"
)

// validate refuses the entries that kubectl and kubeadm refuse, rather than act as someone whom the user did not mean:
// https://github.com/kubernetes/client-go/blob/v0.34.3/tools/clientcmd/validation.go
func validate(s server, u user) error {
	hasCertificate := u.CertificateFile != "" || len(u.Certificate) > 0
	switch {
	case s.CAFile != "" && len(s.CA) > 0:
		return errors.New("its cluster has both certificate-authority and certificate-authority-data; keep one")
	case u.CertificateFile != "" && len(u.Certificate) > 0:
		return errors.New("its user has both client-certificate and client-certificate-data; keep one")
	case hasCertificate && (u.KeyFile == "") == (len(u.Key) == 0):
		return errors.New("its user needs either client-key or client-key-data beside the certificate")
	case u.Token != "" && u.Username != "":
		return errors.New("its user has both a token and a username; keep the token")
	case u.As == "" && (u.AsUID != "" || len(u.AsGroups)+len(u.AsExtra) > 0):
		return errors.New("its user has as-groups, as-uid or as-user-extra, but no 'as' that names the user to act as")
	case u.Exec != nil && u.AuthProvider != nil:
		return errors.New("its user has both an exec plugin and an auth-provider; keep the plugin")
	case u.Exec != nil:
		return u.Exec.validate()
	}
	return nil
}

func repeatedName(lists ...[]entry) (name string, repeated bool) {
	for _, entries := range lists {
		seen := map[string]bool{}
		for _, e := range entries {
			if seen[e.Name] {
				return e.Name, true
			}
			seen[e.Name] = true
		}
	}
	return "", false
}
