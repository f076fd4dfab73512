package kubelet

import (
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/pkg/kubelet/cm/topologymanager/policy_options.go

var topologyOptions = []policyOption{
	{"prefer-closest-numa-nodes", &catalog.Always, &catalog.Always, &catalog.ClosestNUMAIsStable},
	{"max-allowable-numa-nodes", &catalog.MaxNUMANodesIsBeta, &catalog.MaxNUMANodesIsBeta, &catalog.MaxNUMANodesIsStable},
	{"numa-allocation-strategy", &catalog.NUMAStrategyIsAlpha, &catalog.Never, &catalog.Never},
	{"numa-score-weights", &catalog.NUMAStrategyIsAlpha, &catalog.Never, &catalog.Never},
}

func (c *check) topologyManager() {
	const policyPath, optionsPath = "topologyManagerPolicy", "topologyManagerPolicyOptions"
	c.choice(resourceManager, policyPath, "none", "best-effort", "restricted", "single-numa-node")
	c.choice(resourceManager, "topologyManagerScope", "container", "pod")

	options := c.entries(optionsPath)
	if len(options) == 0 || !c.needs("TopologyManagerPolicyOptions", c.given(optionsPath), "an option of the topology manager") {
		return
	}
	checkOptions := func() {
		for _, option := range options {
			if c.available(option, topologyOptions, "Topology") {
				c.topologyOption(option)
			}
		}
	}
	if c.value(policyPath).Str() == "none" {
		c.Unapplied("the kubelet reads it once "+policyPath+" is not none", checkOptions)
	} else {
		checkOptions()
	}
}

func (c *check) topologyOption(option *yamldoc.Node) {
	switch option.Name {
	case "max-allowable-numa-nodes":
		const least = 8
		if count, err := strconv.Atoi(option.Str()); err != nil || count < least {
			c.Report(resourceManager, option, "%s is not a whole number from %d up", words.Show(option), least).Remedy("write one in quotes, such as '16'")
		}
	case "numa-allocation-strategy":
		expect.OneOf(c.Pass, resourceManager, option, "none", "most-allocated", "least-allocated")
	case "numa-score-weights":
		c.scoreWeights(option)
	default:
		c.switchedOn(option)
	}
}

func (c *check) scoreWeights(option *yamldoc.Node) {
	seen := map[string]bool{}
	for pair := range strings.SplitSeq(option.Str(), ",") {
		if strings.TrimSpace(pair) == "" {
			continue
		}
		name, text, _ := strings.Cut(pair, "=")
		name = strings.TrimSpace(name)
		if weight, err := strconv.Atoi(strings.TrimSpace(text)); err != nil || weight < 0 || weight > 100 || seen[name] || !isWeighable(name) {
			c.Report(resourceManager, option, "%s is not a resource with a weight, or names a resource twice", words.Quote(pair)).
				Remedy("give each resource once, with a weight from 0 to 100, as in cpu=2,memory=1,example.com/gpu=5")
			return
		}
		seen[name] = true
	}
}

func isWeighable(name string) bool {
	return name == "cpu" || isMemory(name) || expect.IsExtendedResource(name)
}
