package run

import (
	"bytes"
	"encoding/json"

	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/checks"
	"github.com/kubeadm-lint/kubeadm-lint/internal/secret"
)

// ForRole is Preflight with what only the role needs: the host's station, and the documents that its init will store in the cluster.
func ForRole(options preflight.Options) (report *preflight.Report, station *preflight.Station, stores []byte, err error) {
	survey := &check.Survey{Timeout: options.Timeout}
	if report, err = With(survey, checks.All(), options); err != nil {
		return nil, nil, nil, err
	}
	if report.Operation == preflight.Init {
		stores = clusterWide(report.Plan.File)
	}
	return report, newStation(survey, report.Plan), stores, nil
}

// clusterWide leaves out the InitConfiguration, which has the token and the certificate key.
// The other documents' secrets are masked here, value by value, since Ansible's -vvv shows all that a host answers.
func clusterWide(file *model.View) []byte {
	var texts [][]byte
	for _, document := range []*model.Document{file.Cluster, file.Kubelet, file.Proxy} {
		if document == nil || document.Root.Broken {
			continue
		}
		if fields, ok := document.Root.Value().(map[string]any); ok {
			fields["apiVersion"], fields["kind"] = document.APIVersion, document.Kind
			if text, err := json.Marshal(fields); err == nil {
				texts = append(texts, secret.Mask(text))
			}
		}
	}
	return bytes.Join(texts, []byte("\n---\n"))
}
