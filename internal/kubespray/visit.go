package kubespray

import (
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/upgrade"
)

// Visit is what the playbook adds to the preflight of one host. It runs on that host.
type Visit struct {
	fresh map[string]string
	// refusals are the errors of kubeadm's version policy that nothing can lift.
	refusals []finding.Finding
}

// Options makes preflight judge the host by the files that kubespray will write. With nil it changes nothing.
func (v *Visit) Options(options preflight.Options, fresh map[string]string) preflight.Options {
	if v.fresh = fresh; fresh != nil {
		options.Fresh, options.Further = fresh, v.checkCluster
	}
	return options
}

// Conclude completes the report. The warnings about the fresh files have been shown at the inventory's lines, where they matter.
func (v *Visit) Conclude(report *preflight.Report) {
	report.Findings = append(slices.DeleteFunc(report.Findings, func(f finding.Finding) bool {
		_, isFresh := v.fresh[f.File]
		return isFresh && f.Severity == finding.Warning
	}), v.refusals...)
}

// checkCluster judges the upgrade of the cluster as a whole. It leaves out the stored configuration, which kubespray replaces.
func (v *Visit) checkCluster(plan *preflight.Plan) []preflight.Check {
	if !plan.Is(preflight.UpgradeApply) {
		return nil
	}
	options := upgrade.Options{Target: "v" + plan.Lint.KubernetesVersion, AllowExperimental: true, Lint: plan.Lint}
	options.Lint.KubeadmVersion = options.Target
	result, err := upgrade.Check(options)
	if err != nil {
		return []preflight.Check{preflight.Result("ControlPlaneNodesReady", preflight.Fail, "the cluster cannot be asked: %v", err)}
	}
	// Preflight has looked for the manifests itself.
	checks := slices.DeleteFunc(result.Checks, func(c preflight.Check) bool { return c.Name == "StaticPodManifest" })
	for _, p := range result.Problems {
		if p.Level == upgrade.Mandatory {
			v.refusals = append(v.refusals, finding.Finding{Severity: finding.Error, Rule: p.Rule, Message: p.Message, Hint: p.Remedy})
		} else {
			checks = append(checks, preflight.Check{Name: p.Rule, Status: preflight.FailIf(p.Level == upgrade.Skippable), Message: p.Message, Remedy: p.Remedy})
		}
	}
	return checks
}
