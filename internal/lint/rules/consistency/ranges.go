package consistency

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

var rangeTopic = rule.Topic{
	Title: "Ranges against each other",
	Rules: []*rule.Rule{rangeOverlap, rangeHostBits, rangeFamilies, rangeMismatch, podsPerNode},
	Check: checkRanges,
}

const withPods = rule.Cluster + "networking:\n  podSubnet: 10.244.0.0/16\n"

var rangeOverlap = &rule.Rule{
	ID:       "range-overlap",
	Severity: finding.Warning,
	Summary:  "The pod and service ranges overlap, or hold the address of a node, of the API endpoint or of etcd.",
	Detail:   "Every component starts, and traffic for the shared addresses later goes to the wrong place. How badly depends on the network plugin.",
	Bad:      rule.Cluster + "networking:\n  podSubnet: 10.96.0.0/16\n",
	Good:     withPods,
}

var rangeHostBits = &rule.Rule{
	ID:       "range-host-bits",
	Severity: finding.Warning,
	Summary:  "A range's address has bits set beyond its mask.",
	Detail:   "Kubernetes drops those bits, so the range begins lower than it reads. Some network plugins refuse it.",
	Bad:      rule.Cluster + "networking:\n  podSubnet: 10.244.1.0/16\n",
	Good:     withPods,
}

var rangeFamilies = &rule.Rule{
	ID:       "range-families",
	Severity: finding.Warning,
	Summary:  "Services have an address family that pods lack.",
	Detail:   "Services of that family get no endpoints among the pods.",
	Bad:      rule.Cluster + "networking:\n  podSubnet: fd00:10:244::/56\n",
	Good:     withPods,
}

var rangeMismatch = &rule.Rule{
	ID:       "range-mismatch",
	Severity: finding.Warning,
	Summary:  "A component is given other ranges than the cluster's.",
	Detail: "kube-proxy then takes pod traffic for outside traffic, and kubeadm's certificates and DNS address follow a service range that is not in use. " +
		"It is an error if the API server's range lacks that DNS address.",
	Bad:  withPods + "---\n" + rule.Proxy + "clusterCIDR: 10.233.64.0/18\n",
	Good: withPods + "---\n" + rule.Proxy + "clusterCIDR: 10.244.0.0/16\n",
}

var podsPerNode = &rule.Rule{
	ID:       "pods-per-node",
	Severity: finding.Warning,
	Summary:  "A node's share of the pod range has fewer addresses than maxPods.",
	Detail:   "Pods beyond that number are scheduled and get no address, unless the network plugin hands out addresses in a way of its own.",
	Bad:      withPods + "---\n" + rule.Kubelet + "maxPods: 300\n",
	Good:     withPods + "---\n" + rule.Kubelet + "maxPods: 250\n",
}

// subnet is the ranges of one purpose.
type subnet struct {
	purpose string
	node    *yamldoc.Node
	ranges  []netip.Prefix
}

func checkRanges(p *rule.Pass) {
	if p.Cluster == nil {
		return
	}
	pods := subnet{"pod", p.Cluster.Get("networking.podSubnet"), p.PodRanges()}
	services := subnet{"service", p.Cluster.Get("networking.serviceSubnet"), p.ServiceRanges()}
	addresses := machineAddresses(p)
	for _, s := range []subnet{pods, services} {
		for _, r := range s.ranges {
			if r != r.Masked() {
				p.Report(rangeHostBits, s.node, "%s has host bits set, and means %s", r, r.Masked()).Remedy("write %s, or correct the mask", r.Masked())
			}
			checkAddressesOutside(p, s, r, addresses)
		}
	}
	for _, service := range services.ranges {
		if i := slices.IndexFunc(pods.ranges, service.Overlaps); i >= 0 {
			p.Report(rangeOverlap, pods.node, "the pod range %s overlaps the service range %s", pods.ranges[i], service).Remedy("change networking.podSubnet or networking.serviceSubnet")
		}
		if len(pods.ranges) > 0 && !slices.ContainsFunc(pods.ranges, func(r netip.Prefix) bool { return r.Addr().Is4() == service.Addr().Is4() }) {
			p.Report(rangeFamilies, pods.node, "no pod range is of the family of the service range %s", service).
				Remedy("give podSubnet and serviceSubnet the same families")
		}
	}
	checkCopies(p, pods, services)
	checkPodsPerNode(p, pods)
}

// machineAddress is an address that belongs to a machine, with the node that gives it.
type machineAddress struct {
	node    *yamldoc.Node
	address netip.Addr
}

