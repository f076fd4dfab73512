// Package upgrade has the checks of what kubeadm's upgrade needs to find, of what it would erase, and of what has aged on a member.
package upgrade

import (
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

// Checks lists them.
var Checks = []*check.Check{
	storedConfiguration,
	nodeObject,
	runtimeSocket,
	mirrorPods,
	kubeletFiles,
	etcdUpgrade,
	controlPlaneFirst,
	handEdits,
	unappliedSettings,
	certificateExpiry,
}

var upgrades = check.When{Text: "upgrades", Holds: (*preflight.Plan).IsUpgrade}

const newKubeletConf = "'kubeadm kubeconfig user --org system:nodes --client-name system:node:NAME' makes a new kubelet.conf"

// skipsUnread skips a check of a cluster that cannot be asked, so that one cause gives one failure. It needs StoredDocument.
func skipsUnread(h *check.Host) bool {
	unread := facts.StoredDocument.Err(h, kubeapi.ClusterConfiguration.ConfigMap) != nil
	if unread {
		h.Skip("the cluster's configuration could not be read")
	}
	return unread
}

// isOn reports whether the upgrade does something that the UpgradeConfiguration can switch off.
func isOn(h *check.Host, field string) bool {
	document, prefix := h.Section()
	return !document.Get(prefix + field).IsFalse()
}

// skips reports whether the UpgradeConfiguration leaves a phase out.
func skips(h *check.Host, phase string) bool { return slices.Contains(h.SkipPhases(), phase) }
