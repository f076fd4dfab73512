package kubeletconfig

import (
	"os"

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
	// Backup is the path of the unmasked copy of a node's file, or of a stored document that was replaced whole.
	Backup string `json:"backup_file,omitempty"`
	// OfNode tells that the subject is a node's file.
	OfNode bool `json:"-"`
	// Findings are the faults of Desired. With an error among them nothing is compared or written.
	Findings []finding.Finding `json:"findings"`
	Warnings []string          `json:"warnings,omitzero"`

	previous, next document
}

// Refused reports whether the desired configuration has errors.
func (r Result) Refused() bool { return finding.Fails(r.Findings, false) }

func newResult(previous document, r revision) Result {
	return Result{
		Changed: len(r.differences) > 0, Subject: finding.Printable(previous.file.Name), Previous: rewrite.Masked(previous.input()),
		Differences: append([]Difference{}, r.differences...), Findings: append([]finding.Finding{}, r.findings...), Warnings: []string{},
		previous: previous, next: r.next,
	}
}

func (r *Result) discardBackup() {
	if r.Backup != "" && os.Remove(r.Backup) == nil {
		r.Backup = ""
	}
}

// Next returns the changed document.
func (r Result) Next() string { return rewrite.Masked(r.next.input()) }

// Diff returns the change as a unified diff.
func (r Result) Diff() (string, error) { return rewrite.Diff(r.previous.input(), []byte(r.next.text)) }
