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
		place := findingPlace{report.Rule, report.Severity, report.Line, report.Column, 0}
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
