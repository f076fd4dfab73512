package join

import (
	"cmp"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
)

var clusterVersion = &check.Check{
	Name: "ClusterVersion", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "This host's kubeadm is at most one minor version newer than the cluster. A kubeadm that is older than the cluster, and a kubelet outside the supported version skew, give a warning.",
	Remedy:  "install the kubeadm and the kubelet of the cluster's version",
	When:    anyJoin,
	Needs:   []check.Need{facts.Discovery, facts.KubeletVersion},
	Judge:   judgeClusterVersion,
}

// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/util/config/common.go
func judgeClusterVersion(h *check.Host) {
	if skipsUnstored(h) {
		return
	}
	cluster := version.Parse(h.Stored.Cluster.Get("kubernetesVersion").Str())
	switch kubeadm := h.Kubeadm.Release; {
	case h.LeftToInstaller():
		return
	case cluster.Release == 0:
		h.Skip("the cluster's configuration names no version")
		return
	case cluster.Release > kubeadm:
		h.Warn("kubeadm %s is older than the cluster's %s, and may drop settings that it does not know", kubeadm, cluster.Text)
	case !version.Deploys(kubeadm, cluster.Release):
		h.Fail("the cluster is at %s, and kubeadm %s joins no cluster older than %s", cluster.Text, kubeadm, kubeadm-1)
	default:
		h.Pass("kubeadm %s can join the cluster's %s", kubeadm, cluster.Text)
	}
	// In the middle of an upgrade, the API servers may be behind the stored version.
	if facts.IsFound(h) {
		cluster = cmp.Or(version.Parse(facts.Discovery.Value(h).Version), cluster)
	}
	judgeKubeletSkew(h, cluster)
}

// judgeKubeletSkew only warns, since such a kubelet registers and runs pods.
func judgeKubeletSkew(h *check.Host, apiServer version.Version) {
	const furthestBehind = 3
	installed, err := facts.InstalledKubelet(h)
	if err != nil {
		return // KubeletVersion says why
	}
	switch kubelet := catalog.Release(installed.Minor()); {
	case kubelet > apiServer.Release:
		h.Warn("the kubelet is %s, and is not supported ahead of the API server's %s", installed, apiServer.Text)
	case kubelet < apiServer.Release-furthestBehind:
		h.Warn("the kubelet is %s, and is not supported more than three minor versions behind the API server's %s", installed, apiServer.Text)
	}
}
