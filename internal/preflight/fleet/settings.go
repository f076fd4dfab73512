package fleet

import (
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
)

var sharedResolvConf = &Check{
	Name: "SharedResolvConf", Severity: finding.ErrorOrWarning,
	Summary: "kubeadm hands the first control-plane node's resolvConf to every node that joins. That file exists on each of them, and names DNS servers that pods can reach.",
	Remedy:  "set resolvConf for each node with a kubeletconfiguration patch, or run the same resolver on all hosts",
	judge:   (*comparison).resolvers,
}

// resolvers looks at the one resolvConf that kubeadm hands to every joining node.
func (c *comparison) resolvers() {
	var path, source string
	known := slices.IndexFunc(c.hosts, func(h host) bool { return h.Profile.SharesResolvConf != nil })
	resolved := slices.IndexFunc(c.hosts, func(h host) bool {
		return h.Profile.Resolvers[model.ResolvedResolvConf] == preflight.ResolverUsable
	})
	switch {
	case known >= 0:
		path, source = *c.hosts[known].Profile.SharesResolvConf, "kubeadm hands out the resolvConf of "+c.hosts[known].name
	case resolved >= 0:
		path, source = model.ResolvedResolvConf, "kubeadm may hand out the resolvConf of "+c.hosts[resolved].name
	}
	var broken, doubtful, looping []string
	for _, h := range c.hosts {
		switch state := h.Profile.Resolvers[path]; {
		case !h.Profile.TakesResolvConf:
		case state == preflight.ResolverMissing && known >= 0 && h.Profile.SurelyTakes:
			broken = append(broken, h.name)
		case state == preflight.ResolverMissing:
			doubtful = append(doubtful, h.name)
		case state == preflight.ResolverLoopback:
			looping = append(looping, h.name)
		}
	}
	report := func(hosts []string, status preflight.Status, fault string) {
		if len(hosts) > 0 {
			c.add(hosts, status, "%s, %s, %s", source, path, fault)
		}
	}
	report(broken, preflight.Fail, "which these hosts lack, so no pod will start on them")
	report(doubtful, preflight.Warn, "which these hosts lack, so no pod will start on them unless they get their own")
	report(looping, preflight.Warn, "which on these hosts names no server that pods can reach")
}

var podRangeSize = &Check{
	Name: "PodRangeSize", Severity: finding.ErrorOrWarning,
	Summary: "podSubnet is large enough to give every node a subnet of its own.",
	Remedy:  "widen podSubnet, or raise the controller manager's node-cidr-mask-size",
	judge:   (*comparison).podRanges,
}

func (c *comparison) podRanges() {
	nodes, ranges := 0, newGroups[preflight.PodRange]()
	for _, h := range c.hosts {
		if h.Profile.NodeName != "" {
			nodes++
		}
		for _, pods := range h.Profile.PodRanges {
			ranges.add(pods, h.name)
		}
	}
	for pods := range ranges.all() {
		// A mask that does not fit the range is the linter's to report.
		spare := pods.NodeMask - pods.Range.Bits()
		if spare < 0 || spare > 30 || nodes <= 1<<spare {
			continue
		}
		status := preflight.Fail
		if pods.Guessed {
			status = preflight.Warn
		}
		c.add(nil, status, "the pod range %s holds %d subnets of /%d, and %d nodes need one each", pods.Range, 1<<spare, pods.NodeMask, nodes)
	}
}

var mixedVersions = &Check{
	Name: "MixedVersions", Severity: finding.Warning,
	Summary: "The hosts have the same versions of kubeadm, the kubelet and the runtime.",
	Remedy:  "install the same versions on all hosts, unless an upgrade is under way",
	judge: func(c *comparison) {
		c.mixed("the kubelet", func(h host) string { return h.Profile.Kubelet })
		c.mixed("kubeadm", func(h host) string { return h.Profile.Kubeadm })
		c.mixed("the runtime", func(h host) string { return h.Profile.Runtime })
	},
}

var mixedCgroupDrivers = &Check{
	Name: "MixedCgroupDrivers", Severity: finding.Warning,
	Summary: "The runtimes of all hosts use the same cgroup driver.",
	Remedy:  "give all runtimes the same cgroup driver",
	judge: func(c *comparison) {
		c.mixed("the runtime's cgroup driver", func(h host) string { return h.Profile.CgroupDriver })
	},
}

// mixed names the hosts that differ from the most common value.
func (c *comparison) mixed(what string, value func(host) string) {
	found, usual := c.by(value), ""
	for key, hosts := range found.all() {
		if len(hosts) > len(found.hosts[usual]) {
			usual = key
		}
	}
	for key, hosts := range found.all() {
		if key != usual {
			c.add(hosts, preflight.Warn, "%s is %s here, but %s on %s", what, key, usual, Some(found.hosts[usual]))
		}
	}
}
