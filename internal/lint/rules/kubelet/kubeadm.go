package kubelet

import (
	"path"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/componentconfigs/kubelet.go
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/util/apiclient/wait.go

var unreachable = &rule.Rule{
	ID:       "kubelet-unreachable",
	Severity: finding.Error,
	Summary:  "The kubelet starts, but not where kubeadm looks for it.",
	Detail: "kubeadm waits for the health endpoint that the KubeletConfiguration names, for the static pods in /etc/kubernetes/manifests, " +
		"and for a node with the name in nodeRegistration. It does not read kubeletExtraArgs for these, and gives up after minutes.",
	Bad:  withFlagNamed + "healthz-port\n    value: \"10348\"\n",
	Good: rule.Init + "---\n" + rule.Kubelet + "healthzPort: 10348\n",
}

var overridden = &rule.Rule{
	ID:       "kubelet-overridden",
	Severity: finding.Warning,
	Summary:  "A kubelet setting has no effect, because kubeadm or the kubelet puts another in its place.",
	Detail: "The node works, but not as written. kubeadm always turns rotateCertificates on, takes the runtime's endpoint from criSocket, " +
		"and leaves out empty lists and mappings, which brings back their defaults.",
	Bad:  rule.Init + "---\n" + rule.Kubelet + "enforceNodeAllocatable: []\n",
	Good: rule.Init + "---\n" + rule.Kubelet + "enforceNodeAllocatable: [none]\n",
}

func (c *check) reachableByKubeadm() {
	node := c.settings.Node
	if node == nil {
		return
	}
	if dir := c.given("staticPodPath"); dir.IsSet() && path.Clean(dir.Str()) != model.ManifestDir && node.IsControlPlane() {
		c.soften(c.Report(unreachable, dir, "the kubelet looks for static pods in %s, but kubeadm writes the control plane's to %s", words.Show(dir), model.ManifestDir).
			Remedy("remove the setting"))
	}
	if registers := c.given("registerNode"); registers.IsFalse() {
		// Only a cluster that is already there can have the object beforehand.
		c.soften(c.Report(unreachable, registers, "the kubelet does not create its Node object, which kubeadm waits for").
			Remedy("remove the setting or, before a join, create the object yourself").WarnIf(node.Kind != input.InitKind || node.Skips("mark-control-plane")))
	}
	if serves := c.given("enableServer"); serves.IsFalse() {
		// The node is Ready and runs pods, so this may be meant.
		c.Report(unreachable, serves, "without its server the API server cannot reach the kubelet, so logs, exec and metrics fail").Remedy("remove the setting").Warn()
	}
	if c.settings.HasFlag("healthzPort") || c.settings.HasFlag("healthzBindAddress") {
		c.healthEndpoint()
	}
}

func (c *check) healthEndpoint() {
	awaited := c.KubeletPart(c.settings.Document)
	port, known := awaited.Assumed("healthzPort").Int()
	if !known || port == 0 {
		return
	}
	mismatch := func(path string, n *yamldoc.Node) {
		report := c.Report(unreachable, n, "kubeadm waits for the kubelet's health at the %s %s, and does not read this flag", path, awaited.Assumed(path).Text)
		report.Remedy("set %s in the KubeletConfiguration instead", path)
		c.soften(report)
	}
	if served, ok := c.value("healthzPort").Int(); ok && served != port {
		mismatch("healthzPort", c.value("healthzPort"))
	}
	served, isIP := model.ParseIP(c.value("healthzBindAddress").Str())
	asked, _ := model.ParseIP(awaited.Assumed("healthzBindAddress").Str())
	if isIP && asked.IsValid() && served != asked && !served.IsUnspecified() && (!asked.IsUnspecified() || !served.IsLoopback()) {
		mismatch("healthzBindAddress", c.value("healthzBindAddress"))
	}
}

func (c *check) overriddenFields() {
	document := c.settings.Document
	if c.As == input.AsKubeletDropIn && !catalog.DropInsMergeByField.In(c.Release) {
		// The name of this field in Go is another.
		if file := document.Get("resolvConf"); file.IsSet() {
			c.ReportKey(badValue, file, "before %s the kubelet ignores resolvConf in a drop-in", catalog.DropInsMergeByField.Since).
				Remedy("set it in the main file, or pass --resolv-conf")
		}
	}
	if !c.ByKubeadm || document == nil {
		return
	}
	if rotate := document.Get("rotateCertificates"); rotate.IsFalse() && !c.settings.HasFlag("rotateCertificates") {
		c.Report(overridden, rotate, "kubeadm ignores this, and always turns rotateCertificates on").Remedy("remove it; only the flag --rotate-certificates=false turns rotation off")
	}
	for _, dropped := range [][2]string{{"enforceNodeAllocatable", "write [none]"}, {"evictionHard", "set one threshold to 0%"}} {
		if n := document.Get(dropped[0]); n.IsSet() && n.IsZero() && !c.settings.HasFlag(dropped[0]) {
			c.Report(overridden, n, "kubeadm leaves out an empty %s, so the default applies", dropped[0]).Remedy("%s", dropped[1])
		}
	}
	if endpoint := document.Get("containerRuntimeEndpoint"); endpoint.Str() != "" && c.settings.Node != nil && !c.isRuntime(endpoint.Str()) {
		c.Report(overridden, endpoint, "kubeadm gives the kubelet nodeRegistration.criSocket in place of this").Remedy("set criSocket instead")
	}
}

// isRuntime reports whether the kubelet may end up with an endpoint after all.
func (c *check) isRuntime(endpoint string) bool {
	socket := func(endpoint string) string { return strings.TrimPrefix(socketPath(endpoint), "/var") }
	if used := c.value("containerRuntimeEndpoint"); !used.Broken {
		return socket(used.Str()) == socket(endpoint)
	}
	detected := []string{"/run/containerd/containerd.sock", "/run/crio/crio.sock", "/run/cri-dockerd.sock"}
	return slices.Contains(detected, socket(endpoint))
}
