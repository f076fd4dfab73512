package checkname

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
)

const clusterUpgrade = "upgrade-check"

var clusterChecks = []Declaration{
	{
		Name: "CoreDNSUnsupportedPlugins", Scope: Cluster, When: clusterUpgrade, Level: finding.Error,
		Summary: "kubeadm can carry every plugin of the Corefile over to the new CoreDNS.",
		Remedy:  "remove the plugin from the Corefile, or manage CoreDNS yourself and ignore the check",
	},
	{
		Name: "CoreDNSMigration", Scope: Cluster, When: clusterUpgrade, Level: finding.Error,
		Summary: "kubeadm can migrate the Corefile.",
		Remedy:  "mend the Corefile, or manage CoreDNS yourself and ignore the check",
	},
	{
		Name: "CreateJob", Scope: Cluster, When: clusterUpgrade, Level: finding.Error,
		Summary: "The cluster can run a Job in kube-system.",
		Remedy:  "make a node ready and schedulable",
	},
	{
		Name: "ControlPlaneNodesReady", Scope: Cluster, When: clusterUpgrade, Level: finding.Error,
		Summary: "Every control-plane node is Ready.",
		Remedy:  "repair or remove the nodes that are not Ready",
	},
}
