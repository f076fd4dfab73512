package kubelet

import (
	"path"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
	"github.com/kubeadm-lint/kubeadm-lint/internal/systemd"
)

var unit = &check.Check{
	Name: "KubeletUnit", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "systemd can start the kubelet: its unit exists, is not masked, and has one ExecStart whose program is there.",
	Remedy:  "correct the unit or its drop-ins, which 'systemctl cat kubelet' shows",
	When:    check.AnyNode,
	Needs:   []check.Need{facts.Path},
	Judge:   judgeUnit,
}

// systemdMark exists on a host that was booted with systemd.
const systemdMark = "/run/systemd/system"

func judgeUnit(h *check.Host) {
	// A member's kubelet runs, and fails only at its next start.
	service, sure := h.KubeletSources.Service, !h.Is(preflight.Member)
	switch {
	case h.LeftToInstaller() || h.Unknown(preflight.FailIf(sure), service.Err):
	case service.Path == "" && !facts.Exists(h, systemdMark):
		h.Skip("the host does not run systemd")
	case service.Path == "":
		h.FailIf(h.IsNew(), "systemd has no unit kubelet.service, so kubeadm cannot start the kubelet").
			Remedy("install the kubelet's package, or its unit with kubeadm's drop-in; if an installer has yet to do that, use stage: bare")
	case strings.HasSuffix(service.Refusal, "masked"):
		h.FailIf(sure, "the kubelet's unit %s", service.Refusal).Remedy("run systemctl unmask kubelet")
	case service.Refusal != "":
		h.FailIf(sure, "systemd refuses the kubelet's unit: %s", service.Refusal)
	case service.Lacks != "":
		h.FailIf(sure, "the kubelet's unit needs the environment file %s, which does not exist", service.Lacks).
			Remedy("create the file, or put a '-' before its path in EnvironmentFile=")
	default:
		program(h, service, sure)
	}
}

func program(h *check.Host, service *systemd.Service, sure bool) {
	first := service.Command[0]
	switch found, err := facts.Path.Get(h, first.Text); {
	case !path.IsAbs(first.Text) || first.Unknown || runsFirst(h, first.Text):
	case probe.IsMissing(err):
		h.FailIf(sure, "the kubelet's unit starts %s, which does not exist (%s)", first.Text, service.Place(first)).
			Remedy("install the kubelet there, or give its real path in ExecStart")
	case err == nil && (found.Mode.IsDir() || found.Mode&0o111 == 0):
		h.FailIf(sure, "the kubelet's unit starts %s, which is not executable", first.Text).Remedy("run chmod +x %s", first.Text)
	}
	h.Pass("%s starts %s", service.Path, first.Text)
}
