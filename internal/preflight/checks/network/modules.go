package network

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

var kernelModules = &check.Check{
	Name: "ProxyModules", Own: true, Severity: finding.Warning,
	Summary: "The kernel modules that kube-proxy needs in its mode are built in, loaded or installed.",
	Remedy:  "install the package with the kernel's extra modules, or set another mode in the KubeProxyConfiguration",
	When:    check.AnyNode,
	Needs:   []check.Need{facts.Kernel, facts.Modules},
	Judge:   judgeKernelModules,
}

// judgeKernelModules only warns: kubeadm's --skip-phases can leave kube-proxy out, and no file shows that.
func judgeKernelModules(h *check.Host) {
	mode, needed := proxyMode(h), proxyModules(h)
	found, err := facts.Modules.Get(h, strings.Join(needed, " "))
	hasModule := func(module string) bool {
		return found[module] || facts.Kernel.Value(h).BuiltWith(optionOf(module), "y")
	}
	missing := slices.DeleteFunc(slices.Clone(needed), func(module string) bool {
		return hasModule(module) || mode == "iptables" && strings.HasSuffix(module, "_tables") && (hasModule("ip_tables") || hasModule("nf_tables"))
	})
	switch {
	case needed == nil:
		h.Skip("kube-proxy is not installed, or its mode is not known here")
	case h.Unknown(preflight.Warn, cmp.Or(facts.Kernel.Err(h), err)):
	case len(missing) > 0:
		h.Warn("kube-proxy cannot run in %s mode: the kernel lacks %s", mode, strings.Join(missing, ", "))
	case mode == "nftables" && !facts.Kernel.Value(h).AtLeast(5, 13):
		h.Warn("kube-proxy cannot run in nftables mode: the kernel is %s, and 5.13 or later is needed", facts.Kernel.Value(h).Release).
			Remedy("boot a newer kernel, or set another mode in the KubeProxyConfiguration")
	default:
		h.Pass("the kernel has the modules for kube-proxy's %s mode", mode)
	}
}

// proxyMode returns kube-proxy's mode, or "" if kubeadm does not install it or the files do not tell.
func proxyMode(h *check.Host) string {
	if h.View.Cluster == nil {
		return h.Assumed.ProxyMode
	}
	if h.View.LeavesOut("proxy", "kube-proxy") {
		return ""
	}
	return cmp.Or(h.View.Proxy.Get("mode").Str(), "iptables")
}

// proxyModules lists the modules of the mode. The iptables mode works on either of ip_tables and nf_tables.
func proxyModules(h *check.Host) []string {
	switch proxyMode(h) {
	case "iptables":
		return []string{"nf_conntrack", "nf_nat", "ip_tables", "nf_tables"}
	case "ipvs":
		return []string{"nf_conntrack", "ip_set", "dummy", "ip_vs", "ip_vs_" + cmp.Or(h.View.Proxy.Get("ipvs.scheduler").Str(), "rr")}
	case "nftables":
		return []string{"nf_conntrack", "nf_nat", "nf_tables"}
	}
	return nil
}

// optionOf returns the option of the kernel's build that gives a module.
func optionOf(module string) string {
	if module == "ip_tables" {
		return "IP_NF_IPTABLES"
	}
	return strings.ToUpper(module)
}
