package files

import (
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

var etcdCertificates = &check.Check{
	Name: "ExternalEtcdClientCertificates", Severity: finding.Error,
	Summary: "The files that etcd.external names as caFile, certFile and keyFile exist.",
	Remedy:  "copy the files to the node, or correct their paths in etcd.external",
	When:    check.When{Text: "init; control-plane join without a certificate key", Holds: func(p *preflight.Plan) bool { return p.ControlPlane && !p.IsUpgrade() && !p.DownloadsCertificates() }},
	Needs:   []check.Need{facts.Path},
	Judge:   judgeEtcdCertificates,
}

func judgeEtcdCertificates(h *check.Host) {
	access := facts.ExternalEtcd(h.Plan)
	filesExist(h, slices.DeleteFunc([]string{access.CAFile, access.CertFile, access.KeyFile}, func(path string) bool { return path == "" }))
}

func filesExist(h *check.Host, paths []string) {
	for _, path := range paths {
		switch err := facts.Path.Err(h, path); {
		case h.LeftToInstaller():
		case probe.IsMissing(err):
			h.Fail("%s does not exist", path)
		case !h.Unknown(preflight.Fail, err):
			h.Pass("found %s", path)
		}
	}
}
