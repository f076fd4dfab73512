package kubelet

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/pkg/kubelet/sysctl/allowlist.go

var sysctl = &rule.Rule{
	ID:       "kubelet-sysctl",
	Severity: finding.Error,
	Summary:  "A sysctl for pods is malformed, or belongs to the whole node.",
	Detail: "allowedUnsafeSysctls and defaultPodSysctls take only sysctls that each pod has for itself, and the kubelet exits on any other. " +
		"Set those of the node, such as vm.max_map_count, on the node.",
	Bad:  rule.Kubelet + "allowedUnsafeSysctls:\n- vm.max_map_count\n",
	Good: rule.Kubelet + "allowedUnsafeSysctls:\n- net.core.somaxconn\n",
}

func (c *check) sysctls() {
	for _, item := range c.given("allowedUnsafeSysctls").Items() {
		c.podSysctl(item, item.Str(), true)
	}

	const defaultsPath = "defaultPodSysctls"
	defaults := c.entries(defaultsPath)
	if len(defaults) == 0 || !c.needs("DefaultPodSysctls", c.given(defaultsPath), "setting sysctls for every pod") {
		return
	}
	seen := map[string]bool{}
	for _, entry := range defaults {
		name := dotted(entry.Name)
		if c.podSysctl(entry, entry.Name, false) && seen[name] {
			c.ReportKey(sysctl, entry, "%s is set twice", words.Quote(name)).Remedy("remove one")
		}
		seen[name] = true
	}
}

// podSysctl expects the name of a sysctl that a namespace keeps apart, or if allowed a prefix and '*'. It reports whether it is.
func (c *check) podSysctl(at *yamldoc.Node, name string, allowPrefix bool) bool {
	stem, example := name, name
	if prefix, ok := strings.CutSuffix(name, "*"); ok && allowPrefix {
		stem, example = prefix, prefix+"x"
	}
	switch {
	case !isSysctlName(example):
		c.Report(sysctl, at, "%s is not the name of a sysctl", words.Quote(name)).
			Remedy("give one name in lower case, such as net.core.somaxconn")
	case !c.isNamespaced(dotted(stem)):
		c.Report(sysctl, at, "%s is not a namespaced sysctl, so the kubelet cannot allow it for pods", words.Quote(name)).
			Remedy("set it on the node; pods have net.*, fs.mqueue.*, kernel.msg*, kernel.shm* and kernel.sem")
	default:
		return true
	}
	return false
}

func isSysctlName(name string) bool {
	const longest = 253
	for part := range strings.SplitSeq(strings.ReplaceAll(name, "/", "."), ".") {
		if !expect.IsWord(part, expect.LowerAlphanumerics, "-_") {
			return false
		}
	}
	return len(name) <= longest
}

func (c *check) isNamespaced(name string) bool {
	more := catalog.MoreNamespacedSysctls.In(c.Release)
	ipc := []string{"sem", "shm", "shmall", "shmmax", "shmmni", "shm_rmid_forced", "msg", "msgmax", "msgmnb", "msgmni"}
	if rest, ok := strings.CutPrefix(name, "kernel."); ok {
		return slices.Contains(ipc, rest) || rest == "domainname" && more
	}
	return strings.HasPrefix(name, "net.") || strings.HasPrefix(name, "fs.mqueue.") || strings.HasPrefix(name, "user.") && more
}

// dotted rewrites net/ipv4/conf/eth0.100/rp_filter as sysctl does, to net.ipv4.conf.eth0/100.rp_filter.
func dotted(name string) string {
	if i := strings.IndexAny(name, "./"); i < 0 || name[i] == '.' {
		return name
	}
	return strings.NewReplacer(".", "/", "/", ".").Replace(name)
}
