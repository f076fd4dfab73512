package kubelet

import (
	"cmp"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

var kmsg = &check.Check{
	Name: "KernelLog", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "The kubelet can open /dev/kmsg, which a node in a container often lacks.",
	Remedy:  "if the node is a container, give it the device /dev/kmsg or make that a link to /dev/console; in a user namespace, turn on the kubelet's feature gate KubeletInUserNamespace",
	When:    check.AnyNode,
	Needs:   []check.Need{facts.Process, facts.Text, opens},
	Judge:   judgeKmsg,
}

var opens = &check.Keyed[bool]{Name: "opens", Read: probe.CanOpen}

// judgeKmsg follows NewMainKubelet, which gives up without its watcher of OOM kills.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/pkg/kubelet/kubelet.go
func judgeKmsg(h *check.Host) {
	const device = "/dev/kmsg"
	inUserNamespace := !strings.Contains(cmp.Or(facts.Text.Value(h, "/proc/self/uid_map"), "4294967295"), "4294967295")
	switch err := opens.Err(h, device); {
	case err == nil:
		h.Pass("%s can be read", device)
	case !probe.IsMissing(err) && facts.Process.Value(h).UID != 0:
		h.Skip("only root may read %s", device)
	case inUserNamespace && h.Kubelet.Gates().Enabled("KubeletInUserNamespace"):
		h.Pass("with the gate KubeletInUserNamespace the kubelet does without %s", device)
	case facts.RunsFirst(h, device):
		h.Pass("the kubelet's unit makes %s", device)
	default:
		failUnlessPrepared(h, h.Kubelet.Known || !inUserNamespace, "the kubelet does not start without the kernel's log: %v", err)
	}
}
