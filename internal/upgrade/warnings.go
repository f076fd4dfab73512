package upgrade

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"

	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
)

// clusterWarnings finds what kubeadm does not look at.
func (u *upgrade) clusterWarnings() []Problem {
	var warnings []Problem
	if newer := u.kubelets(u.isNewerThanTarget); len(newer) > 0 {
		warnings = append(warnings, u.problem(newKubelet, "kubelets would be newer than the control plane's %s", show(u.target)).on(newer).
			remedy("bring them back to %s, or choose a newer target", show(u.target)))
	}

	kubelets, servers := byVersion{}, byVersion{}
	for _, node := range u.facts.Nodes {
		if node.ControlPlane {
			kubelets.add(node.KubeletVersion, node.Name)
		}
	}
	for node, tag := range u.facts.APIServerTags {
		servers.add(tag, node)
	}
	differ := func(programs string, nodes byVersion) {
		if len(nodes) > 1 {
			warnings = append(warnings, u.problem(controlPlaneDiffers, "the control-plane nodes run different %s", programs).on(nodes).
				remedy("finish the last upgrade on every control-plane node before you begin another"))
		}
	}
	differ("API servers", servers)
	differ("kubelets", kubelets)

	if u.facts.Leaks {
		warnings = append(warnings, u.problem(leakedResolvConf, "%s sets resolvConf to %s, and the upgrade copies that to nodes without systemd-resolved too",
			kubeapi.KubeletConfiguration, model.ResolvedResolvConf).remedy("remove it with 'kubeadm-lint kubelet-config apply' or the module kubelet_config"))
	}
	for _, refusal := range u.facts.Unread {
		warnings = append(warnings, u.problem(notRead, "%v", refusal).remedy("use a kubeconfig that may read it, so that it is checked"))
	}
	return warnings
}

// isNewerThanTarget looks at the numbers alone, since a vendor's suffix makes no version older.
func (u *upgrade) isNewerThanTarget(v *version.Version) bool {
	return v != nil && slices.Compare(v.Components(), u.target.Components()) > 0
}

// fileWarnings tells what the UpgradeConfiguration would make kubeadm overlook. Only the options make this check overlook it.
func (u *upgrade) fileWarnings(policy []Problem) []Problem {
	var warnings []Problem
	if u.apply.Get("forceUpgrade").IsTrue() {
		var hidden []string
		for _, p := range policy {
			if p.Level == Skippable {
				hidden = append(hidden, p.Rule)
			}
		}
		hides := "every skippable error, though there is none now"
		if len(hidden) > 0 {
			hides = "these errors: " + strings.Join(hidden, ", ")
		}
		warnings = append(warnings, u.problem(forceUpgrade, "apply.forceUpgrade in %s makes kubeadm pass over %s", u.file.Name, hides).
			remedy("this check still stops at them; to let them pass here too, give it --force, or the module 'force: true'"))
	}
	experimental, candidates := u.apply.Get("allowExperimentalUpgrades"), u.apply.Get("allowRCUpgrades")
	if u.allowsTarget(experimental.IsTrue(), candidates.IsTrue()) && slices.ContainsFunc(policy, func(p Problem) bool { return p.Rule == preRelease.ID }) {
		field := candidates
		if experimental.IsTrue() {
			field = experimental
		}
		warnings = append(warnings, u.problem(allowPreRelease, "%s in %s makes kubeadm pass over this error: %s", field.Path(), u.file.Name, preRelease.ID).
			remedy("this check still stops at it; to let it pass here too, give it --allow-experimental-upgrades, or the module 'allow_experimental_upgrades: true'"))
	}
	return warnings
}
