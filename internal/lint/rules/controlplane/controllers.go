package controlplane

import (
	"cmp"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

var controllerName = &rule.Rule{
	ID:       "controller-name",
	Severity: finding.Error,
	Summary:  "The controller manager has no such controller in the target release.",
	Detail:   "It exits on an unknown name, even one that is turned off with '-'.",
	Bad:      managerArgs + "  - name: controllers\n    value: \"*,bootstrapsigner,tokencleaner,-nodeipm\"\n",
	Good:     managerArgs + "  - name: controllers\n    value: \"*,bootstrapsigner,tokencleaner,-nodeipam\"\n",
}

// runs reports whether a controller is known to start.
func (c command) runs(controller string) bool {
	_, complete := c.members("controllers")
	return complete && model.Controller{Name: controller}.RunsWith(c.Args)
}

func (c command) controllers() {
	at := c.Given("controllers")
	if at == nil {
		return
	}
	members, complete := c.members("controllers")
	mentioned, gates := map[string]bool{}, c.Gates()
	for _, m := range members {
		name, off := strings.CutPrefix(m.text, "-")
		controller := cmp.Or(catalog.ControllerAliases.Detail(name, c.Release), name)
		again := mentioned[controller]
		mentioned[controller] = true
		switch {
		case again || m.text == "*":
		case !catalog.Controllers.Has(controller, c.Release):
			complete = false
			c.unknownController(member{name, m.in})
		case !off:
			for gate := range strings.SplitSeq(catalog.Controllers.Detail(controller, c.Release), ",") {
				if gate != "" && !gates.Enabled(gate) {
					c.Report(idleFlag, m.in, "the controller '%s' does not start while the gate %s is off", name, gate).Remedy("turn %s on, or remove it", gate)
				}
			}
		}
	}
	switch {
	case !complete || !c.runsNeededControllers(at):
	case !mentioned["*"]:
		c.Report(replacedDefault, at, "without '*', only the controllers that are named here run").Remedy("begin the list with *,bootstrapsigner,tokencleaner")
	case !mentioned["bootstrap-signer-controller"]:
		c.Report(replacedDefault, at, "this replaces kubeadm's bootstrapsigner, without which no node can join with a token").
			Remedy("add bootstrapsigner,tokencleaner to the list")
	}
}

func (c command) unknownController(m member) {
	in := catalog.Controllers.Releases(m.text) | catalog.ControllerAliases.Releases(m.text)
	known := append(catalog.Controllers.Names(c.Release), catalog.ControllerAliases.Names(c.Release)...)
	expect.NotInRelease(c.Pass, controllerName, m.in, "controller", m.text, in, c.Release, known)
}

// runsNeededControllers expects the controllers without which a new cluster runs no pods or has no DNS. It reports whether all run.
func (c command) runsNeededControllers(at *yamldoc.Node) bool {
	var missing []string
	outcome := ""
	for _, need := range []struct {
		controller string
		needed     bool
		outcome    string
	}{
		{"daemonset", c.hasProxy(), "kube-proxy gets no pods"},
		{"deployment", c.hasDNS(), "CoreDNS gets no pods"},
		{"replicaset", c.hasDNS(), "CoreDNS gets no pods"},
		{"root-ca-cert-publisher", c.hasAddOns(), "pods wait for ever for the ConfigMap kube-root-ca.crt"},
		{"nodelifecycle", c.admits("TaintNodesByCondition"), "each new node keeps its not-ready taint"},
		{"endpointslice", c.hasProxy() && c.hasDNS(), "the DNS service gets no endpoints"},
	} {
		if need.needed && !c.runs(need.controller) {
			missing, outcome = append(missing, need.controller), cmp.Or(outcome, need.outcome)
		}
	}
	if len(missing) == 0 {
		return true
	}
	remedy := "take -" + strings.Join(missing, " and -") + " out of the list"
	if find(c.givenMembers("controllers"), "*") == nil {
		remedy = "begin the list with *,bootstrapsigner,tokencleaner: without '*', only the controllers that it names run"
	}
	c.reportNeeded(at, "the controller "+missing[0]+" does not run, so "+outcome, remedy)
	return false
}
