package rule

import "github.com/kubeadm-lint/kubeadm-lint/internal/finding"

// Doubt is a set of things outside the text that may mend a fault. While one of them is unseen, the finding is a warning.
type Doubt uint8

// What a doubt can rest on.
const (
	// Patches is the directory of kubeadm's patches or, for a patch, the other patches in it.
	Patches Doubt = 1 << iota
	// NamedFile is a file that the text names or is merged with, such as a kubelet's drop-in or its main file.
	NamedFile
	// Flags is the command line of the program that reads the text. For a component, kubeadm's file decides it.
	Flags
	// Node is the machine: its name, its addresses, its files and its container runtime.
	Node
	// KubeadmPatch is the third number of kubeadm's version. The runner asks the installed kubeadm for it.
	KubeadmPatch
)

// Unless makes an error a warning that rests on a doubt, and leaves it alone if the set is empty.
// A finding that would be a warning anyway takes on no doubt.
func (r *Report) Unless(doubt Doubt) *Report {
	if doubt != 0 && (r.Severity == finding.Error || r.Doubt != 0) {
		r.Severity, r.Doubt = finding.Warning, r.Doubt|doubt
	}
	return r
}

// Settle is for a caller who has seen that some things do not mend the fault. With no doubt left, it is an error.
func (r *Report) Settle(seen Doubt) {
	if r.Doubt != 0 {
		if r.Doubt &^= seen; r.Doubt == 0 {
			r.Severity = finding.Error
		}
	}
}

// If returns the doubt where it is open, and else the empty set.
func (d Doubt) If(open bool) Doubt {
	if open {
		return d
	}
	return 0
}

// Patched is the doubt of every fault that a patch can mend: it is open where the file names a directory of patches.
func (p *Pass) Patched() Doubt { return Patches.If(p.HasPatches()) }

// Doubting runs checks, and lets all that they find rest on a doubt.
func (p *Pass) Doubting(doubt Doubt, checks func()) {
	first := len(p.Reports)
	checks()
	for _, report := range p.Reports[first:] {
		report.Unless(doubt)
	}
}

// Warn makes the finding a warning that nothing turns into an error: the program runs, or only a later step can tell.
func (r *Report) Warn() *Report { return r.WarnIf(true) }

// WarnIf is Warn for a fault that the program survives in some cases, such as in some releases.
func (r *Report) WarnIf(survives bool) *Report {
	if survives {
		r.Severity, r.Doubt = finding.Warning, 0
	}
	return r
}

// Fail makes the finding an error, for the case of a milder rule that is sure to break a cluster or lose a setting.
func (r *Report) Fail() *Report {
	r.Severity, r.Doubt = finding.Error, 0
	return r
}
