package join

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/discovery"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

var stored = &check.Check{
	Name: "InheritedConfiguration", Own: true, Severity: finding.Error,
	Summary: "The ConfigMaps kubeadm-config and kubelet-config exist, and this host's kubeadm can read them.",
	Remedy:  "correct the ConfigMap with 'kubectl -n kube-system edit configmap', or run 'kubeadm init phase upload-config all --config FILE' on a control-plane node",
	When:    anyJoin,
	Needs:   []check.Need{facts.Discovery},
	Judge:   judgeStored,
}

func judgeStored(h *check.Host) {
	if h.LeftToInstaller() || reportsDiscovery(h, discovery.Reading) {
		return
	}
	switch cluster := h.Stored.Cluster; {
	case cluster == nil || cluster.Implied || cluster.Root.Broken && cluster.Type != "":
		h.Fail("the ConfigMap kube-system/kubeadm-config holds no ClusterConfiguration that can be read")
	case cluster.Type == "" || cluster.Release != h.Stored.Kubeadm:
		h.Fail("the cluster's configuration has the apiVersion %s, which kubeadm %s cannot read", words.Quote(cluster.APIVersion), h.Kubeadm.Release).
			Remedy("install the kubeadm that last made or upgraded the cluster")
	case h.Stored.Kubelet == nil || h.Stored.Kubelet.Root.Broken:
		h.Fail("the ConfigMap kube-system/kubelet-config holds no KubeletConfiguration that can be read")
	default:
		h.Pass("the cluster's configuration was read, and this host is judged by it")
	}
}
