package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/kubespray"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/fleet"
)

// Kubespray is the outcome of the kubespray playbook.
type Kubespray struct {
	kubespray.Verdict
	// Preflight is empty if the hosts were not checked. PreflightError says why, if that was tried.
	Preflight      fleet.Report `json:"preflight,omitzero"`
	PreflightError string       `json:"preflight_error,omitempty"`
	Strict         bool         `json:"-"`
}

// MayRun reports whether nothing stands against running kubespray.
func (k Kubespray) MayRun() bool {
	return k.Passed && !finding.Fails(k.Findings, k.Strict) && len(k.Preflight.FailedHosts) == 0 && k.PreflightError == ""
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
	k.Passed = k.MayRun()
	return JSON(w, k)
}

// Summary returns the lines that end the playbook.
func (k Kubespray) Summary() []string {
	if k.Error != "" {
		return strings.Split("Nothing was checked: "+k.Error, "\n")
	}
	lines, hosts := Lines(k.Findings), []string(nil)
	if k.PreflightError != "" {
		hosts = strings.Split("Hosts: not checked: "+k.PreflightError, "\n")
	} else if k.Preflight.Operations != nil {
		table := FleetTable(&k.Preflight)
		lines, hosts = append(lines, table[:len(table)-1]...), []string{"Hosts: " + FleetVerdict(&k.Preflight)}
	}
	for _, what := range k.NotChecked {
		lines = append(lines, "Not checked: "+what)
	}
	inventory := fmt.Sprintf("Inventory: %s in the %s of %s, for Kubernetes %s",
		Summary(k.Findings), Count(k.Files, "file"), Count(k.Hosts, "node"), strings.Join(k.Versions, " and "))
	return append(append(lines, inventory), hosts...)
}
