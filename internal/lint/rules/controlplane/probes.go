package controlplane

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/util/staticpod/utils.go

var failingProbe = &rule.Rule{
	ID:       "failing-probe",
	Severity: finding.Error,
	Summary:  "A flag puts a component out of reach of its pod's probes.",
	Detail: "kubeadm does not move the probes with the flag, so the kubelet restarts the component again and again. " +
		"It is a warning with patches.directory set. Preflight sees the patches, and decides.",
	Bad:  managerArgs + "  - name: secure-port\n    value: \"10357\"\n",
	Good: managerArgs + "  - name: secure-port\n    value: \"10257\"\n",
}

func (c command) probedPort(probed float64) {
	if n := c.Given("secure-port"); n != nil {
		if port, ok := c.number("secure-port"); ok && port != probed && c.probes(func(request *yamldoc.Node) bool { return c.portOf(request) == probed }) {
			c.Report(failingProbe, n, "the component listens on port %v, but its probes go to %v", port, probed).
				Remedy("remove it, or move the probes with a patch").Unless(c.Patched())
		}
	}
}

func (c command) apiServerProbes() {
	if n := c.Given("bind-address"); n != nil {
		bound, ok := model.ParseIP(strings.TrimSpace(n.Str()))
		probed, known := model.ParseIP(c.AdvertiseAddress().Str())
		if ok && !bound.IsUnspecified() && bound != probed && (known || bound.IsLoopback()) &&
			c.probes(func(request *yamldoc.Node) bool { return request.Get("host").Str() == c.AdvertiseAddress().Str() }) {
			c.Report(failingProbe, n, "the API server listens only on %s, but its probes go to localAPIEndpoint.advertiseAddress", bound).
				Remedy("bind to 0.0.0.0, or to the advertised address").Unless(c.Patched())
		}
	}
	modes, _ := c.members("authorization-mode")
	if n := c.filled("anonymous-auth"); n != nil && !c.IsOn("anonymous-auth") {
		c.refusesProbes(c.Pass, n, "", nil)
	} else if n := find(modes, "AlwaysAllow"); n != nil && c.Given("authentication-config") == nil {
		c.refusesProbes(c.Pass, n, "AlwaysAllow switches anonymous access off: ", nil)
	}
}

// refusesProbes reports to a pass that anonymous requests reach only some paths of the API server.
func (c command) refusesProbes(p *rule.Pass, at *yamldoc.Node, cause string, allowed []string) {
	refused := func(request *yamldoc.Node) bool {
		path, _, _ := strings.Cut(request.Get("path").Str(), "?")
		return !slices.Contains(allowed, path) && !slices.ContainsFunc(request.Get("httpHeaders").Items(), func(header *yamldoc.Node) bool {
			return strings.EqualFold(header.Get("name").Str(), "Authorization")
		})
	}
	if c.HasPatches() || !c.probes(refused) || c.Pods[c.Component] == nil && slices.Contains(allowed, "/livez") && slices.Contains(allowed, "/readyz") {
		return
	}
	p.Report(failingProbe, at, "%sthe API server's probes are anonymous, so it answers them with 401", cause).
		Remedy("allow anonymous requests to /livez and /readyz in an 'authentication-config' file, or change the probes with a patch")
}

// probes reports whether one of the pod's probes makes a request of some kind. Those of a pod without patches do.
func (c command) probes(such func(request *yamldoc.Node) bool) bool {
	pod := c.Pods[c.Component]
	return pod == nil || slices.ContainsFunc(pod.Container.Entries(), func(probe *yamldoc.Node) bool {
		return probe.Get("httpGet").IsSet() && such(probe.Get("httpGet"))
	})
}

// portOf returns the port that a patched pod's probe goes to, by number or by name.
func (c command) portOf(request *yamldoc.Node) float64 {
	port := request.Get("port")
	for _, named := range c.Pods[c.Component].Container.Get("ports").Items() {
		if named.Get("name").Str() == port.Text {
			port = named.Get("containerPort")
		}
	}
	number, _ := port.Int()
	return float64(number)
}

func (c command) etcdProbes() {
	if n := c.Given("listen-metrics-urls"); n != nil && n.IsZero() && c.probes(func(request *yamldoc.Node) bool { return c.portOf(request) == model.EtcdMetricsPort }) {
		c.Report(failingProbe, n, "etcd's probes go to its metrics listener, which this turns off").Remedy("remove the argument").Unless(c.Patched())
	}
}
