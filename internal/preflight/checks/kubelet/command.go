package kubelet

import (
	"path"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

var command = &check.Check{
	Name: "KubeletCommand", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "The kubelet's systemd unit starts it as kubeadm expects: with kubeadm's kubeconfigs, a --config file that exists, the runtime's socket, and the health port at which kubeadm waits.",
	Remedy:  "install kubeadm's systemd drop-in 10-kubeadm.conf, and if you have an ExecStart of your own, keep that drop-in's $KUBELET_ variables in it",
	When:    check.AnyNode,
	Needs:   []check.Need{facts.Path, facts.Text, facts.Files},
	Judge:   judgeCommand,
}

func judgeCommand(h *check.Host) {
	service := h.KubeletSources.Service
	switch {
	case h.LeftToInstaller():
		return
	case service.Path == "" || service.Command == nil:
		h.Skip("there is no unit that systemd would start, which the check KubeletUnit covers")
		return
	case h.Kubelet.Wrapped:
		h.Skip("the unit starts %s, so the kubelet's flags are not known", service.Command[0].Text)
		return
	}
	configuration(h)
	if h.IsNew() {
		kubeconfigs(h)
		extraArgs(h)
		runtimeEndpoint(h)
		imageEndpoint(h)
		healthEndpoint(h)
	}
	h.Pass("the kubelet runs from %s", preflight.ConfigOf(h.Kubelet.Args))
}

func configuration(h *check.Host) {
	// A script may write an environment file, or the configuration itself.
	file, sure := preflight.ConfigOf(h.Kubelet.Args), !h.Is(preflight.Member) && !facts.RunsScriptFirst(h)
	dropIns := h.Kubelet.Args.Value("config-dir")
	switch err := facts.Text.Err(h, file); {
	case file == "":
		h.FailIf(sure && h.IsNew() && dropIns == "", "the kubelet's command line has no --config, so it will not read the configuration that kubeadm writes")
	case err != nil && (file != model.KubeletConfigPath || h.Is(preflight.Member)):
		h.FailIf(sure, "the kubelet's --config cannot be read: %v", err).Remedy("write the file before kubeadm runs, or give the kubelet --config=%s", model.KubeletConfigPath)
	}
	if err := h.KubeletSources.DropInsErr; err != nil && !facts.RunsFirst(h, dropIns) {
		h.FailIf(sure, "the kubelet exits, since its --config-dir cannot be read: %v", err).Remedy("create the directory, or remove the flag")
	}
}

func kubeconfigs(h *check.Host) {
	sure := !facts.RunsScriptFirst(h)
	switch file := h.Kubelet.Args.Value("kubeconfig"); {
	case file == "":
		h.FailIf(sure, "the kubelet's command line has no --kubeconfig, so it will run alone and never register its node")
	case path.Clean(file) != preflight.KubeletConf:
		// A link may lead there, and is then missing only until kubeadm has run.
		h.FailIf(sure && (h.Is(preflight.Join) || !facts.Exists(h, file)) && !isLink(h, file),
			"the kubelet's --kubeconfig is %s, but kubeadm uses %s", file, preflight.KubeletConf).Remedy("give the kubelet --kubeconfig=%s", preflight.KubeletConf)
	}
	if file := h.Kubelet.Args.Value("bootstrap-kubeconfig"); h.Is(preflight.Join) && path.Clean(file) != preflight.BootstrapKubeletConf {
		h.FailIf(sure && !facts.Exists(h, file), "the kubelet's --bootstrap-kubeconfig is not %s, so it will not get its certificate", preflight.BootstrapKubeletConf)
	}
}

// isLink reports whether a directory lists a path that leads nowhere yet.
func isLink(h *check.Host, file string) bool {
	return !facts.Exists(h, file) && slices.Contains(facts.Files.Value(h, path.Dir(file)), path.Clean(file))
}

// extraArgs finds those that a unit without kubeadm's environment file leaves out.
func extraArgs(h *check.Host) {
	var lost []string
	for _, arg := range model.KubeletArgs(h.Node) {
		if _, arrives := h.Kubelet.Args.Last(arg.Flag()); !arrives {
			lost = append(lost, arg.Name)
		}
	}
	if len(lost) > 0 {
		h.Warn("the unit does not pass on $KUBELET_KUBEADM_ARGS from %s, so these kubeletExtraArgs are lost: %s", preflight.KubeadmFlagsFile, strings.Join(lost, ", "))
	}
}

// runtimeEndpoint looks at one that is set apart from criSocket, which the check CRI asks.
func runtimeEndpoint(h *check.Host) {
	const field = "containerRuntimeEndpoint"
	endpoint, known := h.Kubelet.Setting(field)
	if h.Kubelet.ByKubeadm && !h.Kubelet.HasFlag(field) || !known {
		return
	}
	if socket := missingSocket(h, endpoint.Str()); socket != "" {
		h.Fail("the kubelet looks for the container runtime at %s, which does not exist", socket).
			Remedy("set the kubelet's %s to the socket in nodeRegistration.criSocket", field)
	}
}

func imageEndpoint(h *check.Host) {
	endpoint, known := h.Kubelet.Setting("imageServiceEndpoint")
	if socket := missingSocket(h, endpoint.Str()); known && socket != "" {
		h.Fail("the kubelet looks for its image service at %s, which does not exist", socket).
			Remedy("start that service, or remove the kubelet's imageServiceEndpoint so that it asks the container runtime")
	}
}

func missingSocket(h *check.Host, endpoint string) string {
	if socket := strings.TrimPrefix(endpoint, "unix://"); path.IsAbs(socket) && probe.IsMissing(facts.Path.Err(h, socket)) {
		return socket
	}
	return ""
}

// healthEndpoint compares the port at which kubeadm waits, which it takes from its own document, with the kubelet's.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/cmd/phases/init/waitcontrolplane.go
func healthEndpoint(h *check.Host) {
	if h.View.Kubelet == nil && h.View.Cluster == nil || h.Kubelet.ByKubeadm && !h.Kubelet.HasFlag("healthzPort") {
		return
	}
	awaited, _ := h.View.KubeletOf(nil).Value("healthzPort").Int()
	setting, known := h.Kubelet.Setting("healthzPort")
	if served, _ := setting.Int(); known && awaited != 0 && served != awaited {
		h.FailIf(len(h.Patches) == 0, "kubeadm waits for the kubelet's health at port %d, but the kubelet's healthzPort is %d", awaited, served).
			Remedy("give the KubeletConfiguration in kubeadm's configuration the same healthzPort")
	}
}
