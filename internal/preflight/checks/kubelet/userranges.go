package kubelet

import (
	"fmt"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

var userRanges = &check.Check{
	Name: "UserNamespaces", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "If the host has a user named kubelet, that user has one range of subordinate IDs that fits maxPods. " +
		"Otherwise a kubelet with user namespaces, which are on from 1.33, does not start. The range that useradd gives by default does not fit.",
	Remedy: "remove or rename the user kubelet, or give it a range that fits in both /etc/subuid and /etc/subgid",
	When:   check.AnyNode,
	Needs:  []check.Need{facts.Text, facts.Program, subordinateIDs},
	Judge:  judgeUserRanges,
}

var subordinateIDs = &check.Keyed[string]{Name: "subordinate-ids", Read: probe.SubordinateIDs}

// judgeUserRanges follows getKubeletMappings.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/pkg/kubelet/kubelet_pods.go
func judgeUserRanges(h *check.Host) {
	if !strings.Contains("\n"+facts.Text.Value(h, "/etc/passwd"), "\nkubelet:") || !h.Kubelet.Gates().Enabled("UserNamespacesSupport") {
		h.Pass("the host has no user kubelet, or the kubelet does not look for one")
		return
	}
	const lead = "the host has a user kubelet, so the kubelet takes that user's subordinate IDs for pods, and does not start: "
	sure := h.Kubelet.Known && !h.IsBare() && !h.Is(preflight.Member)
	if facts.Program.Err(h, "getsubids") != nil {
		if !catalog.GetsubidsIsOptional.In(h.Kubernetes.Release) {
			h.FailIf(sure, lead+"the program getsubids is not installed").Remedy("remove or rename the user kubelet, or install getsubids and give that user a range")
		}
	} else if answer, err := subordinateIDs.Get(h, "kubelet"); err != nil {
		h.FailIf(sure, lead+"%v", err)
	} else if why := misfit(h, answer); why != "" {
		h.FailIf(sure, lead+"%s", why)
	}
	h.Pass("the kubelet can use the subordinate IDs of the user kubelet")
}

// misfit follows MakeUserNsManager.
// https://github.com/kubernetes/kubernetes/blob/v1.35.12/pkg/kubelet/userns/userns_manager.go
func misfit(h *check.Host, answer string) string {
	perPod := int64(1 << 16)
	if given, ok := h.Kubelet.Value("userNamespaces.idsPerPod").Int(); ok && given > 0 && catalog.IDsPerPodCounts.In(h.Kubernetes.Release) {
		perPod = given
	}
	pods, _ := h.Kubelet.Value("maxPods").Int()
	var first, count int64
	switch _, err := fmt.Sscanf(answer, "0: kubelet %d %d", &first, &count); {
	case err != nil || strings.Contains(answer, "\n"):
		return "the user has not exactly one range"
	case first == 0 || first%perPod != 0 || count%perPod != 0 || count/perPod < pods:
		return fmt.Sprintf("the range is kubelet:%d:%d, and both numbers have to be multiples of %d, with room for %d pods, as in kubelet:%[3]d:%[5]d", first, count, perPod, pods, perPod*pods)
	}
	return ""
}
