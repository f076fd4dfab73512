package kubelet

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubelet/app/options/options.go

var nodeLabel = &rule.Rule{
	ID:       "node-label",
	Severity: finding.Error,
	Summary:  "A label in node-labels is malformed, or is one that a kubelet may not give its own node.",
	Detail: "The kubelet exits. Under kubernetes.io and k8s.io it may set only a few well-known labels and those under node.kubernetes.io " +
		"and kubelet.kubernetes.io. Set any other, such as a node's role, with kubectl once the node has joined.",
	Bad:  withFlagNamed + "node-labels\n    value: node-role.kubernetes.io/worker=\n",
	Good: withFlagNamed + "node-labels\n    value: node.kubernetes.io/role=worker\n",
}

var nodeTaint = &rule.Rule{
	ID:       "node-taint",
	Severity: finding.Error,
	Summary:  "A taint that the kubelet is to register with has a bad key, value or effect, or is given twice.",
	Detail:   "This covers registerWithTaints and its flag. Either the kubelet exits, or the API server refuses the node.",
	Bad:      withFlagNamed + "register-with-taints\n    value: dedicated=gpu\n",
	Good:     withFlagNamed + "register-with-taints\n    value: dedicated=gpu:NoSchedule\n",
}

var nodeIP = &rule.Rule{
	ID:       "node-ip",
	Severity: finding.Error,
	Summary:  "node-ip is not one address of a node, or one of each family.",
	Detail:   "The kubelet passes over what is no IP address and picks one itself. With two of one family it exits.",
	Bad:      withFlagNamed + "node-ip\n    value: 192.0.2.10/24\n",
	Good:     withFlagNamed + "node-ip\n    value: 192.0.2.10\n",
}

var ownLabels = []string{
	"kubernetes.io/hostname", "kubernetes.io/os", "kubernetes.io/arch", "topology.kubernetes.io/zone", "topology.kubernetes.io/region",
	"beta.kubernetes.io/os", "beta.kubernetes.io/arch", "beta.kubernetes.io/instance-type",
	"failure-domain.beta.kubernetes.io/zone", "failure-domain.beta.kubernetes.io/region",
}

func (c *check) labels() {
	for _, label := range c.settings.Flag("node-labels").Entries() {
		if expect.LabelKey(c.Pass, nodeLabel, label, "label", label.Name) && isRestricted(label.Name) {
			c.Report(nodeLabel, label, "a kubelet may not give its node the label %s", words.Quote(label.Name)).
				Remedy("set it with 'kubectl label node' after the join, or use a domain of your own")
		}
		expect.LabelValue(c.Pass, nodeLabel, label, "label", label.Str())
	}
}

func isRestricted(key string) bool {
	domain, _, hasDomain := strings.Cut(key, "/")
	under := func(parent string) bool { return strings.HasSuffix("."+domain, "."+parent) }
	return hasDomain && (under("kubernetes.io") || under("k8s.io")) &&
		!under("node.kubernetes.io") && !under("kubelet.kubernetes.io") && !slices.Contains(ownLabels, key)
}

func (c *check) nodeTaints() {
	node := c.settings.Node
	flags := c.settings.Args.All("register-with-taints")
	for _, arg := range flags {
		n := arg.ValueNode.Instead(arg.ValueNode.Kind, arg.Value)
		n.Broken = arg.ValueNode.Broken
		expect.TaintFlag(c.Pass, nodeTaint, n)
	}
	// kubeadm hands a worker's taints to the kubelet in this very flag.
	if taints := node.Get("nodeRegistration.taints"); len(flags) > 0 && !taints.IsZero() && !node.IsControlPlane() {
		c.Report(nodeTaint, taints, "the flag register-with-taints takes the place of these taints, so the node does not get them").
			Remedy("list all taints here, and remove the flag")
	}
}

func (c *check) taintsField() {
	taints := c.given("registerWithTaints")
	expect.Taints(c.Pass, nodeTaint, taints)
	for _, taint := range taints.Items() {
		if added := taint.Get("timeAdded"); added.IsSet() {
			c.ReportKey(nodeTaint, added, "the kubelet refuses timeAdded in a taint that it registers with").Remedy("remove it")
		}
	}
}

func (c *check) nodeAddresses() {
	n := c.settings.Flag("node-ip")
	var addresses []netip.Addr
	for text := range strings.SplitSeq(n.Str(), ",") {
		address, ok := model.ParseIP(strings.TrimSpace(text))
		switch {
		case text == "":
			continue
		case !ok:
			c.Report(nodeIP, n, "%s is not an IP address, so the kubelet passes over it", words.Quote(text)).
				Remedy("give the node's address with no mask, port or brackets").Break()
		case address.IsLoopback() || address.IsMulticast() || address.IsLinkLocalUnicast():
			c.Report(nodeIP, n, "the kubelet reports no address for the node if given a loopback, multicast or link-local one such as %s", address).
				Remedy("give an address at which other nodes reach this one").Break()
		}
		addresses = append(addresses, address)
	}
	switch {
	case len(addresses) > 2 || len(addresses) == 2 && addresses[0].Is4() == addresses[1].Is4():
		c.Report(nodeIP, n, "a node has at most one address of each family").Remedy("give one address, or an IPv4 and an IPv6 one").Break()
	case len(addresses) == 2 && slices.ContainsFunc(addresses, netip.Addr.IsUnspecified):
		c.Report(nodeIP, n, "a pair of addresses cannot hold 0.0.0.0 or ::").Remedy("give both addresses, or that one alone").Break()
	}
}
