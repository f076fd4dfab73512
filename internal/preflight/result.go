// Package preflight has what a run on one host starts from and ends with: the options, the plan, the results and the ignore list.
// It does no I/O. Package run makes the run, from the values in checks.
package preflight

import (
	"fmt"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/checkname"
)

// Status is how a check ended.
type Status string

// The statuses.
const (
	Pass    Status = "pass"
	Warn    Status = "warn"
	Fail    Status = "fail"
	Ignored Status = "ignored"
	Skip    Status = "skip"
)

// Statuses lists them from the best to the worst.
func Statuses() []Status { return []Status{Skip, Pass, Ignored, Warn, Fail} }

// Rank grows with how bad a status is.
func (s Status) Rank() int { return slices.Index(Statuses(), s) }

// Check is the result of one check.
type Check struct {
	Name   string `json:"name"`
	Status Status `json:"status"`
	// Message says what was seen and what is needed.
	Message string `json:"message"`
	Remedy  string `json:"remedy"`
}

// Result builds a check's result. A warning or a failure gets the remedy that the check declares.
func Result(name string, status Status, format string, args ...any) Check {
	check := Check{Name: name, Status: status, Message: fmt.Sprintf(format, args...)}
	if check.Objects() {
		declaration, _ := checkname.Find(name)
		check.Remedy = declaration.Remedy
	}
	return check
}

// WithRemedy replaces the declared remedy by a more exact one.
func (c Check) WithRemedy(format string, args ...any) Check {
	c.Remedy = fmt.Sprintf(format, args...)
	return c
}

// Objects reports whether the check warns or fails.
func (c Check) Objects() bool { return c.Status == Warn || c.Status == Fail }

// Named returns the names of the checks that have a status.
func Named(checks []Check, status Status) []string {
	var names []string
	for _, check := range checks {
		if check.Status == status {
			names = append(names, check.Name)
		}
	}
	return names
}

// FailIf is the status of a fault that is sure to break the node only under a condition.
func FailIf(sure bool) Status {
	if sure {
		return Fail
	}
	return Warn
}
