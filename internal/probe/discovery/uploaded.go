package discovery

import (
	"crypto/aes"
	"crypto/cipher"
	"encoding/hex"
	"errors"

	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
)

// The names in the Secret of the files for an external etcd.
const (
	ExternalEtcdCA          = "external-etcd-ca.crt"
	ExternalEtcdCertificate = "external-etcd.crt"
	ExternalEtcdKey         = "external-etcd.key"
)

// Uploaded is the Secret kubeadm-certs. It stays in memory.
type Uploaded struct {
	// Absent tells that there is none, or that it was never made readable. WrongKey tells that the key does not open it.
	Absent, WrongKey bool
	// Files are PEM, by names such as etcd-ca.key. One that the uploading host lacked is "".
	Files map[string]string
}

// Uploaded reads and opens the certificates, in a cluster that was found without a fault.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/phases/copycerts/copycerts.go
func (c Cluster) Uploaded(key string) (Uploaded, error) {
	sealed, err := ask(c.timeout, c.joiner.UploadedCertificates)
	if kubeapi.IsNotFound(err) || kubeapi.IsForbidden(err) {
		return Uploaded{Absent: true}, nil
	} else if err != nil {
		return Uploaded{}, err
	}
	files := map[string]string{}
	for name, content := range sealed {
		if len(content) > 0 {
			content, err = open(content, key)
		}
		if err != nil {
			return Uploaded{WrongKey: true}, nil
		}
		files[name] = string(content)
	}
	return Uploaded{Files: files}, nil
}

func open(sealed []byte, hexKey string) ([]byte, error) {
	key, malformed := hex.DecodeString(hexKey)
	block, err := aes.NewCipher(key)
	if err = errors.Join(malformed, err); err != nil {
		return nil, err
	}
	gcm, err := cipher.NewGCMWithRandomNonce(block) // the nonce comes first, as kubeadm writes it
	if err != nil {
		return nil, err
	}
	return gcm.Open(nil, nil, sealed, nil)
}
