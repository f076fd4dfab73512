package kubelet

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

func (c *check) logging() {
	if len(c.settings.Args) == 0 && !c.settings.Mentions("logging") {
		return
	}
	const gate = "LoggingAlphaOptions"
	checkWith := func(gates model.Gates) {
		expect.Logging(c.Pass, badValue, func(path string) *yamldoc.Node { return c.given("logging." + path) }, gates)
	}
	if !c.isGateOpen(gate) && !c.isGateBroken(gate) {
		checkWith(c.gates)
		return
	}
	// What is wrong even with the gate on is an error.
	turnedOn := c.gates
	turnedOn.Settings = append([]model.GateSetting{{Name: gate, On: true}}, c.gates.Settings...)
	checkWith(turnedOn)
	c.Rechecking(c.doubt, "unless the gate is turned on outside this file", func() { checkWith(c.gates) })
}

func (c *check) tracing() {
	if tracing := c.given("tracing"); tracing.IsSet() && c.needs("KubeletTracing", tracing, "tracing") {
		expect.Tracing(c.Pass, badValue, tracing)
	}
}
