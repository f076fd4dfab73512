package structure

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/config"
)

// formerFields are the fields that old guides still show, and names that people take over from flags or other tools.
// The path leads from the top of a document of the kind.
var formerFields = []struct{ kind, path, remedy string }{
	{config.ClusterKind, "api", "use controlPlaneEndpoint, and localAPIEndpoint in the InitConfiguration"},
	{config.ClusterKind, "apiServerCertSANs", "write it as apiServer.certSANs"},
	{config.ClusterKind, "apiServerExtraArgs", "write it as apiServer.extraArgs"},
	{config.ClusterKind, "apiServerExtraVolumes", "write it as apiServer.extraVolumes"},
	{config.ClusterKind, "controllerManagerExtraArgs", "write it as controllerManager.extraArgs"},
	{config.ClusterKind, "controllerManagerExtraVolumes", "write it as controllerManager.extraVolumes"},
	{config.ClusterKind, "schedulerExtraArgs", "write it as scheduler.extraArgs"},
	{config.ClusterKind, "schedulerExtraVolumes", "write it as scheduler.extraVolumes"},
	{config.ClusterKind, "auditPolicy", "pass the audit flags in apiServer.extraArgs, and mount their files"},
	{config.ClusterKind, "kubeProxy", "put its settings into a KubeProxyConfiguration document"},
	{config.ClusterKind, "kubeletConfiguration", "put its settings into a KubeletConfiguration document"},
	{config.ClusterKind, "networking.podCIDR", "write it as podSubnet"},
	{config.ClusterKind, "networking.podNetworkCIDR", "write it as podSubnet"},
	{config.ClusterKind, "networking.serviceCIDR", "write it as serviceSubnet"},
	{config.ClusterKind, "dns.type", "remove it: kubeadm installs only CoreDNS"},
	{config.InitKind, "apiEndpoint", "write it as localAPIEndpoint"},
	{config.InitKind, "nodeRegistration.labels", "pass the flag node-labels in kubeletExtraArgs"},
	{config.JoinKind, "nodeRegistration.labels", "pass the flag node-labels in kubeletExtraArgs"},
	{config.JoinKind, "controlPlaneEndpoint", "write it as discovery.bootstrapToken.apiServerEndpoint"},
	{config.KubeletKind, "nodeLabels", "pass the flag node-labels in nodeRegistration.kubeletExtraArgs"},
	{config.KubeletKind, "nodeIP", "pass the flag node-ip in nodeRegistration.kubeletExtraArgs"},
	{config.KubeletKind, "cloudProvider", "pass the flag cloud-provider in nodeRegistration.kubeletExtraArgs"},
	{config.KubeletKind, "rootDir", "pass the flag root-dir in nodeRegistration.kubeletExtraArgs"},
}

func (u unknown) isFormer() bool {
	if u.document == nil {
		return false
	}
	if u.entry.Name == "writable" && strings.HasSuffix(u.relativePath(u.entry.Parent), "extraVolumes[]") {
		u.report.Remedy("write readOnly, with the opposite value")
		return true
	}
	path := u.entry.Path()
	for _, former := range formerFields {
		if former.kind == u.document.Kind && strings.EqualFold(former.path, path) {
			u.report.Remedy("%s", former.remedy)
			return true
		}
	}
	return false
}
