package preflight

import (
	"cmp"
	"slices"
	"strings"
)

// proxyMode returns kube-proxy's mode, or "" if kubeadm does not install it or the files do not tell.
func (p *Plan) proxyMode() string {
	if p.cluster.Cluster == nil {
		return p.Assumed.ProxyMode
	}
	skipped := p.cluster.Init.Get("skipPhases").Strings()
	if p.cluster.Cluster.Get("proxy.disabled").IsTrue() || slices.Contains(skipped, "addon") || slices.Contains(skipped, "addon/kube-proxy") {
		return ""
	}
	return cmp.Or(p.cluster.Proxy.Get("mode").Str(), "iptables")
}

// proxyModules lists the modules of the mode. The iptables mode works on either of ip_tables and nf_tables.
func (p *Plan) proxyModules() []string {
	switch p.proxyMode() {
	case "iptables":
		return []string{"nf_conntrack", "nf_nat", "ip_tables", "nf_tables"}
	case "ipvs":
		return []string{"nf_conntrack", "ip_set", "dummy", "ip_vs", "ip_vs_" + cmp.Or(p.cluster.Proxy.Get("ipvs.scheduler").Str(), "rr")}
	case "nftables":
		return []string{"nf_conntrack", "nf_nat", "nf_tables"}
	}
	return nil
}

func (j *judge) hasModule(module string) bool {
	option := strings.ToUpper(module)
	if module == "ip_tables" {
		option = "IP_NF_IPTABLES"
	}
	return j.Modules.Value[module] || j.Kernel.Value.builtWith(option, "y")
}

// kernelModules only warns: kubeadm's --skip-phases can leave kube-proxy out, and no file shows that.
func (j *judge) kernelModules() {
	const name = "ProxyModules"
	mode, needed := j.proxyMode(), j.proxyModules()
	missing := slices.DeleteFunc(slices.Clone(needed), func(module string) bool {
		return j.hasModule(module) || mode == "iptables" && strings.HasSuffix(module, "_tables") && (j.hasModule("ip_tables") || j.hasModule("nf_tables"))
	})
	switch {
	case needed == nil:
		j.skip(name, "kube-proxy is not installed, or its mode is not known here")
	case j.unknown(name, Warn, cmp.Or(j.Kernel.Err, j.Modules.Err)):
	case len(missing) > 0:
		j.warn(name, "kube-proxy cannot run in %s mode: the kernel lacks %s", mode, strings.Join(missing, ", "))
	case mode == "nftables" && !j.Kernel.Value.atLeast(5, 13):
		j.add(Result(name, Warn, "kube-proxy cannot run in nftables mode: the kernel is %s, and 5.13 or later is needed", j.Kernel.Value.Release).
			WithRemedy("boot a newer kernel, or choose another mode for kube-proxy"))
	default:
		j.pass(name, "the kernel has the modules for kube-proxy's %s mode", mode)
	}
}
