package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
)

// Preflight writes the findings, the checks and the verdict.
func Preflight(w io.Writer, r *preflight.Report, style Style) error {
	if err := Text(w, r.Findings, style); err != nil {
		return err
	}
	if err := Checks(w, r.Outcome, style); err != nil {
		return err
	}
	_, err := fmt.Fprintln(w, style.Paint(Bold, PreflightVerdict(r)))
	return err
}

// PreflightVerdict sums a run up in one line, which names what fails.
func PreflightVerdict(r *preflight.Report) string {
	subject := "preflight for " + r.Operation
	if r.Operation == preflight.Member {
		subject = "preflight for a host that is already a member"
	}
	causes := r.Failed()
	if errors := finding.Count(r.Findings, finding.Error); errors > 0 {
		causes = append(causes, Count(errors, "error")+" in the configuration")
	}
	if len(causes) > 0 {
		return fmt.Sprintf("%s failed: %s (%s)", subject, strings.Join(causes, ", "), checkSummary(r.Checks))
	}
	return fmt.Sprintf("%s passed (%s)", subject, checkSummary(r.Checks))
}
