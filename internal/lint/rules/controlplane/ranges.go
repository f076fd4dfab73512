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
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kube-apiserver/app/options/validation.go
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kube-controller-manager/app/core.go

const advertised = rule.Init + "localAPIEndpoint:\n  advertiseAddress: 192.0.2.10\n---\n" + rule.Cluster + "networking:\n  serviceSubnet: "

var serviceRange = &rule.Rule{
	ID:       "service-range",
	Severity: finding.Error,
	Summary:  "The API server refuses its service ranges.",
	Detail: "The first range has to be of the family of the address that the API server advertises. " +
		"A service-cluster-ip-range argument replaces serviceSubnet, and kubeadm does not check it.",
	Bad:  advertised + "fd00:96::/112,10.96.0.0/12\n",
	Good: advertised + "10.96.0.0/12,fd00:96::/112\n",
}

const dualStack = rule.Cluster + "networking:\n  podSubnet: 10.244.0.0/16,fd00:244::/56\ncontrollerManager:\n  extraArgs:\n  - name: node-cidr-mask-size"

var nodeRanges = &rule.Rule{
	ID:       "node-ranges",
	Severity: finding.Error,
	Summary:  "The controller manager cannot hand out pod ranges to nodes with these flags.",
	Detail:   "It exits only after it has won the election, so kubeadm may report success for a cluster in which no controller runs.",
	Bad:      dualStack + "\n    value: \"24\"\n",
	Good:     dualStack + "-ipv4\n    value: \"24\"\n",
}

// ranges expects one range, or one of each family.
func (c command) ranges(r *rule.Rule, n *yamldoc.Node, text string) []netip.Prefix {
	ranges := model.ParseCIDRs(text)
	switch {
	case len(ranges) == 0:
		c.Report(r, n, "%s is not a list of address ranges", words.Show(n)).Remedy("write one range, or two with a comma and no space between them").Break()
	case len(ranges) > 2 || len(ranges) == 2 && ranges[0].Addr().Is4() == ranges[1].Addr().Is4():
		c.Report(r, n, "%s has more than one range of a family", words.Show(n)).Remedy("give at most one IPv4 and one IPv6 range").Break()
	default:
		return ranges
	}
	return nil
}

func hostBits(r netip.Prefix) int { return r.Addr().BitLen() - r.Bits() }

func family(address netip.Addr) string {
	if address.Is4() {
		return "IPv4"
	}
	return "IPv6"
}

func (c command) serviceRanges() {
	const flag = "service-cluster-ip-range"
	n := c.Value(flag)
	ranges := model.ParseCIDRs(n.Str())
	if c.filled(flag) != nil {
		ranges = c.ranges(serviceRange, n, n.Str())
		c.serviceRangeSizes(n, ranges)
	}
	advertise := c.Value("advertise-address")
	address, known := model.ParseIP(strings.TrimSpace(advertise.Str()))
	if !known || address.IsUnspecified() || c.text("endpoint-reconciler-type") == "none" || c.Value("endpoint-reconciler-type").Broken {
		return
	}
	if c.Given("advertise-address") != nil && (address.IsLoopback() || address.IsLinkLocalUnicast() || address.IsLinkLocalMulticast()) {
		// An older API server runs on, and fails to write that endpoint.
		c.Report(flagValue, advertise, "%s cannot be an endpoint of the kubernetes service, so no pod reaches the API server", address).
			Remedy("advertise an address that other nodes can reach")
	}
	if len(ranges) > 0 && ranges[0].Addr().Is4() != address.Is4() {
		if c.Given(flag) == nil && c.Cluster.Get("networking.serviceSubnet").IsZero() {
			n = advertise
		}
		c.Report(serviceRange, n, "the first service range, %s, is %s, but the API server advertises the %s address %s",
			ranges[0], family(ranges[0].Addr()), family(address), address).
			Remedy("put an %s range first in networking.serviceSubnet, or advertise an %s address", family(address), family(ranges[0].Addr())).
			Unless(rule.Flags.If(c.Cluster.Implied))
	}
}

func (c command) serviceRangeSizes(n *yamldoc.Node, ranges []netip.Prefix) {
	const fewestBits, mostBitmapBits = 3, 20
	for i, r := range ranges {
		if i == 0 && hostBits(r) < fewestBits {
			c.Report(serviceRange, n, "%s has fewer than 8 addresses", r).Remedy("use a larger range")
		}
		if hostBits(r) > mostBitmapBits && c.usesBitmapAllocator() {
			c.Report(serviceRange, n, "%s is too large for the service allocator of %s", r, c.Release).
				Remedy("use a mask of /%d or longer", r.Addr().BitLen()-mostBitmapBits)
		}
	}
}

func (c command) usesBitmapAllocator() bool {
	gates := c.Gates()
	return !c.Value("feature-gates").Broken &&
		(!gates.Enabled("MultiCIDRServiceAllocator") || catalog.ServiceAllocatorWritesBoth.In(c.Release) && !gates.Enabled("DisableAllocatorDualWrite"))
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
		own, other, size := forIPv4, forIPv6, 24.0
		if r.Addr().Is6() {
			own, other, size = forIPv6, forIPv4, 64.0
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
			size, _ = c.number(own)
			at = c.Value(own)
		}
		checkedByKubeadm := c.Given("cluster-cidr") == nil && own != single && int(size) <= r.Addr().BitLen()
		if !checkedByKubeadm && !c.Value(single).Broken && !c.Value(own).Broken {
			c.nodeMask(at, r, int(size))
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
