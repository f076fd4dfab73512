package run

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

// lintTogether lints a new control plane's files anew, with its patches and with the files that its flags name.
// An installer has yet to write those on a bare host.
func (r *reader) lintTogether(plan *preflight.Plan) {
	if !plan.IsNew() || !plan.ControlPlane || plan.IsBare() || plan.View.Cluster == nil || r.PatchesErr != nil {
		return
	}
	// What the cluster stores counts before the documents of a join's file.
	files := []*input.File{plan.View.File}
	if r.File != nil && r.File.File != plan.View.File {
		files = append(files, r.File.File)
	}
	result := r.together(files, plan)
	r.findings = slices.DeleteFunc(r.findings, func(f finding.Finding) bool {
		return slices.ContainsFunc(slices.Concat(files, r.Patches), func(file *input.File) bool { return file.Name == f.File })
	})
	for _, f := range result.Findings {
		if r.Stored == nil || f.File != r.Stored.Name || stopsPods(f) {
			r.findings = append(r.findings, f)
		}
	}
}

// together lints kubeadm's documents with this host's other files, and notes those that the static pods need.
func (r *reader) together(files []*input.File, plan *preflight.Plan) lint.NodeResult {
	result := r.linter.Together(lint.Node{
		Files: files, Patches: r.Patches, Worker: !plan.ControlPlane, IsInit: plan.Is(preflight.Init), Hostname: r.Hostname, Has: r.HasDirectory,
		Read: func(path string) ([]byte, error) {
			text, err := facts.Text.Get(r.host, path)
			return []byte(text), err
		},
	})
	r.PodConfigs = result.Named
	return result
}

// stopsPods reports whether a fault of the stored configuration keeps a new static pod from starting.
// The other control planes may mend it with their patches, or may be older than the edit.
func stopsPods(f finding.Finding) bool {
	return f.Severity == finding.Error && f.Kind == input.ClusterKind && !strings.HasPrefix(f.Path, "featureGates") && slices.Contains([]string{
		"missing-flag", "conflicting-flags", "gate-needs-api", "unmounted-file", "unwritable-path", "failing-probe", "pod-volume",
		"unknown-flag", "flag-syntax", "flag-value", "flag-needs-gate", "unknown-gate", "locked-gate", "gate-dependency",
		"authorization-mode", "admission-plugin", "controller-name",
	}, f.Rule)
}
