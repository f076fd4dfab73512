package kubeadm

import (
	"strings"

	semver "k8s.io/apimachinery/pkg/util/version"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/util/config/common.go
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/util/version.go

var versionTopic = rule.Topic{Title: "Kubernetes version", Rules: []*rule.Rule{kubernetesVersion}, Check: checkVersions}

var kubernetesVersion = &rule.Rule{
	ID:       "kubernetes-version",
	Severity: finding.Error,
	Summary:  "kubernetesVersion is malformed, or kubeadm cannot deploy it.",
	Detail: "It is a full version such as v1.34.3, or a label such as stable-1.34. kubeadm deploys its own minor and the one before. " +
		"A later minor, or one that differs from `--kubernetes-version`, is a warning.",
	Bad:  rule.Cluster + "kubernetesVersion: v1.34\n",
	Good: rule.Cluster + "kubernetesVersion: v1.34.3\n",
}

func checkVersions(p *rule.Pass) {
	// An upgrade's target is for a later run of a later kubeadm, so only its form can be judged.
	for _, path := range []string{"apply.kubernetesVersion", "plan.kubernetesVersion"} {
		checkVersionForm(p, p.Upgrade.Get(path))
	}
	n := p.Cluster.Get("kubernetesVersion")
	if !checkVersionForm(p, n) {
		return
	}
	release, hasMinor := version.ParseRelease(n.Text)
	parsed, err := version.ParseWhole(n.Text)
	isRelease := err == nil
	switch oldest := p.WantedKubeadm - 1; {
	case hasMinor && release < oldest, isRelease && parsed.LessThan(semver.MustParseSemantic(oldest.String()+".0")):
		p.Report(kubernetesVersion, n, "kubeadm %s cannot deploy %s", p.WantedKubeadm, words.Show(n)).
			Remedy("use %s.0 or later, or an older kubeadm", oldest)
	case hasMinor && release > p.WantedKubeadm, isRelease && parsed.Major() > 1:
		p.Report(kubernetesVersion, n, "%s is newer than kubeadm %s", words.Show(n), p.WantedKubeadm).
			Remedy("use a kubeadm of the same minor").Warn()
	case hasMinor && release != p.WantedRelease:
		p.Report(kubernetesVersion, n, "the file deploys %s, but is checked for %s", release, p.WantedRelease).
			Remedy("make it agree with --kubernetes-version; --kubeadm-version is for kubeadm's own release").Warn()
	}
}

// checkVersionForm reports whether a version is set and well-formed.
func checkVersionForm(p *rule.Pass, n *yamldoc.Node) bool {
	text := version.WithoutBucket(n.Str())
	if _, err := semver.ParseSemantic(text); n.Str() == "" || isLabel(text) || err == nil && text == strings.TrimSpace(text) {
		return n.Str() != ""
	}
	report := p.Report(kubernetesVersion, n, "%s is neither a version nor a release label", words.Show(n)).
		Remedy("write a full version such as v%s.0, or a label such as stable-%[1]s", p.Release)
	if strings.HasPrefix(text, "vv") {
		report.Remedy("remove one 'v': the template's variable already has one")
	}
	report.Break()
	return false
}

// isLabel accepts stable and latest, alone or followed by -1 or -1.34.
func isLabel(text string) bool {
	word, numbers, hasNumbers := strings.Cut(text, "-")
	major, minor, hasMinor := strings.Cut(numbers, ".")
	isNumber := func(digits string, longest int) bool {
		return digits != "" && len(digits) <= longest && digits[0] != '0' && strings.Trim(digits, "0123456789") == ""
	}
	return (word == "stable" || word == "latest") && (!hasNumbers || isNumber(major, 1) && (!hasMinor || isNumber(minor, 2)))
}
