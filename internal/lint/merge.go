package lint

import (
	"fmt"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
)

// merger joins the passes of several releases. Of a finding that they share it keeps the newest wording.
type merger struct {
	judged, failing catalog.Releases
	last            *rule.Pass
	findings        []sharedFinding
	index           map[findingPlace]int
}

type sharedFinding struct {
	report *rule.Report
	in     catalog.Releases
}

// findingPlace identifies a finding across releases, whose messages differ. nth tells apart those at one place.
type findingPlace struct {
	rule              string
	severity          finding.Severity
	subject           string
	line, column, nth int
}

func (m *merger) add(pass *rule.Pass) {
	if m.index == nil {
		m.index = map[findingPlace]int{}
	}
	m.last, m.judged = pass, m.judged.With(pass.Release)
	if fails(pass) {
		m.failing = m.failing.With(pass.Release)
	}
	counts := map[findingPlace]int{}
	for _, report := range pass.Reports {
		place := findingPlace{report.Rule, report.Severity, report.Subject, report.Line, report.Column, 0}
		counts[place]++
		place.nth = counts[place]
		i, seen := m.index[place]
		if !seen {
			i = len(m.findings)
			m.index[place], m.findings = i, append(m.findings, sharedFinding{})
		}
		m.findings[i] = sharedFinding{report, m.findings[i].in.With(pass.Release)}
	}
}

// merged gives the last pass every finding. One that some releases lack names its own.
// It stays an error only where the file fails on all, and no one error is the reason.
func (m *merger) merged() *rule.Pass {
	failsByParts := m.failing == m.judged && !slices.ContainsFunc(m.findings, func(f sharedFinding) bool {
		return f.in == m.judged && f.report.Severity == finding.Error
	})
	partial := map[fault][]sharedFinding{}
	for _, f := range m.findings {
		if f.in != m.judged {
			partial[faultOf(f.report)] = append(partial[faultOf(f.report)], f)
		}
	}
	m.findings = slices.DeleteFunc(m.findings, func(f sharedFinding) bool {
		return !failsByParts && slices.ContainsFunc(partial[faultOf(f.report)], f.givesWayTo)
	})
	m.last.Reports = nil
	for _, f := range m.findings {
		if f.in != m.judged {
			f.report.Message += fmt.Sprintf(" (on %s; pass --kubernetes-version to say which release applies)", f.in)
			f.report.WarnIf(!failsByParts).Edit = nil
		}
		m.last.Reports = append(m.last.Reports, f.report)
	}
	return m.last
}

// fault is what several rules may each describe for their own releases, as one calls deprecated what another calls removed.
type fault struct {
	line, column int
	subject      string
}

func faultOf(report *rule.Report) fault {
	if n := report.Node; n != nil && report.Subject != "" {
		// A gate in an argument is reported at the argument or at its value.
		if n.Name == "value" {
			n = n.Parent
		}
		return fault{n.Pos.Line, n.Pos.Column, report.Subject}
	}
	return fault{report.Line, report.Column, report.Subject}
}

// givesWayTo reports whether another finding tells the same fault for other releases, and is graver or else newer.
func (f sharedFinding) givesWayTo(other sharedFinding) bool {
	if f.in&other.in != 0 {
		return false
	}
	if f.report.Severity != other.report.Severity {
		return other.report.Severity == finding.Error
	}
	return other.in.Last() > f.in.Last()
}
