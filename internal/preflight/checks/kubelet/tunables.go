package kubelet

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

var tunables = &check.Check{
	Name: "KernelTunables", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "Six sysctls, such as vm.overcommit_memory, have the values that the kubelet requires. Other values pass only if the kubelet may change them, which needs protectKernelDefaults: false and a writable /proc/sys.",
	Remedy:  "set the values with sysctl, and keep them in a file in /etc/sysctl.d",
	When:    check.AnyNode,
	Needs:   []check.Need{facts.Text, readOnly},
	Judge:   judgeTunables,
}

var readOnly = &check.Keyed[bool]{Name: "read-only", Read: probe.IsReadOnly}

// judgeTunables follows setupKernelTunables.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/pkg/kubelet/cm/container_manager_linux.go
func judgeTunables(h *check.Host) {
	if h.LeftToInstaller() {
		return
	}
	protects, known := h.Kubelet.Setting("protectKernelDefaults")
	var wrong, wanted []string
	for _, tunable := range [][2]string{
		{"vm.overcommit_memory", "1"}, {"vm.panic_on_oom", "0"}, {"kernel.panic", "10"}, {"kernel.panic_on_oops", "1"},
		{"kernel.keys.root_maxkeys", "1000000"}, {"kernel.keys.root_maxbytes", "25000000"},
	} {
		key, file := tunable[0], "/proc/sys/"+strings.ReplaceAll(tunable[0], ".", "/")
		text, err := facts.Text.Get(h, file)
		canSet := !protects.IsTrue() && (!readOnly.Value(h, file) || h.Kubelet.Gates().Enabled("KubeletInUserNamespace"))
		if value := strings.TrimSpace(text); err == nil && value != tunable[1] && !canSet && !facts.RunsFirst(h, key) {
			wrong, wanted = append(wrong, key+" is "+value), append(wanted, key+"="+tunable[1])
		}
	}
	why := "with protectKernelDefaults"
	if !protects.IsTrue() {
		why = "since /proc/sys is read-only"
	}
	switch {
	case len(wrong) == 0:
		h.Pass("the kernel has the settings that the kubelet wants, or lets it make them")
	case facts.RunsFirst(h, "sysctl"):
		h.Warn("%s, and %s the kubelet does not start unless the sysctl command in its unit fixes that", strings.Join(wrong, ", "), why)
	default:
		failUnlessPrepared(h, known, "%s, and %s the kubelet does not start", strings.Join(wrong, ", "), why).
			Remedy("run sysctl -w %s, and keep the settings in a file in /etc/sysctl.d", strings.Join(wanted, " "))
	}
}
