// Package scheduler checks a KubeSchedulerConfiguration.
package scheduler

import (
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Topic is the rules of the scheduler's file.
var Topic = rule.Topic{
	Title: "The scheduler's file",
	Rules: []*rule.Rule{setting, noKubeconfig, pluginSet, unknownPlugin, pluginArgs, extender},
	Check: check,
}

const (
	bareExample = "apiVersion: kubescheduler.config.k8s.io/v1\nkind: KubeSchedulerConfiguration\n"
	example     = bareExample + "clientConnection:\n  kubeconfig: /etc/kubernetes/scheduler.conf\n"
)

var setting = &rule.Rule{
	ID:       "scheduler-setting",
	Severity: finding.Error,
	Summary:  "The scheduler refuses a value of its file.",
	Detail:   "This covers leader election, the client, back-off, percentages and the profiles' names.",
	Bad:      example + "leaderElection:\n  renewDeadline: 30s\n",
	Good:     example + "leaderElection:\n  renewDeadline: 30s\n  leaseDuration: 45s\n",
}

var noKubeconfig = &rule.Rule{
	ID:       "scheduler-kubeconfig",
	Severity: finding.Warning,
	Doubt:    rule.Flags,
	Summary:  "The scheduler's file names no kubeconfig.",
	Detail: "With `--config`, the scheduler ignores the `--kubeconfig` that kubeadm passes, and a static pod has no service account " +
		"to fall back on. Only a scheduler that runs as an ordinary pod can do without the field.",
	Bad:  bareExample,
	Good: example,
}

func check(p *rule.Pass) {
	for _, d := range p.OfKind(input.SchedulerKind) {
		checkSettings(p, d)
		checkProfiles(p, d.Get("profiles"))
		checkExtenders(p, d.Get("extenders"))
	}
}

func checkSettings(p *rule.Pass, d *model.Document) {
	expect.AtLeast(p, setting, d.Get("clientConnection.burst"), 0)
	expect.ContentType(p, setting, d.Get("clientConnection.contentType"))
	if kubeconfig := d.Get("clientConnection.kubeconfig"); kubeconfig.IsZero() {
		p.Report(noKubeconfig, kubeconfig, "without a kubeconfig here, the scheduler's static pod cannot reach the API server").
			Remedy("set clientConnection.kubeconfig to /etc/kubernetes/scheduler.conf").Settle(rule.Flags.If(p.Opener() != nil && !p.Opener().Has("master")))
	}
	if election := d.Get("leaderElection"); election.IsSet() && d.Value("leaderElection.leaderElect").IsTrue() {
		expect.LeaderElection(p, setting, expect.Election{
			Lease: given(election.Get("leaseDuration")), Renew: given(election.Get("renewDeadline")),
			Retry: given(election.Get("retryPeriod")), Lock: given(election.Get("resourceLock")),
		})
	}
	expect.AtLeast(p, setting, d.Get("parallelism"), 1)
	checkPercentages(p, d.Root)
	checkBackoff(p, d)
}

// given returns nil for a value that the scheduler replaces by its default.
func given(n *yamldoc.Node) *yamldoc.Node {
	if duration, ok := n.Duration(); n.IsZero() || ok && duration == 0 {
		return nil
	}
	return n
}

func checkPercentages(p *rule.Pass, owner *yamldoc.Node) {
	expect.Between(p, setting, owner.Get("percentageOfNodesToScore"), 0, 100)
	placements := owner.Get("percentageOfPlacementsToScore")
	expect.Between(p, setting, placements, 0, 100)
	expect.Gate(p, placements, catalog.Scheduler, "TopologyAwareWorkloadScheduling")
}

func checkBackoff(p *rule.Pass, d *model.Document) {
	expect.AtLeast(p, setting, d.Get("podInitialBackoffSeconds"), 1)
	first, hasFirst := d.Value("podInitialBackoffSeconds").Int()
	longest, hasLongest := d.Value("podMaxBackoffSeconds").Int()
	if hasFirst && hasLongest && longest < first {
		at := d.Get("podMaxBackoffSeconds")
		if !at.IsSet() {
			at = d.Get("podInitialBackoffSeconds")
		}
		p.Report(setting, at, "podMaxBackoffSeconds (%d) is below podInitialBackoffSeconds (%d)", longest, first).
			Remedy("set podMaxBackoffSeconds to %d or more", first)
	}
}

func checkProfiles(p *rule.Pass, list *yamldoc.Node) {
	names := expect.Seen{}
	var first *sorting
	known := builtInOf(p.Release)
	for _, item := range list.Items() {
		// A single profile that leaves its name out is the default scheduler.
		name := item.Get("schedulerName")
		if (name.IsSet() || len(list.Items()) > 1) && expect.Value(p, setting, name, "each profile a name, such as default-scheduler") {
			names.Once(p, setting, name, name.Str())
		}
		checkPercentages(p, item)
		current := readProfile(item, known)
		current.checkPlugins(p)
		current.checkArgs(p)
		first = current.checkSorting(p, first)
	}
	checkDefaultProfile(p, list.Items())
}

// checkDefaultProfile expects kubeadm's own scheduler to take kubeadm's add-ons. In a cluster that exists, a second scheduler may.
func checkDefaultProfile(p *rule.Pass, profiles []*yamldoc.Node) {
	mayBeDefault := func(profile *yamldoc.Node) bool {
		name := profile.Get("schedulerName")
		return name.Broken || name.IsZero() || name.Str() == "default-scheduler"
	}
	if len(profiles) > 0 && p.Opener() != nil && p.Context.IsInit && !slices.ContainsFunc(profiles, mayBeDefault) {
		p.Report(setting, profiles[0].Get("schedulerName"), "no profile is named default-scheduler, so no pod is scheduled that does not ask for another name").
			Remedy("add a profile with schedulerName: default-scheduler")
	}
}
