package structure

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
)

// formerFields are the fields that old guides still show, and names that people take over from flags or other tools.
// The path leads from the top of a document of the kind.
var formerFields = []struct{ kind, path, remedy string }{
	{input.ClusterKind, "api", "use controlPlaneEndpoint, and localAPIEndpoint in the InitConfiguration"},
	{input.ClusterKind, "apiServerCertSANs", "write it as apiServer.certSANs"},
	{input.ClusterKind, "apiServerExtraArgs", "write it as apiServer.extraArgs"},
	{input.ClusterKind, "apiServerExtraVolumes", "write it as apiServer.extraVolumes"},
	{input.ClusterKind, "controllerManagerExtraArgs", "write it as controllerManager.extraArgs"},
	{input.ClusterKind, "controllerManagerExtraVolumes", "write it as controllerManager.extraVolumes"},
	{input.ClusterKind, "schedulerExtraArgs", "write it as scheduler.extraArgs"},
	{input.ClusterKind, "schedulerExtraVolumes", "write it as scheduler.extraVolumes"},
	{input.ClusterKind, "auditPolicy", "pass the audit flags in apiServer.extraArgs, and mount their files"},
	{input.ClusterKind, "kubeProxy", "put its settings into a KubeProxyConfiguration document"},
	{input.ClusterKind, "kubeletConfiguration", "put its settings into a KubeletConfiguration document"},
	{input.ClusterKind, "networking.podCIDR", "write it as podSubnet"},
	{input.ClusterKind, "dns.type", "remove it: kubeadm installs only CoreDNS"},
	{input.InitKind, "apiEndpoint", "write it as localAPIEndpoint"},
	{input.InitKind, "nodeRegistration.labels", "pass the flag node-labels in kubeletExtraArgs"},
	{input.JoinKind, "nodeRegistration.labels", "pass the flag node-labels in kubeletExtraArgs"},
	{input.JoinKind, "controlPlaneEndpoint", "write it as discovery.bootstrapToken.apiServerEndpoint"},
	{input.AuditPolicyKind, "rules[].stages", "a rule names the stages to leave out: list the others under omitStages"},
	{input.AuditPolicyKind, "stages", "a policy names the stages to leave out: list the others under omitStages"},
	{input.AuditPolicyKind, "rules[].groups", "write it as userGroups or, for an API group, as group in an item of resources"},
	{input.AuditPolicyKind, "rules[].apiGroups", "give each API group an item under resources, with the field group"},
	{input.AuditPolicyKind, "rules[].resources[].apiGroups", "write it as group, with one API group in each item"},
}

func (u unknown) isFormer() bool {
	if u.document == nil {
		return false
	}
	if u.entry.Name == "writable" && strings.HasSuffix(u.relativePath(u.entry.Parent), "extraVolumes[]") {
		u.report.Remedy("write readOnly, with the opposite value")
		return true
	}
	path := u.relativePath(u.entry)
	for _, former := range formerFields {
		if former.kind == u.document.Kind && strings.EqualFold(former.path, path) {
			u.report.Remedy("%s", former.remedy)
			return true
		}
	}
	return false
}
