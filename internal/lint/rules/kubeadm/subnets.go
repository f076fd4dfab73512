package kubeadm

import (
	"net/netip"
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/apis/kubeadm/validation/validation.go

var subnetTopic = rule.Topic{Title: "Pod and service ranges", Rules: []*rule.Rule{subnetForm, subnetSize}, Check: checkSubnets}

var subnetForm = &rule.Rule{
	ID:       "subnet-form",
	Severity: finding.Error,
	Summary:  "podSubnet or serviceSubnet is not one range, or one of each address family.",
	Detail:   "Two ranges are separated by a comma alone.",
	Bad:      rule.Cluster + "networking:\n  podSubnet: 10.244.0.0/16, fd00:10:244::/56\n",
	Good:     rule.Cluster + "networking:\n  podSubnet: 10.244.0.0/16,fd00:10:244::/56\n",
}

var subnetSize = &rule.Rule{
	ID:       "subnet-size",
	Severity: finding.Error,
	Summary:  "A range is too small or too large.",
	Detail: "A service range has from 4 to 20 host bits. A pod range holds from 1 to 65,536 node ranges, " +
		"which are /24 and /64 unless the controller manager's node-cidr-mask-size-ipv4 and -ipv6 say otherwise.",
	Bad:  rule.Cluster + "networking:\n  serviceSubnet: 10.0.0.0/8\n",
	Good: rule.Cluster + "networking:\n  serviceSubnet: 10.96.0.0/12\n",
}

const (
	fewestHostBits      = 4
	mostServiceHostBits = 20
	mostNodeRangeBits   = 16
)

func checkSubnets(p *rule.Pass) {
	services := p.Cluster.Get("networking.serviceSubnet")
	for _, r := range wellFormedRanges(p, services) {
		bits := r.Addr().BitLen()
		checkMask(p, services, r, bits-mostServiceHostBits, bits-fewestHostBits, "for services")
	}
	pods := p.Cluster.Get("networking.podSubnet")
	args := p.ExtraArgs(catalog.ControllerManager)
	for _, r := range wellFormedRanges(p, pods) {
		// kubeadm's count of addresses overflows to zero for a /0 and a /1.
		if checkMask(p, pods, r, 2, r.Addr().BitLen()-fewestHostBits, "for pods") && args.Value("allocate-node-cidrs") != "false" {
			checkNodeMask(p, pods, r, args)
		}
	}
}

func wellFormedRanges(p *rule.Pass, n *yamldoc.Node) []netip.Prefix {
	ranges := model.ParseCIDRs(n.Str())
	switch {
	case n.Str() == "":
	case ranges == nil:
		report := p.Report(subnetForm, n, "%s is not a range", words.Show(n)).Remedy("write it as 10.244.0.0/16, or two as 10.244.0.0/16,fd00::/56")
		if strings.Contains(n.Text, " ") {
			report.Remedy("remove the spaces")
		}
		report.Break()
	case model.RepeatsFamily(ranges):
		p.Report(subnetForm, n, "%s has several ranges of one address family", words.Show(n)).Remedy("give one range, or one IPv4 and one IPv6 range").Break()
	default:
		return ranges
	}
	return nil
}

func checkMask(p *rule.Pass, n *yamldoc.Node, r netip.Prefix, shortest, longest int, purpose string) bool {
	size := "small"
	if r.Bits() < shortest {
		size = "large"
	} else if r.Bits() <= longest {
		return true
	}
	p.Report(subnetSize, n, "%s is too %s %s", r, size, purpose).Remedy("use a mask from /%d to /%d", shortest, longest)
	return false
}

// checkNodeMask follows kubeadm, which reads only the flags for each family, and those only when spelt with hyphens.
func checkNodeMask(p *rule.Pass, n *yamldoc.Node, r netip.Prefix, args model.Args) {
	flag, mask := model.DefaultNodeMask(r)
	if arg, ok := args.Last(flag); ok && arg.Name == flag && !arg.ValueNode.IsZero() {
		var err error
		if mask, err = strconv.Atoi(arg.Value); err != nil {
			p.Report(subnetSize, arg.ValueNode, "%s is not a mask size", words.Show(arg.ValueNode)).Remedy("write a plain number, without '/'").Break()
			return
		}
	}
	switch {
	case r.Addr().Is4() && strings.Contains(strings.ToLower(n.Text), "::ffff:"):
		p.Report(subnetForm, n, "kubeadm cannot divide an IPv4 range that is written in IPv6 form").Remedy("write %s", r)
	case r.Bits() > mask:
		p.Report(subnetSize, n, "%s is smaller than the /%d that each node gets", r, mask).
			Remedy("use a larger range, or set the controller manager's %s to %d or more", flag, r.Bits())
	case r.Bits() == mask && args.Value("node-cidr-mask-size") == "":
		p.Report(subnetSize, n, "the first node gets all of %s, and no other node gets a range", r).
			Remedy("use a larger range, or raise the controller manager's %s", flag).Warn()
	case mask-r.Bits() > mostNodeRangeBits:
		p.Report(subnetSize, n, "%s holds more than 65536 node ranges of /%d", r, mask).
			Remedy("use a /%d or smaller range, or lower the controller manager's %s", mask-mostNodeRangeBits, flag)
	}
}
