package rule

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
)

// Unapplied runs checks on settings that the file does not put to use. What they find at a new place is a warning, with a note on why.
func (p *Pass) Unapplied(why string, check func()) { p.Rechecking(0, why, check) }

// Rechecking runs checks once more, on an assumption that a doubt leaves open. What they find at a new place rests on that doubt.
func (p *Pass) Rechecking(doubt Doubt, why string, check func()) {
	earlier := len(p.Reports)
	check()
	if len(p.Reports) == earlier {
		return
	}
	reported := map[[2]int]bool{}
	for _, report := range p.Reports[:earlier] {
		reported[[2]int{report.Line, report.Column}] = true
	}
	kept := p.Reports[:earlier]
	for _, report := range p.Reports[earlier:] {
		if reported[[2]int{report.Line, report.Column}] {
			continue
		}
		if report.Severity == finding.Error {
			report.Message += " (" + why + ")"
		}
		kept = append(kept, report.Unless(doubt).WarnIf(doubt == 0))
	}
	p.Reports = kept
}

// Components checks kubelet or kube-proxy documents. In a kubeadm file, only `kubeadm init` reads them.
func (p *Pass) Components(check func()) {
	if p.Init == nil && (p.Join != nil || p.Reset != nil || p.Upgrade != nil) {
		p.Unapplied("only kubeadm init reads this document", check)
	} else {
		check()
	}
}
