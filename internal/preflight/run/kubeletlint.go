package run

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// lintKubelet lints the real command line together with the document, for the kubelet that will run it.
func (r *reader) lintKubelet(plan *preflight.Plan) {
	k, sources := plan.Kubelet, plan.KubeletSources
	if sources.Service == nil || plan.Kubernetes.Release == 0 {
		return
	}
	whole := lint.Kubelet{Args: k.Args, Strays: k.Strays, ByKubeadm: k.ByKubeadm}
	if k.Known && k.Document != nil {
		whole.Document = k.Document
	} else if k.Known {
		whole.Document = &model.Document{Root: &yamldoc.Node{Kind: yamldoc.Map}}
	}
	for _, file := range sources.Service.Files {
		whole.Files = append(whole.Files, input.OfService(file))
	}
	for _, view := range []*model.View{plan.File, sources.File} {
		if view != nil && view.Source != nil {
			whole.Files = append(whole.Files, view.File)
		}
	}
	release := plan.Kubernetes.Release
	if !plan.IsUpgrade() {
		release = facts.KubeletRelease(r.survey.Host("the kubelet's linter", plan, facts.KubeletVersion))
	}
	for _, found := range r.linter.Kubelet(whole, version.NewTarget(plan.Kubeadm.Release, release)) {
		// An upgrade keeps the flags in kubeadm's file, so their warnings are the user's to act on. The pause image's it removes in time.
		kept := plan.IsUpgrade() && found.Path != "pod-infra-container-image"
		isKubeadms := found.File == preflight.KubeadmFlagsFile && found.Severity == finding.Warning && !kept
		if !isKubeadms {
			r.findings = finding.Superseded(r.findings, found)
		}
	}
}
