package kubelet

import (
	"path"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
	"github.com/kubeadm-lint/kubeadm-lint/internal/systemd"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

var unit = &check.Check{
	Name: "KubeletUnit", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "systemd can start the kubelet: its unit exists, is not masked, has one ExecStart, runs as root, and has the programs, files and units that it needs. " +
		"No setting such as PrivateTmp or ProtectSystem hides the kubelet's mounts from the container runtime, and none keeps the kubelet from mounting or from the network.",
	Remedy: "correct the unit or its drop-ins, which 'systemctl cat kubelet' shows",
	When:   check.AnyNode,
	Needs:  []check.Need{facts.Path, facts.Program, facts.KubeletVersion, destination, versionAt},
	Judge:  judgeUnit,
}

// systemdMark exists on a host that was booted with systemd.
const systemdMark = "/run/systemd/system"

func judgeUnit(h *check.Host) {
	// A member's kubelet runs, and fails only at its next start.
	service, sure := h.KubeletSources.Service, !h.Is(preflight.Member)
	switch {
	case h.LeftToInstaller() || h.Unknown(preflight.FailIf(sure), service.Err):
	case len(h.Fresh) > 0:
		h.Skip("kubespray writes the unit anew")
	case service.Path == "" && !facts.Exists(h, systemdMark):
		h.Skip("the host does not run systemd")
	case service.Path == "":
		h.FailIf(h.IsNew(), "systemd has no unit kubelet.service, so kubeadm cannot start the kubelet").
			Remedy("install the kubelet's package, or its unit with kubeadm's drop-in; if an installer has yet to do that, run preflight with stage: bare (in the role, kubeadm_lint_stage)")
	case service.Masked:
		h.FailIf(sure, "the kubelet's unit %s", service.Refusal).Remedy("run systemctl unmask kubelet")
	case service.Refusal != "":
		h.FailIf(sure, "systemd refuses the kubelet's unit: %s", service.Refusal)
	case service.Lacks != "":
		h.FailIf(sure, "the kubelet's unit needs the environment file %s, which does not exist", service.Lacks).
			Remedy("create the file, or put a '-' before its path in EnvironmentFile=")
	case !slices.Contains([]string{"", "root", "0"}, service.User) && !h.Kubelet.Wrapped:
		h.FailIf(sure, "the kubelet's unit runs it as the user %s, and it needs root", words.Quote(service.User)).Remedy("remove User= from the unit")
	default:
		conditions(h, service, sure)
		programs(h, service, sure)
		surroundings(h, service, sure)
		sameKubelet(h, service.Command[0].Text)
		h.Pass("%s starts %s", service.Path, service.Command[0].Text)
	}
}

func conditions(h *check.Host, service *systemd.Service, sure bool) {
	for _, file := range service.Conditions {
		if willLack(h, file) {
			h.FailIf(sure, "systemd starts the kubelet only if %s exists, and it does not", file)
		}
	}
}

// willLack reports whether a path is missing, and is none that kubeadm may make before it starts the kubelet.
func willLack(h *check.Host, file string) bool {
	byKubeadm := h.IsNew() && (strings.HasPrefix(file, "/var/lib/kubelet") || strings.HasPrefix(file, "/etc/kubernetes"))
	return !byKubeadm && probe.IsMissing(facts.Path.Err(h, file))
}

func programs(h *check.Host, service *systemd.Service, sure bool) {
	for i, program := range service.Programs {
		// An earlier command may install it.
		sure := sure && (i == 0 || !facts.RunsScriptFirst(h))
		switch {
		case !path.IsAbs(program.Text) || program.Unknown || isProgram(h, program.Text):
		case probe.IsMissing(facts.Path.Err(h, program.Text)):
			h.FailIf(sure, "the kubelet's unit starts %s, which does not exist (%s)", program.Text, service.Place(program)).
				Remedy("install the program there, or give its real path in the unit")
		case facts.Exists(h, program.Text):
			h.FailIf(sure, "the kubelet's unit starts %s, which is not executable", program.Text).Remedy("run chmod +x %s", program.Text)
		}
	}
}

func isProgram(h *check.Host, file string) bool {
	found, err := facts.Path.Get(h, file)
	return err == nil && !found.Mode.IsDir() && found.Mode&0o111 != 0
}

var versionAt = &check.Keyed[string]{Name: "kubelet-version-at", Read: probe.KubeletVersionAt}

// sameKubelet finds a second installation: kubeadm and the other checks ask only the kubelet on PATH for its version.
func sameKubelet(h *check.Host, started string) {
	onPath, err := facts.Program.Get(h, "kubelet")
	if err != nil || path.Base(started) != "kubelet" || !isProgram(h, started) || destination.Value(h, started) == destination.Value(h, onPath) {
		return
	}
	if runs, err := versionAt.Get(h, started); err == nil && facts.KubeletVersion.Err(h) == nil && runs != facts.KubeletVersion.Value(h) {
		h.Warn("the unit starts %s, which is %s, but %s is %s", started, words.Quote(runs), onPath, words.Quote(facts.KubeletVersion.Value(h))).
			Remedy("remove the kubelet that is not meant, or correct ExecStart")
	}
}
