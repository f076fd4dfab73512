package kubelet

import (
	"path"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/systemd"
)

// A unit's ExecStartPre may mend what a check finds: kubespray's makes cgroups, and many run swapoff.

// runsFirst reports whether a command that runs before the kubelet has some text in it.
func runsFirst(h *check.Host, text string) bool {
	return slices.ContainsFunc(slices.Concat(h.KubeletSources.Service.Before...), func(word systemd.Word) bool { return strings.Contains(word.Text, text) })
}

// runsScriptFirst reports whether a command runs before the kubelet whose arguments do not show what it does.
func runsScriptFirst(h *check.Host) bool {
	plain := []string{"chmod", "chown", "echo", "ln", "mkdir", "mknod", "modprobe", "mount", "rm", "sleep", "swapoff", "sysctl", "test", "touch", "true"}
	return slices.ContainsFunc(h.KubeletSources.Service.Before, func(command []systemd.Word) bool {
		return !slices.Contains(plain, path.Base(command[0].Text))
	})
}

// failUnlessPrepared is Host.FailBySetting for a state of the node that a script in the kubelet's unit may yet change.
func failUnlessPrepared(h *check.Host, known bool, format string, args ...any) *check.Result {
	if runsScriptFirst(h) {
		return h.Warn(format+", unless an ExecStartPre of the kubelet's unit fixes that", args...)
	}
	return h.FailBySetting(known, format, args...)
}
