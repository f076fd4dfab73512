// Package run is preflight's entry point: it reads the host's files, makes the plan, and has the checks judge the host.
package run

import (
	"reflect"
	"slices"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/checks"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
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
	outcome := judge(survey, list, plan)
	if !plan.Kubeadm.IsExact() && outcome.dependsOnPatch(survey, list) {
		outcome = judge(survey, list, withKubeadm(plan, r.exactly(plan.Kubeadm)))
	}
	r.lintKubelet(plan)
	if options.Further != nil {
		outcome.checks = append(outcome.checks, options.Further(plan)...)
	}
	r.lintInheritedKubelet(plan)

	report := &preflight.Report{
		Operation: plan.Operation,
		Outcome:   plan.IgnoreList().Apply(outcome.checks),
		Findings:  r.findings,
		Profile:   outcome.profile,
		Pulled:    survey.HasChanged(),
		Plan:      outcome.plan,
	}
	report.Notes = append(report.Notes, r.notes...)
	if looksBare(survey, plan) {
		report.Notes = append(report.Notes, bareNote)
	}
	report.Profile.Time = [2]float64{seconds(began), seconds(time.Now())}
	return report, nil
}

// startSlowFacts begins with those that take long and need no plan, the slowest first, so that they run while the files are linted.
func startSlowFacts(survey *check.Survey, options preflight.Options) {
	if options.Operation == preflight.Reset || options.Role == preflight.EtcdOnly {
		return
	}
	h := survey.Host("the start", nil, facts.KubeletVersion, facts.Kernel)
	facts.KubeletVersion.Start(h)
	facts.Kernel.Start(h)
}

const bareNote = "the host has neither a kubelet nor a container runtime; if an installer has yet to provide them, check it with stage: bare (--stage bare, or kubeadm_lint_stage in the role)"

// looksBare reports whether all that an installer provides is missing on a host that is taken to be ready.
func looksBare(survey *check.Survey, plan *preflight.Plan) bool {
	h := survey.Host("the note on a bare host", plan, facts.Program, facts.Runtime)
	return plan.IsNew() && !plan.IsBare() && facts.Program.Err(h, "kubelet") != nil && facts.Runtime.Err(h) != nil
}

type judgement struct {
	plan    *preflight.Plan
	checks  []preflight.Check
	profile preflight.Profile
}

func judge(survey *check.Survey, list []*check.Check, plan *preflight.Plan) judgement {
	return judgement{plan, survey.Judge(plan, list), newProfile(survey, plan)}
}

// dependsOnPatch reports whether the first patch of kubeadm's release would judge otherwise than the latest.
// Only then is kubeadm started to tell its own, which doubles a run's time.
func (j judgement) dependsOnPatch(survey *check.Survey, list []*check.Check) bool {
	kubeadm := j.plan.Kubeadm
	kubeadm.Patch = 0
	first := judge(survey, list, withKubeadm(j.plan, kubeadm))
	return !slices.Equal(first.objections(), j.objections()) || !reflect.DeepEqual(first.profile, j.profile)
}

func (j judgement) objections() []preflight.Check {
	return slices.DeleteFunc(slices.Clone(j.checks), func(c preflight.Check) bool { return !c.Objects() })
}

func withKubeadm(plan *preflight.Plan, kubeadm version.Version) *preflight.Plan {
	variant := *plan
	variant.Kubeadm = kubeadm
	return &variant
}

func seconds(t time.Time) float64 { return float64(t.UnixMilli()) / 1000 }
