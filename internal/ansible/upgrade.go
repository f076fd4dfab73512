package ansible

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/report"
	"github.com/kubeadm-lint/kubeadm-lint/internal/upgrade"
)

func upgradeModule() Module {
	var (
		options upgrade.Options
		server  connection
		config  Path
		ignored []string
	)
	return Module{
		Name:    "upgrade_check",
		Summary: "Judge an upgrade before it starts",
		Description: []string{
			"Applies kubeadm's version policy. Mandatory errors always fail. Skippable ones fail unless O(force) is set, and are then shown as warnings.",
			"Lints the cluster's stored kubeadm, kubelet and kube-proxy configuration for the target release, and runs kubeadm's read-only cluster checks.",
			"It writes nothing, and never reports a change.",
		},
		Options: slices.Concat([]Option{
			{Name: "target", Into: (*Version)(&options.Target), Doc: "The version to upgrade to, such as V(v1.34.3). The default is C(apply.kubernetesVersion) in O(config)."},
			{Name: "force", Into: &options.Force, Doc: "Let skippable errors pass. Mandatory errors, failed checks and lint errors still fail."},
			{Name: "allow_experimental_upgrades", Into: &options.AllowExperimental, Doc: "Allow any pre-release as the target."},
			{Name: "allow_release_candidate_upgrades", Into: &options.AllowReleaseCandidates, Doc: "Allow a release candidate as the target."},
			{Name: "config", Into: &config, Doc: "A file with an UpgradeConfiguration, which is linted and gives the target and an ignore list.\n" +
				"Its C(forceUpgrade) does not stand in for O(force), and gets a warning that says what it would hide from kubeadm."},
			{Name: "kubeadm_ignore_preflight_errors", Aliases: []string{"ignore_preflight_errors"}, Into: &ignored, Doc: "The names of cluster checks that may fail, or V(all)."},
			{Name: "cluster_version", Into: (*Version)(&options.ClusterVersion), Doc: "Judge a cluster of this version, and ask no API server."},
			{Name: "kubelet_version", Aliases: []string{"kubelet_versions"}, Into: &options.KubeletVersions, Doc: "With O(cluster_version), the versions of the kubelets."},
		}, server.declare(), upgradeRuleOptions(&options)),
		Exclusive: [][]string{{"kubeconfig", "cluster_version"}},
		Examples:  upgradeExamples,
		Returns:   upgradeReturns(),
		Run: func(Task) (Result, error) {
			options.Cluster, options.Config, options.Ignore = server.options(), string(config), preflight.ParseIgnoreList(ignored...)
			result, err := upgrade.Check(options)
			if err != nil {
				return Result{}, err
			}
			return upgradeResult(result), nil
		},
	}
}

func upgradeRuleOptions(options *upgrade.Options) []Option {
	declared := ruleOptions(&options.Lint)
	i := slices.IndexFunc(declared, func(option Option) bool { return option.Name == "kubeadm_version" })
	declared[i].Doc = "The version of the kubeadm that will do the upgrade. The default is E(KUBEADM_LINT_KUBEADM_VERSION), then the installed one's."
	return declared
}

// upgradeResult puts what stops the upgrade into the message, and the rest into warnings, which Ansible shows on success too.
func upgradeResult(judged upgrade.Result) Result {
	var obstacles, warnings []string
	for _, p := range judged.Problems {
		if line := report.ProblemLine(judged, p); judged.Blocks(p) {
			obstacles = append(obstacles, line)
		} else {
			warnings = append(warnings, line)
		}
	}
	obstacles = append(obstacles, report.CheckLines(judged.Checks, preflight.Fail)...)
	for _, line := range report.CheckLines(judged.Checks, preflight.Ignored) {
		warnings = append(warnings, "ignored: "+line)
	}
	if lines := report.Lines(judged.Findings); finding.Fails(judged.Findings, false) {
		obstacles = append(obstacles, lines...)
	} else {
		warnings = append(warnings, lines...)
	}
	message := slices.Concat([]string{report.UpgradeSummary(judged)}, obstacles, report.StepLines(judged.Steps))
	return Result{Failed: judged.Fails(), Message: strings.Join(message, "\n"), Warnings: append(warnings, judged.Notes...), Data: judged}
}

func upgradeReturns() []Return {
	return []Return{
		{Name: "verdict", Type: "str", Doc: "What the version policy says: V(ok), V(forced), V(skippable) or V(mandatory). With V(forced), kubeadm needs C(--force)."},
		{Name: "versions", Type: "dict", Doc: "The versions of C(cluster), C(target) and C(kubeadm) that were judged."},
		{Name: "problems", Type: "list", Elements: "dict", Doc: "The errors of the version policy, and warnings.", Contains: []Return{
			{Name: "rule", Type: "str", Doc: "The kind of problem."},
			{Name: "level", Type: "str", Doc: "V(mandatory), V(skippable) or V(warning)."},
			{Name: "message", Type: "str", Doc: "What is wrong."},
			{Name: "remedy", Type: "str", Doc: "What to do."},
			{Name: "nodes", Type: "list", Elements: "str", Doc: "All the nodes concerned."},
		}},
		{Name: "steps", Type: "list", Elements: "dict", Doc: "For a jump of several minors, the upgrades that lead there.", Contains: []Return{
			{Name: "release", Type: "str", Doc: "The minor to upgrade to."},
			{Name: "before", Type: "list", Elements: "str", Doc: "What has to change first."},
		}},
		{Name: "checks", Type: "list", Elements: "dict", Doc: "The cluster checks, each with C(name), C(status), C(message) and C(remedy)."},
		{Name: "ignore_preflight_errors", Type: "list", Elements: "str", Doc: "The ignore list, in a form that is safe to hand to kubeadm."},
		{Name: "unused_ignores", Type: "list", Elements: "str", Doc: "The entries of the ignore list that are not needed."},
		{Name: "notes", Type: "list", Elements: "str", Doc: "Why those entries are not needed, and what V(all) hides."},
		findingsReturn(),
	}
}

const upgradeExamples = `
- name: Judge the upgrade on the first control-plane node, once the new kubeadm is installed
  kubeadm_lint.core.upgrade_check:
    target: "{{ kube_version }}"
    kubeadm_ignore_preflight_errors: "{{ kubeadm_ignore_preflight_errors | default([]) }}"
  run_once: true

- name: Judge it with no cluster at all
  kubeadm_lint.core.upgrade_check:
    target: v1.34.3
    kubeadm_version: v1.34.3
    cluster_version: v1.33.4
    kubelet_version: [v1.33.4, v1.31.9]
  delegate_to: localhost
  become: false
`
