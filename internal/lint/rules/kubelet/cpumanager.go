package kubelet

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/pkg/kubelet/cm/cpumanager/policy_options.go

var resourceManager = &rule.Rule{
	ID:       "kubelet-resource-manager",
	Severity: finding.Error,
	Summary:  "The CPU, memory or topology manager cannot start with its policy or options.",
	Detail: "The kubelet passes validation and exits while it builds its container manager. The static CPU policy needs reserved CPU. " +
		"The Static memory policy needs reservedMemory to add up to kubeReserved, systemReserved and the hard eviction threshold.",
	Bad:  rule.Kubelet + "cpuManagerPolicy: static\n",
	Good: rule.Kubelet + "cpuManagerPolicy: static\nkubeReserved:\n  cpu: 500m\n",
}

// policyOption is an option of a manager, with the releases in which it came and matured.
type policyOption struct {
	name                string
	alpha, beta, stable *catalog.Change
}

var cpuOptions = []policyOption{
	{"full-pcpus-only", &catalog.Always, &catalog.Always, &catalog.FullCoresIsStable},
	{"distribute-cpus-across-numa", &catalog.Always, &catalog.AcrossNUMAIsBeta, &catalog.Never},
	{"align-by-socket", &catalog.Always, &catalog.Never, &catalog.Never},
	{"distribute-cpus-across-cores", &catalog.AcrossCoresIsAlpha, &catalog.Never, &catalog.Never},
	{"strict-cpu-reservation", &catalog.StrictReservationIsAlpha, &catalog.StrictReservationIsBeta, &catalog.StrictReservationIsStable},
	{"prefer-align-cpus-by-uncorecache", &catalog.UncoreCacheIsAlpha, &catalog.UncoreCacheIsBeta, &catalog.UncoreCacheIsStable},
}

var exclusiveCPUOptions = [][2]string{
	{"distribute-cpus-across-cores", "full-pcpus-only"},
	{"distribute-cpus-across-cores", "distribute-cpus-across-numa"},
	{"prefer-align-cpus-by-uncorecache", "distribute-cpus-across-cores"},
	{"prefer-align-cpus-by-uncorecache", "distribute-cpus-across-numa"},
}

func (c *check) cpuManager() {
	const policyPath, optionsPath = "cpuManagerPolicy", "cpuManagerPolicyOptions"
	c.choice(resourceManager, policyPath, "none", "static")
	if policy := c.given(policyPath); policy.Str() == "static" && c.value("reservedSystemCPUs").IsZero() {
		if total, known := c.totalReserved("cpu"); known && total.IsZero() {
			report := c.Report(resourceManager, policy, "the static policy needs some CPU to be reserved")
			c.relying(report.Remedy("set cpu in kubeReserved or systemReserved, or set reservedSystemCPUs"), "kubeReserved", "systemReserved", "reservedSystemCPUs")
		}
	}

	options := c.entries(optionsPath)
	if len(options) == 0 || !c.needs("CPUManagerPolicyOptions", c.given(optionsPath), "an option of the CPU manager") {
		return
	}
	if c.value(policyPath).Str() == "none" {
		report := c.Report(resourceManager, c.given(optionsPath), "the CPU manager takes options only with the static policy")
		c.relying(report.Remedy("set %s to static, or remove them", policyPath), policyPath)
	}
	on := map[string]*yamldoc.Node{}
	for _, option := range options {
		if c.available(option, cpuOptions, "CPU") && c.switchedOn(option) {
			on[option.Name] = option
		}
	}
	for _, pair := range exclusiveCPUOptions {
		if on[pair[0]] != nil && on[pair[1]] != nil {
			c.ReportKey(resourceManager, on[pair[0]], "%s cannot be on together with %s", pair[0], pair[1]).Remedy("remove one of the two")
		}
	}
	if align := on["align-by-socket"]; align != nil && c.value("topologyManagerPolicy").Str() == "single-numa-node" {
		c.ReportKey(resourceManager, align, "align-by-socket cannot be used with the topology policy single-numa-node").Remedy("remove the option, or use another policy")
	}
}

// available expects an option of the CPU or Topology manager to exist, with the gate of its stage on. It reports whether it does.
func (c *check) available(entry *yamldoc.Node, options []policyOption, manager string) bool {
	i := slices.IndexFunc(options, func(option policyOption) bool { return option.name == entry.Name })
	switch {
	case i < 0:
		var names []string
		for _, option := range options {
			if option.alpha.In(c.Release) {
				names = append(names, option.name)
			}
		}
		return c.knownKey(resourceManager, entry, manager+" Manager option", names)
	case !options[i].alpha.In(c.Release):
		c.ReportKey(resourceManager, entry, "the option %s needs %s or later", entry.Name, options[i].alpha.Since).
			Remedy("remove it, or deploy a newer release than %s", c.Release)
		return false
	case !options[i].beta.In(c.Release):
		c.needs(manager+"ManagerPolicyAlphaOptions", entry, "the option "+entry.Name)
	case !options[i].stable.In(c.Release):
		c.needs(manager+"ManagerPolicyBetaOptions", entry, "the option "+entry.Name)
	}
	return true
}

// switchedOn expects an option's value to be a boolean in a string, and returns it.
func (c *check) switchedOn(option *yamldoc.Node) bool {
	on, err := strconv.ParseBool(option.Str())
	if err != nil {
		report := c.Report(resourceManager, option, "%s is neither 'true' nor 'false'", words.Show(option)).Remedy("use one of the two, in quotes")
		if strings.Contains(option.Str(), ",") {
			report.Remedy("the flag takes one option: repeat it for each")
		}
	}
	return on
}
