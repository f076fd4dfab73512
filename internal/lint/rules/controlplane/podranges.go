package controlplane

import (
	"cmp"
	"net/netip"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kube-controller-manager/app/core.go

const dualStack = rule.Cluster + "networking:\n  podSubnet: 10.244.0.0/16,fd00:244::/56\ncontrollerManager:\n  extraArgs:\n  - name: node-cidr-mask-size"

var nodeRanges = &rule.Rule{
	ID:       "node-ranges",
	Severity: finding.Error,
	Summary:  "The controller manager cannot hand out pod ranges to nodes with these flags.",
	Detail:   "It exits only after it has won the election, so kubeadm may report success for a cluster in which no controller runs.",
	Bad:      dualStack + "\n    value: \"24\"\n",
	Good:     dualStack + "-ipv4\n    value: \"24\"\n",
}

// podRanges follows the node IPAM controller.
func (c command) podRanges() {
	const single, forIPv4, forIPv6 = "node-cidr-mask-size", "node-cidr-mask-size-ipv4", "node-cidr-mask-size-ipv6"
	if n := c.Given("service-cluster-ip-range"); n != nil && strings.Count(n.Str(), ",") > 1 {
		c.Report(nodeRanges, n, "%s has more than two ranges", words.Show(n)).Remedy("give at most one IPv4 and one IPv6 range").Break()
	}
	if catalog.AllocatorTypeIsValidated.In(c.Release) {
		c.choice("cidr-allocator-type", "RangeAllocator", "")
	}
	if !c.IsOn("allocate-node-cidrs") || !c.runs("node-ipam-controller") {
		return
	}
	if catalog.NoBuiltInCloud.In(c.Release) || c.lacks("cloud-provider") {
		c.choice("cidr-allocator-type", "RangeAllocator")
	}
	if n := c.Given("service-cluster-ip-range"); n != nil && len(model.ParseCIDRs(n.Str())) == 2 {
		c.ranges(nodeRanges, n, n.Str())
	}
	if c.lacks("cluster-cidr") {
		c.Report(nodeRanges, cmp.Or(c.Given("cluster-cidr"), c.Value("allocate-node-cidrs")), "there is no pod range to allocate from").
			Remedy("set networking.podSubnet, or set 'allocate-node-cidrs' to false").Unless(c.Patched())
		return
	}
	cluster := c.Value("cluster-cidr")
	ranges := c.ranges(nodeRanges, cluster, strings.TrimSpace(cluster.Str()))
	isSet := func(flag string) bool {
		size, _ := c.number(flag)
		return size != 0
	}
	for _, r := range ranges {
		own, size := model.DefaultNodeMask(r)
		other := forIPv6
		if own == forIPv6 {
			other = forIPv4
		}
		switch {
		case isSet(single) && len(ranges) == 2:
			c.Report(nodeRanges, c.Value(single), "'%s' cannot be used with two pod ranges", single).Remedy("use '%s' and '%s'", forIPv4, forIPv6)
			return
		case isSet(other) && len(ranges) == 1:
			c.Report(nodeRanges, c.Value(other), "'%s' cannot be used when the only pod range is %s", other, family(r.Addr())).Remedy("remove it")
		case isSet(single) && isSet(own):
			c.conflict(single, own)
		case isSet(single):
			own = single
		}
		at := cluster
		if isSet(own) {
			given, _ := c.number(own)
			size, at = int(given), c.Value(own)
		}
		checkedByKubeadm := c.Given("cluster-cidr") == nil && own != single && size <= r.Addr().BitLen()
		if !checkedByKubeadm && !c.Value(single).Broken && !c.Value(own).Broken {
			c.nodeMask(at, r, size)
		}
	}
}

func (c command) nodeMask(at *yamldoc.Node, r netip.Prefix, size int) {
	const mostIPv6NodeBits = 16
	longest := r.Addr().BitLen()
	if r.Addr().Is6() {
		longest = min(longest, r.Bits()+mostIPv6NodeBits)
	}
	if size < r.Bits() || size > longest {
		c.Report(nodeRanges, at, "%s cannot be split into node ranges of /%d", r, size).Remedy("use a node mask from /%d to /%d, or another pod range", r.Bits(), longest)
	}
}
