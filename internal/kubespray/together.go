package kubespray

import (
	"maps"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/origin"
)

func lintTogether(linter *lint.Linter, files map[string]*origin.File) (findings []finding.Finding) {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if file := input.Parse(name, []byte(files[name].Text), ""); !file.IsForeign() {
			findings = append(findings, linter.Parsed(file).Findings...)
		}
	}
	return findings
}
