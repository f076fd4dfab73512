package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
)

// Host is what a check judges: the plan, and the facts that it has declared. It takes the check's results.
type Host struct {
	*preflight.Plan
	survey *Survey
	needs  []Need

	name, remedy string
	results      *[]*Result
}

// Result is one thing that a check has found.
type Result struct{ check preflight.Check }

// Remedy replaces the check's declared remedy by a more exact one.
func (r *Result) Remedy(format string, args ...any) { r.check = r.check.WithRemedy(format, args...) }

// Named returns the same host, with results going to one member of a family of checks.
func (h *Host) Named(name string) *Host {
	member := *h
	member.name = name
	return &member
}

// Report records a result. Of several under one name the worst status stands, with every message that objects.
func (h *Host) Report(status preflight.Status, format string, args ...any) *Result {
	result := &Result{preflight.Check{Name: h.name, Status: status, Message: fmt.Sprintf(format, args...)}}
	if result.check.Objects() {
		result.check.Remedy = h.remedy
	}
	*h.results = append(*h.results, result)
	return result
}

// Pass says what was seen to be right.
func (h *Host) Pass(format string, args ...any) { h.Report(preflight.Pass, format, args...) }

// Skip says why the check is not made.
func (h *Host) Skip(format string, args ...any) { h.Report(preflight.Skip, format, args...) }

// Warn reports what may do harm, or what a later step may still mend.
func (h *Host) Warn(format string, args ...any) *Result {
	return h.Report(preflight.Warn, format, args...)
}

// Fail reports what is sure to break the operation.
func (h *Host) Fail(format string, args ...any) *Result {
	return h.Report(preflight.Fail, format, args...)
}

// FailIf reports a fault that is a failure if it is sure, and else a warning.
func (h *Host) FailIf(sure bool, format string, args ...any) *Result {
	return h.Report(preflight.FailIf(sure), format, args...)
}

// FailBySetting reports a fault that follows from a setting of the kubelet. Where that is a guess, it only warns and says so.
func (h *Host) FailBySetting(known bool, format string, args ...any) *Result {
	result := h.FailIf(known && !h.IsBare(), format, args...)
	if !known {
		result.check.Message += " (the kubelet's real settings are unknown: name its file as kubelet_config)"
	}
	return result
}

// Unknown records, with a status, that a fact could not be gathered. It reports whether that is so.
func (h *Host) Unknown(status preflight.Status, err error) bool {
	if err != nil {
		h.Report(status, "the check could not be made: %v", err).Remedy("remove the cause, or ignore the check")
	}
	return err != nil
}

// LeftToInstaller skips a check of something that a bare host does not have yet. It reports whether it did.
func (h *Host) LeftToInstaller() bool {
	if h.IsBare() {
		h.Skip("the installer has yet to provide this")
	}
	return h.IsBare()
}

// OnlyForNewNodes skips a check that every member would fail. It reports whether it did.
func (h *Host) OnlyForNewNodes() bool {
	if h.Is(preflight.Member) {
		h.Skip("the host is already a member")
	}
	return h.Is(preflight.Member)
}

func merge(results []*Result) []preflight.Check {
	var merged []preflight.Check
	for _, result := range results {
		i := slices.IndexFunc(merged, func(other preflight.Check) bool { return other.Name == result.check.Name })
		if i < 0 {
			merged = append(merged, result.check)
			continue
		}
		worse, other := merged[i], result.check
		if other.Status.Rank() > worse.Status.Rank() {
			worse, other = other, worse
		}
		if (other.Objects() || other.Status == worse.Status) && !strings.Contains(worse.Message, other.Message) {
			worse.Message += "; " + other.Message
		}
		if !strings.Contains(worse.Remedy, other.Remedy) {
			worse.Remedy += "; " + other.Remedy
		}
		merged[i] = worse
	}
	return merged
}