func machineAddresses(p *rule.Pass) []machineAddress {
	nodes := append([]*yamldoc.Node{p.Cluster.Get("controlPlaneEndpoint")}, p.Cluster.Get("etcd.external.endpoints").Items()...)
	for _, d := range p.Nodes() {
		nodes = append(nodes, d.LocalEndpoint().Get("advertiseAddress"))
		if arg, ok := model.ArgsOf(d.Get("nodeRegistration.kubeletExtraArgs")).Last("node-ip"); ok {
			nodes = append(nodes, arg.ValueNode)
		}
	}
	var all []machineAddress
	for _, n := range nodes {
		for _, address := range ownAddresses(n.Str()) {
			all = append(all, machineAddress{n, address})
		}
	}
	return all
}

func checkAddressesOutside(p *rule.Pass, s subnet, r netip.Prefix, addresses []machineAddress) {
	i := slices.IndexFunc(addresses, func(m machineAddress) bool { return r.Contains(m.address) })
	switch {
	case i < 0:
	case s.node.IsSet():
		p.Report(rangeOverlap, s.node, "the %s range %s holds %s, the address on line %d", s.purpose, r, addresses[i].address, addresses[i].node.Pos.Line).
			Remedy("use a range that no machine is in")
	default:
		p.Report(rangeOverlap, addresses[i].node, "%s lies in the default service range %s", addresses[i].address, r).
			Remedy("set networking.serviceSubnet to a range that no machine is in")
	}
}

// checkCopies compares the ranges that components are given directly with the cluster's.
func checkCopies(p *rule.Pass, pods, services subnet) {
	compare := func(n *yamldoc.Node, s subnet) {
		given := model.ParseCIDRs(strings.ReplaceAll(n.Str(), " ", ""))
		covered := func(r netip.Prefix) bool {
			return slices.ContainsFunc(given, func(g netip.Prefix) bool { return g.Bits() <= r.Bits() && g.Overlaps(r) })
		}
		if i := slices.IndexFunc(s.ranges, func(r netip.Prefix) bool { return !covered(r) }); i >= 0 && len(given) > 0 {
			p.Report(rangeMismatch, n, "%s does not cover the cluster's %s range %s", words.Show(n), s.purpose, s.ranges[i]).
				Remedy("set networking.%s alone: kubeadm passes it on", s.node.Name)
		}
	}
	compare(p.Proxy.Get("clusterCIDR"), pods)
	for _, flag := range []struct {
		component catalog.Component
		name      string
		subnet    subnet
	}{
		{catalog.ControllerManager, "cluster-cidr", pods},
		{catalog.ControllerManager, "service-cluster-ip-range", services},
		{catalog.APIServer, "service-cluster-ip-range", services},
	} {
		if arg, ok := p.ExtraArgs(flag.component).Last(flag.name); ok && (flag.component != catalog.APIServer || holdsDNSAddress(p, arg.ValueNode)) {
			compare(arg.ValueNode, flag.subnet)
		}
	}
}

// holdsDNSAddress expects the API server's range to have the address that kubeadm asks for.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/phases/addons/dns/dns.go
func holdsDNSAddress(p *rule.Pass, n *yamldoc.Node) bool {
	given := model.ParseCIDRs(strings.ReplaceAll(n.Str(), " ", ""))
	dns, known := p.DNSAddress()
	if !known || len(given) == 0 || p.LeavesOut("dns", "coredns") || slices.ContainsFunc(given, func(r netip.Prefix) bool { return r.Contains(dns) }) {
		return true
	}
	p.Report(rangeMismatch, n, "%s does not hold %s, which kubeadm takes from networking.serviceSubnet for CoreDNS, so it cannot create that Service", words.Show(n), dns).
		Remedy("set networking.serviceSubnet alone: kubeadm passes it on").Fail().Unless(p.Patched())
	return false
}

func checkPodsPerNode(p *rule.Pass, pods subnet) {
	args := p.ExtraArgs(catalog.ControllerManager)
	if len(pods.ranges) == 0 || strings.EqualFold(args.Value("allocate-node-cidrs"), "false") {
		return
	}
	maxPods := p.KubeletOf(p.Init).Value("maxPods")
	wanted, _ := maxPods.Int()
	for _, r := range pods.ranges {
		mask, at := p.NodeMask(r)
		hostBits := r.Addr().BitLen() - mask
		if hostBits < 2 || hostBits > 30 || wanted <= 1<<hostBits-2 {
			continue
		}
		if at == nil {
			at = maxPods
		}
		p.Report(podsPerNode, at, "a node's /%d has %d addresses, and maxPods is %d", mask, 1<<hostBits-2, wanted).
			Remedy("lower maxPods, or give nodes a shorter mask with the controller manager's node-cidr-mask-size flags")
	}
}
