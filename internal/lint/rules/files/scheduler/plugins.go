package scheduler

import (
	"fmt"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/pkg/scheduler/framework/runtime/framework.go

const pluginsExample = example + "profiles:\n  - plugins:\n"

var pluginSet = &rule.Rule{
	ID:       "scheduler-plugins",
	Severity: finding.Error,
	Summary:  "The scheduler cannot be built from the plugins that a profile enables.",
	Detail: "A plugin must exist in the release, serve its extension point and be listed there once. " +
		"Each profile needs a plugin that binds, and all need the same single plugin that sorts the queue.",
	Bad:  pluginsExample + "      filter:\n        enabled:\n          - name: ImageLocality\n",
	Good: pluginsExample + "      score:\n        enabled:\n          - name: ImageLocality\n",
}

var unknownPlugin = &rule.Rule{
	ID:       "unknown-scheduler-plugin",
	Severity: finding.Warning,
	Summary:  "A profile names a plugin that kube-scheduler does not have.",
	Detail: "kube-scheduler does not start with such a plugin enabled, and ignores the name elsewhere. " +
		"A scheduler that was built with extra plugins may have it, and their arguments are not checked.",
	Bad:  pluginsExample + "      score:\n        disabled:\n          - name: ImageLocalty\n",
	Good: pluginsExample + "      score:\n        disabled:\n          - name: ImageLocality\n",
}

func (pr *profile) checkPlugins(p *rule.Pass) {
	for _, point := range pr.node.Get("plugins").Entries() {
		seen := expect.Seen{}
		for _, plugin := range point.Get("enabled").Items() {
			pr.checkEnabled(p, point.Name, plugin.Get("name"), seen)
		}
		for _, plugin := range point.Get("disabled").Items() {
			if name := plugin.Get("name"); name.Str() != "*" && pr.pointsOf(name.Str()) == nil {
				reportUnknown(p, name, "so nothing is disabled")
			}
		}
	}
	if pr.unsure || !pr.node.Get("plugins").IsSet() {
		return
	}
	switch sorters, more := pr.at("queueSort"); {
	case len(sorters) > 1:
		p.Report(pluginSet, pr.placeOf("queueSort"), "%d plugins sort the queue, and only one may", len(sorters)).
			Remedy("enable one at queueSort, and disable '*' there")
	case len(sorters) == 0 && !more:
		p.Report(pluginSet, pr.placeOf("queueSort"), "no plugin is left to sort the queue").Remedy("enable PrioritySort")
	}
	if binders, more := pr.at("bind"); len(binders) == 0 && !more {
		p.Report(pluginSet, pr.placeOf("bind"), "no plugin is left to bind pods").Remedy("enable DefaultBinder")
	}
}

// placeOf returns the part of the profile that decides an extension point.
func (pr *profile) placeOf(point string) *yamldoc.Node {
	if n := pr.node.Get("plugins", point); n.IsSet() {
		return n
	}
	return pr.node.Get("plugins", multiPoint)
}

func (pr *profile) checkEnabled(p *rule.Pass, point string, name *yamldoc.Node, seen expect.Seen) {
	if !expect.Value(p, pluginSet, name, "the plugin's name") {
		pr.unsure = true
		return
	}
	points := pr.pointsOf(name.Str())
	switch {
	case points == nil && catalog.SchedulerPlugins.Releases(name.Str()) != 0:
		expect.Named(p, pluginSet, name, "plugin", name.Str(), catalog.SchedulerPlugins, p.Release)
	case name.Str() == "*":
		p.Report(pluginSet, name, "'*' stands for every plugin only under disabled").Remedy("name each plugin")
	case points == nil:
		if report := reportUnknown(p, name, "so only a scheduler built with it starts"); p.Opener() != nil && p.Context.Cluster.RunsUsualImage(catalog.Scheduler) {
			report.Fail()
		}
	case point != multiPoint && !slices.Contains(points, point):
		p.Report(pluginSet, name, "the plugin %s cannot run at the extension point %s", name.Str(), point).Remedy("enable it at %s", words.Or(append(points, multiPoint)))
		pr.unsure = true
	}
	// multiPoint may repeat a plugin whose every point is settled elsewhere.
	if point != multiPoint || slices.ContainsFunc(points, func(served string) bool { return pr.spreadsTo(served, name.Str()) }) {
		seen.Once(p, pluginSet, name, name.Str())
	}
}

func reportUnknown(p *rule.Pass, name *yamldoc.Node, outcome string) *rule.Report {
	report := p.Report(unknownPlugin, name, "kube-scheduler %s has no plugin %s, %s", p.Release, words.Quote(name.Str()), outcome).
		Remedy("remove it, unless the scheduler's image has extra plugins")
	if near := words.Nearest(name.Str(), catalog.SchedulerPlugins.Names(p.Release)); near != "" {
		report.Remedy("did you mean '%s'?", near)
	}
	return report
}

// sorting is how a profile sorts the queue that all profiles share.
type sorting struct{ asWritten, plugins []string }

// checkSorting expects what the scheduler does: the same words as in the first profile, and the same outcome.
// It returns the first profile's sorting, which is nil until one is known.
func (pr *profile) checkSorting(p *rule.Pass, first *sorting) *sorting {
	if pr.unsure {
		return first
	}
	own := &sorting{asWritten: pr.sortingAsWritten()}
	own.plugins, _ = pr.at("queueSort")
	if first == nil {
		return own
	}
	if !slices.Equal(own.asWritten, first.asWritten) || len(own.plugins) == 1 && len(first.plugins) == 1 && own.plugins[0] != first.plugins[0] {
		p.Report(pluginSet, pr.node.Get("plugins", "queueSort"), "queueSort differs from that of the first profile").
			Remedy("write the same queueSort in every profile")
	}
	return first
}

func (pr *profile) sortingAsWritten() []string {
	set := pr.node.Get("plugins", "queueSort")
	words := namesIn(set.Get("disabled"))
	for _, plugin := range set.Get("enabled").Items() {
		weight, _ := plugin.Get("weight").Int()
		words = append(words, fmt.Sprintf("+%s %d", plugin.Get("name").Str(), weight))
	}
	return words
}
