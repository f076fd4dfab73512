package facts

import (
	"path"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/systemd"
)

// A unit's ExecStartPre may mend what a check finds: kubespray's makes cgroups, and many run swapoff.

// RunsFirst reports whether a command that runs before the kubelet has some text in it.
func RunsFirst(h *check.Host, text string) bool {
	return slices.ContainsFunc(slices.Concat(h.KubeletSources.Service.Before...), func(word systemd.Word) bool { return strings.Contains(word.Text, text) })
}

// RunsScriptFirst reports whether a command runs before the kubelet whose arguments do not show what it does.
func RunsScriptFirst(h *check.Host) bool {
	plain := []string{"chmod", "chown", "echo", "ln", "mkdir", "mknod", "modprobe", "mount", "rm", "sleep", "swapoff", "sysctl", "test", "touch", "true"}
	return slices.ContainsFunc(h.KubeletSources.Service.Before, func(command []systemd.Word) bool {
		return !slices.Contains(plain, path.Base(command[0].Text))
	})
}
