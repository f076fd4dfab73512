package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/kubespray"
)

// Kubespray is the outcome of the kubespray playbook.
type Kubespray struct {
	kubespray.Verdict
	// Preflight is the fleet module's result. It is empty if the hosts were not checked.
	Preflight map[string]any `json:"preflight,omitempty"`
	Strict    bool           `json:"-"`
}

// Passed reports whether kubespray may be run.
func (k Kubespray) Passed() bool {
	return k.Error == "" && !finding.Fails(k.Findings, k.Strict)
}

// AsRun returns the part about the inventory.
func (k Kubespray) AsRun() Run {
	run := Run{Findings: k.Findings, Files: k.Files}
	if k.Error != "" {
		run.Failures = []string{k.Error}
	}
	return run
}

// JSON writes the outcome.
func (k Kubespray) JSON(w io.Writer) error {
	return JSON(w, struct {
		Passed bool `json:"passed"`
		Kubespray
	}{k.Passed(), k})
}

// Summary returns the lines that end the playbook. The last is the verdict.
func (k Kubespray) Summary() []string {
	if k.Error != "" {
		return strings.Split("Nothing was checked: "+k.Error, "\n")
	}
	lines := Lines(k.Findings)
	for _, what := range k.NotChecked {
		lines = append(lines, "Not checked: "+what)
	}
	return append(lines, fmt.Sprintf("Inventory: %s in the %s of %s, for Kubernetes %s",
		Summary(k.Findings), Count(k.Files, "file"), Count(k.Hosts, "host"), strings.Join(k.Versions, " and ")))
}
