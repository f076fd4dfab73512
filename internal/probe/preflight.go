package probe

import (
	"os"
	"slices"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
)

// Preflight lints the host's files, gathers its facts and judges them. The error is for a run that cannot be made.
func Preflight(options preflight.Options) (*preflight.Report, error) {
	began := time.Now()
	if err := options.Validate(); err != nil {
		return nil, err
	}
	survey := beginSurvey(options)
	r := &reader{Inputs: preflight.Inputs{Options: options}, kubeadm: findKubeadm(options.Timeout), findings: []finding.Finding{}}
	r.Hostname, _ = os.Hostname() // it comes from uname, which cannot fail
	r.HasManifests = exists(preflight.Manifest("kube-apiserver"))
	if options.Operation == preflight.Auto && options.Role != preflight.EtcdOnly {
		r.Membership = findMembership(options.Timeout)
	}
	plan, err := r.read()
	if err != nil {
		return nil, err
	}
	facts := survey.finish(plan)
	if !plan.Kubeadm.IsExact() && preflight.DependsOnPatch(plan, facts) {
		plan.Kubeadm = r.exactly(plan.Kubeadm)
	}

	report := &preflight.Report{
		Operation: plan.Operation,
		Outcome:   plan.IgnoreList().Apply(preflight.Judge(plan, facts)),
		Findings:  r.findings,
		Profile:   preflight.NewProfile(plan, facts),
		Pulled:    slices.ContainsFunc(facts.Images.Value, func(image preflight.Image) bool { return image.Pulled }),
	}
	report.Notes = append(report.Notes, r.notes...)
	report.Profile.Time = [2]float64{seconds(began), seconds(time.Now())}
	return report, nil
}

func seconds(t time.Time) float64 { return float64(t.UnixMilli()) / 1000 }
