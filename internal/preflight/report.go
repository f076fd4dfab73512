package preflight

import "github.com/kubeadm-lint/kubeadm-lint/internal/finding"

// Report is the result of a run.
type Report struct {
	Operation string `json:"operation"`
	Outcome
	Findings []finding.Finding `json:"findings"`
	// Profile is what the fleet's comparison needs.
	Profile Profile `json:"profile"`
	// Pulled tells that an image was pulled, which is the only change that a run can make.
	Pulled bool `json:"-"`
	// Plan is what the host was judged by.
	Plan *Plan `json:"-"`
}

// Fails reports whether a check fails or a file has an error.
func (r *Report) Fails() bool { return len(r.Failed()) > 0 || finding.Fails(r.Findings, false) }
