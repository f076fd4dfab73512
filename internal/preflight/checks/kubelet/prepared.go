package kubelet

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

// failUnlessPrepared is Host.FailBySetting for a state of the node that a script in the kubelet's unit may yet change.
func failUnlessPrepared(h *check.Host, known bool, format string, args ...any) *check.Result {
	if facts.RunsScriptFirst(h) {
		return h.Warn(format+", unless an ExecStartPre of the kubelet's unit fixes that", args...)
	}
	return h.FailBySetting(known, format, args...)
}
