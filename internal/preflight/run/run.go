// Package run is preflight's entry point: it reads the host's files, makes the plan, and has the checks judge the host.
package run

import (
	"slices"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/checks"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

// Preflight lints the host's files and makes the checks. The error is for a run that cannot be made.
func Preflight(options preflight.Options) (*preflight.Report, error) {
	return With(&check.Survey{Timeout: options.Timeout}, checks.All(), options)
}

// With is Preflight with the facts of a given survey, and with some of the checks.
func With(survey *check.Survey, list []*check.Check, options preflight.Options) (*preflight.Report, error) {
	began := time.Now()
	if err := options.Validate(); err != nil {
		return nil, err
	}
	for _, c := range list {
		options.Lint.IgnoreRules = slices.Concat(options.Lint.IgnoreRules, c.Settles)
	}
	startSlowFacts(survey, options)
	if options.Fresh != nil {
		options = withFreshFiles(survey, options)
	}
	r := newReader(survey, options)
	plan, err := r.read()
	if err != nil {
		return nil, err
	}
	results := survey.Judge(plan, list)
	r.lintKubelet(plan)
	if options.Further != nil {
		results = append(results, options.Further(plan)...)
	}
	r.lintInheritedKubelet(plan)

	report := &preflight.Report{
		Operation: plan.Operation,
		Outcome:   plan.IgnoreList().Apply(results),
		Findings:  r.findings,
		Profile:   newProfile(survey, plan),
		Pulled:    survey.HasChanged(),
		Plan:      plan,
	}
	report.Notes = append(report.Notes, r.notes...)
	if looksBare(survey, plan) {
		report.Notes = append(report.Notes, bareNote)
	}
	report.Profile.Time = [2]float64{seconds(began), seconds(time.Now())}
	return report, nil
}

// startSlowFacts begins with those that take long and need no plan, so that they run while the files are linted.
func startSlowFacts(survey *check.Survey, options preflight.Options) {
	if options.Operation == preflight.Reset || options.Role == preflight.EtcdOnly {
		return
	}
	h := survey.Host("the start", nil, facts.KubeadmVersion, facts.KubeletVersion, facts.Kernel)
	facts.KubeadmVersion.Start(h)
	facts.KubeletVersion.Start(h)
	facts.Kernel.Start(h)
}

const bareNote = "the host has neither a kubelet nor a container runtime; if an installer has yet to provide them, check it with stage: bare (--stage bare, or kubeadm_lint_stage in the role)"

// looksBare reports whether all that an installer provides is missing on a host that is taken to be ready.
func looksBare(survey *check.Survey, plan *preflight.Plan) bool {
	h := survey.Host("the note on a bare host", plan, facts.Program, facts.Runtime)
	return plan.IsNew() && !plan.IsBare() && facts.Program.Err(h, "kubelet") != nil && facts.Runtime.Err(h) != nil
}

func seconds(t time.Time) float64 { return float64(t.UnixMilli()) / 1000 }
