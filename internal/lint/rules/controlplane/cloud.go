package controlplane

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// cloudProvider checks a flag that has only one value left, now that no provider is built in.
func (c command) cloudProvider() {
	n := c.filled("cloud-provider")
	if n == nil || c.Value("feature-gates").Broken {
		return
	}
	gates := c.Gates()
	isBuiltIn := func(provider *yamldoc.Node) bool {
		return provider.Str() == "gce" && !catalog.NoBuiltInCloud.In(c.Release)
	}
	switch {
	case n.Str() == "external" && c.Component == catalog.APIServer:
		expect.NeedsGate(c.Pass, flagNeedsGate, n, "an external cloud provider", gates, "DisableCloudProviders")
		expect.NeedsGate(c.Pass, flagNeedsGate, n, "an external cloud provider", gates, "DisableKubeletCloudCredentialProviders")
	case n.Str() == "external" && !catalog.NoCloudVolumePlugin.In(c.Release):
		if plugin := c.filled("external-cloud-volume-plugin"); plugin != nil && !isBuiltIn(plugin) {
			c.Report(flagValue, plugin, "Kubernetes %s has no built-in cloud provider %s", c.Release, words.Show(plugin)).Remedy("remove it, and use the provider's CSI driver")
		}
	case n.Str() == "external", isBuiltIn(n) && !gates.Enabled("DisableCloudProviders"):
	default:
		c.Report(flagValue, n, "Kubernetes %s has no built-in cloud provider %s", c.Release, words.Show(n)).
			Remedy("write 'external', and run the provider's cloud controller manager")
	}
}
