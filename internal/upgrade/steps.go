package upgrade

import (
	"cmp"
	"fmt"

	"k8s.io/apimachinery/pkg/util/version"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
)

// mostSteps keeps a slip such as v1.340.0 from listing hundreds.
const mostSteps = 20

// steps plans a jump of several minors. Each change is asked for once, before the first step that needs it.
func (u *upgrade) steps() ([]Step, error) {
	steps := []Step{}
	if u.running == nil || u.target.Minor() <= u.running.Minor()+1 || u.target.Minor() > u.running.Minor()+mostSteps {
		return steps, nil
	}
	askedAt := map[fault]uint{}
	for release := u.running.Minor() + 1; release <= u.target.Minor(); release++ {
		before := []string{"install kubeadm " + minor(release)}
		newlyOld := u.kubelets(func(v *version.Version) bool {
			return tooOldFor(release)(v) && (len(steps) == 0 || !tooOldFor(release-1)(v))
		})
		if len(newlyOld) > 0 {
			before = append(before, finding.Printable(fmt.Sprintf("upgrade these kubelets to %s: %s", kubeletRange(release, u.target.Minor()), newlyOld)))
		}
		findings, err := u.lintStored(release, release)
		if err != nil {
			return nil, err
		}
		for _, f := range findings {
			if key := (fault{f.File, f.Line, f.Column, cmp.Or(f.Subject, f.Rule)}); f.Severity == finding.Error && cmp.Or(askedAt[key], release) == release {
				askedAt[key] = release
				before = append(before, fmt.Sprintf("mend %s:%d: %s; %s [%s]", f.File, f.Line, f.Message, f.Hint, f.Rule))
			}
		}
		steps = append(steps, Step{minor(release), before})
	}
	return steps, nil
}

// kubeletRange says where to take kubelets before a step: as far as the target needs, but never past the control plane.
func kubeletRange(step, target uint) string {
	if enough := target - kubeletSkew; enough < step {
		return minor(enough) + " or later"
	}
	return minor(step-1) + ", and again before " + minor(step+kubeletSkew)
}

// fault identifies a finding across releases, in which a gate is first locked and then removed.
type fault struct {
	file         string
	line, column int
	// subject tells apart the faults of one value, such as a list of gates.
	subject string
}
