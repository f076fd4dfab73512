package controlplane

import (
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

// ranges expects one range, or one of each family.
func (c command) ranges(r *rule.Rule, n *yamldoc.Node, text string) []netip.Prefix {
	ranges := model.ParseCIDRs(text)
	switch {
	case len(ranges) == 0:
		c.Report(r, n, "%s is not a list of address ranges", words.Show(n)).Remedy("write one range, or two with a comma and no space between them").Break()
	case model.RepeatsFamily(ranges):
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
