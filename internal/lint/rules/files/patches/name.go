package patches

import (
	"cmp"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/util/patches/patches.go

var patchName = &rule.Rule{
	ID:       "patch-name",
	Severity: finding.Error,
	Summary:  "kubeadm skips a patch, or stops, because of the file's name.",
	Detail: "The name is `target[suffix][+strategic|+merge|+json]` with the ending .yaml or .json, and the release has to know the target. " +
		"A name that resembles no target is a warning, since the patch may be for another tool.",
	Bad:     "spec:\n  template:\n    spec:\n      containers:\n        - name: kube-proxy\n          imagePullPolicy: Always\n",
	Good:    "spec:\n  template:\n    spec:\n      containers:\n        - name: coredns\n          imagePullPolicy: Always\n",
	As:      input.AsPatch,
	Version: "1.36",
}

// checkName reports whether kubeadm applies the file.
func checkName(p *rule.Pass) bool {
	patch := p.Patch
	report := func(format string, args ...any) *rule.Report {
		return p.ReportAt(patchName, yamldoc.Position{}, format, args...)
	}
	targets := catalog.PatchTargets.Releases(patch.Target)
	switch {
	case patch.Fault == input.WrongType:
		report("kubeadm stops at a patch with no known type after the '+' of its name").Remedy("write %s there", words.Or(input.PatchTypes()))
	case patch.Target == "":
		report("kubeadm skips this patch, as its name begins with no target").
			Remedy("begin the name with %s", words.Or(catalog.PatchTargets.Names(p.Kubeadm))).Warn()
	case patch.Fault == input.NoTarget:
		report("kubeadm skips this patch, as its name begins with no target").Remedy("begin the name with '%s'; a suffix may follow", patch.Target)
	case patch.Fault == input.WrongEnding:
		report("kubeadm skips this patch, as its name ends in neither .yaml nor .json").
			Remedy("name it %s+%s.yaml, with any suffix before the '+'", patch.Target, cmp.Or(patch.Type, input.StrategicPatch))
	case !targets.Has(p.Kubeadm):
		report("kubeadm %s skips this patch: the target %s %s", p.Kubeadm, patch.Target, words.Availability(targets, p.Kubeadm)).
			Remedy("use a newer kubeadm, or change the object with kubectl patch")
	default:
		return true
	}
	return false
}
