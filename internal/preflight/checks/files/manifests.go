package files

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/checkname"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

var staticPodManifests = &check.Check{
	Name: "StaticPodManifest", Scope: checkname.Cluster, Severity: finding.Error,
	Summary: "The manifests of the API server, the controller manager and the scheduler exist.",
	Remedy:  "run the upgrade on a control-plane node, or restore the manifest",
	When:    check.When{Text: "upgrade-apply", Holds: func(p *preflight.Plan) bool { return p.Is(preflight.UpgradeApply) }},
	Needs:   []check.Need{facts.Path},
	Judge:   judgeStaticPodManifests,
}

func judgeStaticPodManifests(h *check.Host) {
	filesExist(h, controlPlaneManifests())
}
