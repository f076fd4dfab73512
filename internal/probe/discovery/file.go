package discovery

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/reach"
)

// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/discovery/file/file.go
func (j Join) byFile() (none kubeapi.Access, failed *Fault) {
	access, err := j.readFile()
	if err != nil {
		failed = fault(Finding, "correct the file, or discovery.file.kubeConfigPath", "the discovery file %s cannot be used: %v", j.fileName(), err)
		failed.Unsure = errors.Is(err, kubeapi.ErrNotSelfContained)
		return none, failed
	}
	if j.BootstrapToken == "" && !access.HasCredentials() {
		return none, fault(Admission, "set discovery.tlsBootstrapToken, or put a user into the file", "the discovery file %s has no credentials, and there is no tlsBootstrapToken", j.fileName())
	}
	if !access.IsVerified() {
		failed = fault(Finding, "give the file's cluster an https server and its CA, and remove insecure-skip-tls-verify",
			"the discovery file %s does not verify its server, so no credential is sent there, and the cluster is not asked", j.fileName())
		failed.Unsure = true
		return none, failed
	}
	// The file has all that is needed, so it does no harm if cluster-info is private.
	if _, status, failed := j.clusterInfo(access); failed != nil && status != http.StatusForbidden {
		return none, failed
	}
	if j.BootstrapToken != "" {
		return kubeapi.Verified(access.Server(), access.CA(), j.BootstrapToken), nil
	}
	return access, nil
}

func (j Join) isURL() bool { return strings.HasPrefix(j.File, "https://") }

// fileName leaves out the parts of a URL that may hold a credential.
func (j Join) fileName() string {
	if address, err := url.Parse(j.File); j.isURL() && err == nil {
		return "https://" + address.Host + address.Path
	}
	return j.File
}

// largestFile is many times a kubeconfig with a bundle of CAs.
const largestFile = 1 << 20

func (j Join) readFile() (kubeapi.Access, error) {
	if !j.isURL() {
		return kubeapi.ReadDiscoveryFile(j.File)
	}
	response, err := (&http.Client{Timeout: j.Timeout}).Get(j.File)
	if err != nil {
		return kubeapi.Access{}, errors.New("its server " + reach.Explain(err, "").Reason)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return kubeapi.Access{}, fmt.Errorf("its server answers with status %d", response.StatusCode)
	}
	text, err := io.ReadAll(io.LimitReader(response.Body, largestFile))
	if err != nil {
		return kubeapi.Access{}, err
	}
	return kubeapi.ParseDiscovery(text)
}
