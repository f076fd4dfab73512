package scheduler

import (
	"strings"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rules/structure"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/pkg/scheduler/apis/config/validation/validation_pluginargs.go

const (
	argsVersion = "kubescheduler.config.k8s.io/v1"
	argsExample = example + "profiles:\n  - pluginConfig:\n      - name: NodeResourcesFit\n        args:\n          scoringStrategy:\n"
)

var pluginArgs = &rule.Rule{
	ID:       "scheduler-plugin-args",
	Severity: finding.Error,
	Summary:  "A scheduler plugin refuses its arguments.",
	Detail:   "Each plugin of kube-scheduler has one entry at most in a profile's pluginConfig, with arguments of its own type and ranges.",
	Bad:      argsExample + "            type: MostRequested\n",
	Good:     argsExample + "            type: MostAllocated\n",
}

func (pr *profile) checkArgs(p *rule.Pass) {
	seen := expect.Seen{}
	for _, entry := range pr.node.Get("pluginConfig").Items() {
		name, args := entry.Get("name"), entry.Get("args")
		if !seen.Once(p, pluginArgs, name, name.Str()) {
			continue
		}
		plugin, hasSuffix := strings.CutSuffix(name.Str(), "Args")
		switch in := catalog.SchedulerPlugins.Releases(plugin); {
		case hasSuffix && in.Has(p.Release):
			p.Report(pluginArgs, name, "%s names the arguments' type, not their plugin", words.Show(name)).
				Remedy("write '%s'", plugin).Fix(finding.SetString, plugin)
		case in.Has(p.Release):
			pr.checkArgsOf(p, plugin, args)
		case !hasSuffix && in.Before(p.Release) != 0:
			expect.Named(p, pluginArgs, name, "plugin", plugin, catalog.SchedulerPlugins, p.Release)
		default:
			reportUnknown(p, name, "so it ignores the arguments")
		}
	}
}

func (pr *profile) checkArgsOf(p *rule.Pass, plugin string, args *yamldoc.Node) {
	kinds := catalog.KindsNamed(plugin + "Args")
	if len(kinds) == 0 || !kinds[0].In.Has(p.Release) {
		if !args.IsZero() {
			p.Report(pluginArgs, args, "%s takes no arguments in %s, and ignores them", plugin, p.Release).Remedy("remove the entry").Warn()
		}
		return
	}
	structure.CheckType(p, args, kinds[0].Type, input.Reader{Program: catalog.Scheduler})
	expect.OneOf(p, pluginArgs, args.Get("kind"), "", kinds[0].Name)
	expect.OneOf(p, pluginArgs, args.Get("apiVersion"), "", argsVersion)
	switch plugin {
	case "DefaultPreemption":
		checkPreemption(p, args)
	case "DynamicResources":
		checkDynamicResources(p, args)
	case "InterPodAffinity":
		expect.Between(p, pluginArgs, args.Get("hardPodAffinityWeight"), 0, 100)
	case "NodeAffinity":
		checkAffinity(p, args.Get("addedAffinity"))
	case "NodeResourcesBalancedAllocation":
		checkBalance(p, args.Get("resources"))
	case "NodeResourcesFit":
		// Unlike the others, these are validated only when their plugin starts.
		if pr.used[plugin] {
			checkFit(p, args)
		}
	case "PodTopologySpread":
		checkSpread(p, args)
	case "VolumeBinding":
		checkVolumeBinding(p, args)
	}
}

func checkPreemption(p *rule.Pass, args *yamldoc.Node) {
	share, count := args.Get("minCandidateNodesPercentage"), args.Get("minCandidateNodesAbsolute")
	hasShare, hasCount := expect.Between(p, pluginArgs, share, 0, 100), expect.AtLeast(p, pluginArgs, count, 0)
	if hasShare && hasCount && share.IsZero() && count.IsZero() {
		p.Report(pluginArgs, count, "minCandidateNodesPercentage and minCandidateNodesAbsolute are both 0, so preemption has no node to choose from").Remedy("raise one of them")
	}
}

func checkDynamicResources(p *rule.Pass, args *yamldoc.Node) {
	filter, binding := args.Get("filterTimeout"), args.Get("bindingTimeout")
	expect.NotNegative(p, pluginArgs, filter)
	expect.Gate(p, filter, catalog.Scheduler, "DRASchedulerFilterTimeout")
	if timeout, ok := binding.Duration(); ok && timeout < time.Second {
		p.Report(pluginArgs, binding, "the timeout %s is less than a second", words.Show(binding)).Remedy("use 1s or more").Break()
	}
	expect.Gate(p, binding, catalog.Scheduler, "DRADeviceBindingConditions")
}

func checkBalance(p *rule.Pass, resources *yamldoc.Node) {
	seen := expect.Seen{}
	for _, resource := range resources.Items() {
		name, weight := resource.Get("name"), resource.Get("weight")
		seen.Once(p, pluginArgs, name, name.Str())
		if value, _ := weight.Int(); value != 0 && value != 1 {
			p.Report(pluginArgs, weight, "this plugin allows no weight but 1").Remedy("use 1")
		}
	}
}

func checkFit(p *rule.Pass, args *yamldoc.Node) {
	for _, name := range args.Get("ignoredResources").Items() {
		expect.LabelKey(p, pluginArgs, name, "resource", name.Str())
	}
	for _, group := range args.Get("ignoredResourceGroups").Items() {
		if group.Str() == "" || !expect.IsLabelValue(group.Str()) {
			p.Report(pluginArgs, group, "%s is not a group of resources", words.Show(group)).Remedy("give the part before the '/', such as example.com")
		}
	}
	strategy := args.Get("scoringStrategy")
	if !strategy.IsSet() {
		return
	}
	for _, resource := range strategy.Get("resources").Items() {
		expect.Between(p, pluginArgs, resource.Get("weight"), 0, 100)
	}
	const byRatio = "RequestedToCapacityRatio"
	kind, ratio := strategy.Get("type"), strategy.Get("requestedToCapacityRatio")
	if expect.Choice(p, pluginArgs, kind, "LeastAllocated", "MostAllocated", byRatio) && kind.Str() != byRatio && catalog.RatioNeedsItsStrategy.In(p.Release) {
		expect.Without(p, pluginArgs, ratio, "unless the type is "+byRatio)
	}
	if (ratio.IsSet() || kind.Str() == byRatio) && !ratio.Broken && expect.Value(p, pluginArgs, ratio.Get("shape"), "a list of utilization and score") {
		checkShape(p, ratio.Get("shape"))
	}
}

func checkVolumeBinding(p *rule.Pass, args *yamldoc.Node) {
	expect.AtLeast(p, pluginArgs, args.Get("bindTimeoutSeconds"), 0)
	checkShape(p, args.Get("shape"))
	gate := "StorageCapacityScoring"
	if !catalog.StorageCapacityScoringGate.In(p.Release) {
		gate = "VolumeCapacityPriority"
	}
	expect.Gate(p, args.Get("shape"), catalog.Scheduler, gate)
}

func checkShape(p *rule.Pass, shape *yamldoc.Node) {
	last := int64(-1)
	for _, point := range shape.Items() {
		utilization := point.Get("utilization")
		expect.Between(p, pluginArgs, point.Get("score"), 0, 10)
		expect.Between(p, pluginArgs, utilization, 0, 100)
		if value, _ := utilization.Int(); value > last {
			last = value
		} else {
			p.Report(pluginArgs, utilization, "the utilization does not rise from the point before").Remedy("sort the points by utilization, with none twice")
		}
	}
}

func checkSpread(p *rule.Pass, args *yamldoc.Node) {
	defaulting, constraints := args.Get("defaultingType"), args.Get("defaultConstraints").Items()
	if expect.OneOf(p, pluginArgs, defaulting, "", "System", "List") && defaulting.Str() != "List" && len(constraints) > 0 {
		p.Report(pluginArgs, defaulting, "defaultConstraints need the defaultingType List").Remedy("set 'defaultingType: List'")
	}
	seen := expect.Seen{}
	for _, constraint := range constraints {
		key, action := constraint.Get("topologyKey"), constraint.Get("whenUnsatisfiable")
		if skew := constraint.Get("maxSkew"); expect.Value(p, pluginArgs, skew, "1 or more") {
			expect.AtLeast(p, pluginArgs, skew, 1)
		}
		expect.Without(p, pluginArgs, constraint.Get("labelSelector"), "here, as each pod brings its own")
		hasKey := expect.Value(p, pluginArgs, key, "a node label") && expect.LabelKey(p, pluginArgs, key, "label", key.Str())
		if expect.Choice(p, pluginArgs, action, "DoNotSchedule", "ScheduleAnyway") && hasKey {
			seen.Once(p, pluginArgs, key, key.Str()+" with "+action.Str())
		}
	}
}
