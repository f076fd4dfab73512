package controlplane

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
)

var failingProbe = &rule.Rule{
	ID:       "failing-probe",
	Severity: finding.Error,
	Summary:  "A flag puts a component out of reach of its pod's probes.",
	Detail: "kubeadm does not move the probes with the flag, so the kubelet restarts the component again and again. " +
		"It is a warning with patches.directory set, and for anonymous-auth, since hardening guides go on to change the probes.",
	Bad:  managerArgs + "  - name: secure-port\n    value: \"10357\"\n",
	Good: managerArgs + "  - name: secure-port\n    value: \"10257\"\n",
}

func (c command) probedPort(probed float64) {
	if n := c.Given("secure-port"); n != nil {
		if port, ok := c.number("secure-port"); ok && port != probed {
			c.Report(failingProbe, n, "the component listens on port %v, but its probes go to %v", port, probed).
				Remedy("remove it, or move the probes with a patch").Unless(c.Patched())
		}
	}
}

func (c command) apiServerProbes() {
	if n := c.Given("bind-address"); n != nil {
		bound, ok := model.ParseIP(strings.TrimSpace(n.Str()))
		probed, known := model.ParseIP(c.AdvertiseAddress().Str())
		if ok && !bound.IsUnspecified() && bound != probed && (known || bound.IsLoopback()) {
			c.Report(failingProbe, n, "the API server listens only on %s, but its probes go to localAPIEndpoint.advertiseAddress", bound).
				Remedy("bind to 0.0.0.0, or to the advertised address").Unless(c.Patched())
		}
	}
	if n := c.filled("anonymous-auth"); n != nil && !c.IsOn("anonymous-auth") && !c.HasPatches() {
		c.Report(failingProbe, n, "the API server's probes are anonymous, so it answers them with 401").
			Remedy("allow anonymous requests to /livez and /readyz in an 'authentication-config' file, or change the probes with a patch").Warn()
	}
}

func (c command) etcdProbes() {
	if n := c.Given("listen-metrics-urls"); n != nil && n.IsZero() {
		c.Report(failingProbe, n, "etcd's probes go to its metrics listener, which this turns off").Remedy("remove the argument").Unless(c.Patched())
	}
}
