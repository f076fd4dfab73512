package kubeletconfig

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/rewrite"
)

// Result is a change that was made or, in a check, would be. Its text holds no secret.
type Result struct {
	Changed     bool         `json:"changed"`
	Differences []Difference `json:"differences"`
	// Previous is the document as it was found.
	Previous string `json:"previous"`
	// Subject names the ConfigMap or the file.
	Subject string `json:"subject"`
	// Backup is the path of the copy of a node's file.
	Backup string `json:"backup_file,omitempty"`
	// Findings are the faults of Desired. With an error among them nothing is compared or written.
	Findings []finding.Finding `json:"findings"`
	Warnings []string          `json:"warnings,omitzero"`

	previous, next document
}

// Refused reports whether the desired configuration has errors.
func (r Result) Refused() bool { return finding.Fails(r.Findings, false) }

func newResult(subject string) Result {
	return Result{Subject: finding.Printable(subject), Differences: []Difference{}, Findings: []finding.Finding{}, Warnings: []string{}}
}

func (r *Result) record(previous, next document, differences []Difference) {
	r.Changed, r.Differences = len(differences) > 0, differences
	r.previous, r.next, r.Previous = previous, next, rewrite.Masked(previous.input())
}

// Next returns the changed document.
func (r Result) Next() string { return rewrite.Masked(r.next.input()) }

// Diff returns the change as a unified diff.
func (r Result) Diff() (string, error) { return rewrite.Diff(r.previous.input(), []byte(r.next.text)) }
