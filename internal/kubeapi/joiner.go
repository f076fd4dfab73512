package kubeapi

import (
	"errors"
	"net/http"
	"net/url"
	"slices"
	"time"
)

// Joiner reads what a host may read before it joins. It asks once, and leaves the errors for its caller to explain.
type Joiner struct{ client Client }

// StatusOf returns the HTTP status of a refusal, 200 for an answer that is not an API server's, and 0 where there was no answer.
func StatusOf(err error) int {
	if errors.Is(err, errNoAPIServer) {
		return http.StatusOK
	}
	return refusalOf(err).code
}

// Address returns the server's host and port.
func (j *Joiner) Address() string { return j.client.server.Host }

func (j *Joiner) get(path string, query url.Values, into any) error {
	c := j.client
	c.deadline = time.Now().Add(c.timeout)
	return c.send(request{method: http.MethodGet, path: path, query: query}, into)
}

// ClusterInfo is the public ConfigMap with the cluster's address and CA, and their signature by each token.
type ClusterInfo struct {
	Metadata struct{ CreationTimestamp time.Time }
	Data     map[string]string
}

// ClusterInfo needs no credentials.
func (j *Joiner) ClusterInfo() (info ClusterInfo, err error) {
	err = j.get("/api/v1/namespaces/kube-public/configmaps/cluster-info", nil, &info)
	return info, err
}

// ConfigMap reads the ConfigMap of a slot.
func (j *Joiner) ConfigMap(slot Slot) (*ConfigMap, error) {
	var configMap ConfigMap
	return &configMap, j.get(configMaps+slot.ConfigMap, nil, &configMap)
}

// Version returns the version of the API server that answers.
func (j *Joiner) Version() (string, error) {
	var info struct{ GitVersion string }
	err := j.get("/version", nil, &info)
	return info.GitVersion, err
}

// Advertised returns the host and port that the API server which answers gives as its own.
func (j *Joiner) Advertised() (string, error) {
	var versions struct {
		ServerAddressByClientCIDRs []struct{ ServerAddress string }
	}
	if err := j.get("/api", nil, &versions); err != nil {
		return "", err
	}
	if len(versions.ServerAddressByClientCIDRs) == 0 {
		return "", errNoAPIServer
	}
	return versions.ServerAddressByClientCIDRs[0].ServerAddress, nil
}

// IsReady reports whether a node is Ready.
func (j *Joiner) IsReady(name string) (bool, error) {
	var node nodeObject
	err := j.get("/api/v1/nodes/"+url.PathEscape(name), nil, &node)
	return slices.Contains(node.Status.Conditions, condition{Type: "Ready", Status: "True"}), err
}

// ListCertificateRequests does what a kubelet has to do while it waits for its certificate, for no request at all.
func (j *Joiner) ListCertificateRequests() error {
	return j.get("/apis/certificates.k8s.io/v1/certificatesigningrequests", url.Values{"fieldSelector": {"metadata.name=kubeadm-lint"}}, new(struct{}))
}

// UploadedCertificates returns the encrypted files of the Secret kubeadm-certs.
func (j *Joiner) UploadedCertificates() (map[string][]byte, error) {
	var secret struct{ Data map[string][]byte }
	err := j.get("/api/v1/namespaces/kube-system/secrets/kubeadm-certs", nil, &secret)
	return secret.Data, err
}
