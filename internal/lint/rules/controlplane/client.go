package controlplane

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kube-scheduler/app/options/options.go
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/staging/src/k8s.io/controller-manager/options/generic.go

var leaderElection = &rule.Rule{
	ID:       "leader-election",
	Severity: finding.Error,
	Summary:  "The controller manager or the scheduler cannot stand for election with these flags.",
	Detail:   "The lease (15s unless set) has to outlast the renew deadline (10s), and that 1.2 times the retry period (2s). The only lock is 'leases'.",
	Bad:      managerArgs + "  - name: leader-elect-renew-deadline\n    value: 30s\n",
	Good:     managerArgs + "  - name: leader-elect-renew-deadline\n    value: 30s\n  - name: leader-elect-lease-duration\n    value: 45s\n",
}

const coordinated = "  - name: feature-gates\n    value: CoordinatedLeaderElection=true\n"

var coordinatedElection = &rule.Rule{
	ID:       "coordinated-election",
	Severity: finding.Error,
	Summary:  "A component waits for the API server to choose a leader, and the API server does not.",
	Detail: "With the gate CoordinatedLeaderElection, the controller manager and the scheduler never take the lease themselves. " +
		"They run and pass their probes, but do nothing unless the API server has the gate too, and serves the LeaseCandidate API.",
	Bad: managerArgs + coordinated,
	Good: managerArgs + coordinated + "apiServer:\n  extraArgs:\n" + coordinated +
		"  - name: runtime-config\n    value: coordination.k8s.io/v1beta1=true\n",
}

func (c command) scheduler() {
	if c.isUsual() {
		return
	}
	c.client(model.SchedulerPort)
	if n := c.filled("write-config-to"); n != nil {
		c.Report(flagValue, n, "with 'write-config-to' the scheduler writes a file and exits").Remedy("remove it").Break()
	}
}

// client checks what the controller manager and the scheduler have in common. port is the one that kubeadm probes.
func (c command) client(port float64) {
	c.within(limit{"secure-port", 0, 65535})
	c.server()
	c.election()
	c.probedPort(port)
	if c.HasSchedulerFile() {
		for _, flag := range []string{"kube-api-qps", "kube-api-burst", "kube-api-content-type"} {
			if n := c.Given(flag); n != nil {
				c.Report(idleFlag, n, "the scheduler ignores '%s' when it has a 'config' file", flag).Remedy("set it in that file's clientConnection")
			}
		}
		return
	}
	if n := c.Given("kube-api-content-type"); n != nil {
		expect.ContentType(c.Pass, flagValue, n)
	}
	if c.Has("kube-api-burst") {
		if rate, _ := c.number("kube-api-qps"); rate > 0 {
			c.within(limit{"kube-api-burst", 1, unlimited})
		}
	}
	if n := c.Given("kubeconfig"); n != nil && n.IsZero() && c.lacks("master") {
		c.Report(flagValue, n, "without a kubeconfig the component cannot reach the API server").Remedy("remove the argument to use kubeadm's")
	}
}

func (c command) election() {
	if !c.IsOn("leader-elect") {
		return
	}
	if n := c.Given("feature-gates"); n != nil && c.Gates().Enabled("CoordinatedLeaderElection") {
		if server := c.GivenArguments(catalog.APIServer); !server.Value("feature-gates").Broken && !server.Gates().Enabled("CoordinatedLeaderElection") {
			c.Report(coordinatedElection, n, "CoordinatedLeaderElection is on here and off in the API server, so no leader is ever chosen").
				Remedy("turn it off here, or turn it and its API on in the API server").Unless(c.Patched())
		}
	}
	setting := func(flag string) *yamldoc.Node {
		n := c.Given(flag)
		if n == nil && c.HasSchedulerFile() {
			n = c.Section.Instead(yamldoc.String, "")
			n.Broken = true
		}
		return n
	}
	expect.LeaderElection(c.Pass, leaderElection, expect.Election{
		Lease: setting("leader-elect-lease-duration"),
		Renew: setting("leader-elect-renew-deadline"),
		Retry: setting("leader-elect-retry-period"),
		Lock:  c.Given("leader-elect-resource-lock"),
	})
	for _, flag := range []string{"leader-elect-resource-name", "leader-elect-resource-namespace"} {
		if n := c.Given(flag); n != nil && !expect.IsSubdomain(n.Str()) {
			c.Report(leaderElection, n, "no lease can be made with %s as its '%s'", words.Show(n), flag).Remedy("write a name in lower case, or remove the argument")
		}
	}
}
