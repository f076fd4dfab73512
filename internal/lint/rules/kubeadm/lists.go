package kubeadm

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/checkname"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/apis/kubeadm/validation/validation.go
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/cmd/phases/workflow/runner.go

var listTopic = rule.Topic{
	Title: "Phases and ignored preflight errors",
	Rules: []*rule.Rule{skipPhase, ignoreAllBesideName, ignoredCheckName},
	Check: checkLists,
}

var skipPhase = &rule.Rule{
	ID:       "skip-phase",
	Severity: finding.Error,
	Summary:  "skipPhases names a phase that its command does not have.",
	Detail:   "Each command has phases of its own, and stops on any other name before it does anything. A name that is accepted and skips nothing is a warning.",
	Bad:      rule.Upgrade + "node:\n  skipPhases: [upload-certs]\n",
	Good:     rule.Upgrade + "node:\n  skipPhases: [addon/kube-proxy]\n",
}

var ignoreAllBesideName = &rule.Rule{
	ID:       "ignore-all-beside-name",
	Severity: finding.Error,
	Summary:  "ignorePreflightErrors has `all` beside another entry.",
	Detail:   "kubeadm stops before it runs any check. An empty entry counts too.",
	Bad:      rule.Init + "nodeRegistration:\n  ignorePreflightErrors: [all, Mem]\n",
	Good:     rule.Init + "nodeRegistration:\n  ignorePreflightErrors: [Mem]\n",
}

var ignoredCheckName = &rule.Rule{
	ID:       "ignored-check-name",
	Severity: finding.Warning,
	Summary:  "ignorePreflightErrors names a check that does not exist.",
	Detail:   "kubeadm accepts any name, so a typo or a retired name ignores nothing.",
	Bad:      rule.Init + "nodeRegistration:\n  ignorePreflightErrors: [NumCPUs]\n",
	Good:     rule.Init + "nodeRegistration:\n  ignorePreflightErrors: [NumCPU]\n",
}

func checkLists(p *rule.Pass) {
	checkPhases(p, p.Init.Get("skipPhases"), "init")
	checkPhases(p, p.Join.Get("skipPhases"), "join")
	checkPhases(p, p.Reset.Get("skipPhases"), "reset")
	checkPhases(p, p.Upgrade.Get("apply.skipPhases"), "upgrade-apply")
	checkPhases(p, p.Upgrade.Get("node.skipPhases"), "upgrade-node")

	const list = "ignorePreflightErrors"
	for _, n := range []*yamldoc.Node{
		p.Init.Get("nodeRegistration." + list), p.Join.Get("nodeRegistration." + list), p.Reset.Get(list),
		p.Upgrade.Get("apply." + list), p.Upgrade.Get("node." + list), p.Upgrade.Get("plan." + list),
	} {
		checkIgnoreList(p, n.Items())
	}
}

func checkPhases(p *rule.Pass, list *yamldoc.Node, command string) {
	phases, spoken := catalog.Phases(command), strings.ReplaceAll(command, "-", " ")
	if len(list.Items()) > 0 && len(phases.Names(p.Kubeadm)) == 0 {
		p.Report(skipPhase, list, "'kubeadm %s' has no phases in %s, and skips nothing", spoken, p.Kubeadm).
			Remedy("skipping its phases %s", words.Availability(phases.Releases("preflight"), p.Kubeadm)).Warn()
		return
	}
	for _, n := range list.Items() {
		if in := phases.Releases(n.Str()); !in.Has(p.Kubeadm) {
			names := phases.Names(p.Kubeadm)
			report := expect.NotInRelease(p, skipPhase, n, "'"+spoken+"' phase", n.Str(), in, p.Kubeadm, names)
			if i := slices.IndexFunc(names, func(name string) bool { return strings.HasSuffix(name, "/"+n.Str()) }); i >= 0 {
				report.Remedy("did you mean '%s'?", names[i])
			}
			continue
		}
		if parent, ok := strings.CutSuffix(n.Str(), "/all"); ok {
			p.Report(skipPhase, n, "%s is a subcommand, and skipping it skips nothing", words.Show(n)).Remedy("write '%s'", parent).Warn()
		}
	}
}

func checkIgnoreList(p *rule.Pass, entries []*yamldoc.Node) {
	isAll := func(n *yamldoc.Node) bool { return strings.EqualFold(n.Str(), checkname.All) }
	if i := slices.IndexFunc(entries, isAll); i >= 0 {
		if slices.ContainsFunc(entries, func(n *yamldoc.Node) bool { return !isAll(n) && !n.Broken }) {
			p.Report(ignoreAllBesideName, entries[i], "kubeadm refuses a list that has both 'all' and other entries").
				Remedy("remove 'all' and name the checks to ignore, or keep it alone")
		}
		return
	}
	for _, n := range entries {
		switch checkname.StandingOf(n.Str()) {
		case checkname.Retired:
			p.Report(ignoredCheckName, n, "kubeadm no longer has the check %s", words.Show(n)).Remedy("remove it")
		case checkname.Unknown:
			report := p.Report(ignoredCheckName, n, "there is no check %s, so this ignores nothing", words.Show(n)).Remedy("remove it")
			if near := words.Nearest(n.Str(), checkname.Names()); near != "" {
				report.Remedy("did you mean '%s'?", near)
			}
		}
	}
}
