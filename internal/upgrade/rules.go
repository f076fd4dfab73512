package upgrade

import "github.com/kubeadm-lint/kubeadm-lint/internal/finding"

// Rule declares one kind of problem. `explain` and docs/day-two.md show it.
type Rule struct {
	ID    string           `json:"rule"`
	Level finding.Severity `json:"level"`
	// SkippableForPreRelease marks a gap in minors, which kubeadm lets force lift if the target is a pre-release.
	SkippableForPreRelease bool   `json:"skippable_for_pre_release"`
	Summary                string `json:"summary"`
}

// Levels says, for example, "mandatory; skippable for a pre-release".
func (r Rule) Levels() string {
	if r.SkippableForPreRelease {
		return string(r.Level) + "; skippable for a pre-release"
	}
	return string(r.Level)
}

// kubeadm's version policy.
var (
	belowMinimum      = Rule{"below-minimum", Mandatory, false, "The target, or the version in kubeadm-config, is below the `.0` of the minor before kubeadm's."}
	badClusterVersion = Rule{"bad-cluster-version", Mandatory, false, "The API server's version, or the one in kubeadm-config, cannot be read."}
	jumpUp            = Rule{"jump-up", Mandatory, true, "The target is two or more minors above the cluster."}
	jumpDown          = Rule{"jump-down", Mandatory, true, "The target is two or more minors below the cluster."}
	kubeadmMinorOlder = Rule{"kubeadm-minor-older", Mandatory, true, "kubeadm's minor is below the target's."}
	kubeadmPatchOlder = Rule{"kubeadm-patch-older", Skippable, false, "kubeadm is older than the target, within its minor."}
	kubeadmMinorNewer = Rule{"kubeadm-minor-newer", Skippable, false, "kubeadm's minor is above the target's."}
	preRelease        = Rule{"pre-release", Skippable, false, "The target is a pre-release. `--allow-experimental-upgrades` allows any, and `--allow-release-candidate-upgrades` an `rc`."}
	oldKubelet        = Rule{"old-kubelet", Skippable, false, "A kubelet would be four or more minors behind the control plane."}
	badKubeletVersion = Rule{"bad-kubelet-version", Skippable, false, "A kubelet's version cannot be read."}
	unknownKubelets   = Rule{"unknown-kubelets", Skippable, false, "The kubeconfig may not list nodes."}
)

// What kubeadm does not look at.
var (
	newKubelet          = Rule{"new-kubelet", finding.Warning, false, "A kubelet is newer than the target."}
	controlPlaneDiffers = Rule{"control-plane-differs", finding.Warning, false, "The control-plane nodes run different API servers or kubelets."}
	leakedResolvConf    = Rule{"leaked-resolv-conf", finding.Warning, false, "kubelet-config holds the `resolvConf` of a host with systemd-resolved."}
	blockedDrain        = Rule{"blocked-drain", finding.Warning, false, "A PodDisruptionBudget allows none of its pods to be evicted, so a drain will stall."}
	removedAPI          = Rule{"removed-api", finding.Warning, false, "A client has used an API that the target removes, by the API server's own metric."}
	forceUpgrade        = Rule{"force-upgrade", finding.Warning, false, "The UpgradeConfiguration sets `forceUpgrade`, which makes kubeadm pass over skippable errors."}
	allowPreRelease     = Rule{"allow-pre-release", finding.Warning, false, "The UpgradeConfiguration allows a pre-release target that the options do not."}
	notRead             = Rule{"not-read", finding.Warning, false, "The kubeconfig may not read kube-proxy's ConfigMap, the API server's pods, its metrics or the disruption budgets, so they go unchecked."}
)

// Rules lists every rule, the gravest first.
func Rules() []Rule {
	return []Rule{
		belowMinimum, badClusterVersion, jumpUp, jumpDown, kubeadmMinorOlder,
		kubeadmPatchOlder, kubeadmMinorNewer, preRelease, oldKubelet, badKubeletVersion, unknownKubelets,
		newKubelet, controlPlaneDiffers, leakedResolvConf, blockedDrain, removedAPI, forceUpgrade, allowPreRelease, notRead,
	}
}
