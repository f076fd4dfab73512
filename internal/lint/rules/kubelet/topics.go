// Package kubelet checks what the kubelet refuses at start-up.
package kubelet

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Topics lists the package's topics in the order in which they run.
var Topics = []rule.Topic{
	{
		Title: "The kubelet's command line",
		Rules: []*rule.Rule{commandLine, environmentFile, nodeLabel, nodeTaint, nodeIP, cloudProvider},
		Check: checkCommandLines,
	},
	{
		Title: "Kubelet settings",
		Rules: []*rule.Rule{
			badValue, conflict, needsGate, serving, eviction, reservation, resourceManager, sysctl, unreachable, overridden, doubtfulValue,
		},
		Check: checkSettings,
	},
}

func checkCommandLines(p *rule.Pass) {
	for _, node := range p.Nodes() {
		checkWords(p, model.ArgsOf(node.Get("nodeRegistration.kubeletExtraArgs")))
		newCheck(p, p.KubeletOf(node)).run((*check).labels, (*check).nodeTaints, (*check).nodeAddresses, (*check).otherFlags)
	}
}

func checkSettings(p *rule.Pass) {
	documentAlone := func() { newCheck(p, p.KubeletOf(nil)).all() }
	for _, node := range p.Nodes() {
		if settings := p.KubeletOf(node); settings.Document != nil || len(settings.Args) > 0 {
			newCheck(p, settings).all()
		}
	}
	switch {
	case p.Kubelet == nil:
	case p.Init == nil:
		p.Components(documentAlone)
	case !p.Init.Get("nodeRegistration.kubeletExtraArgs").IsZero():
		p.Unapplied("on nodes that join without this node's kubeletExtraArgs", documentAlone)
	}
}

// CheckPartial checks a document that is merged over the kubelet's own, such as a patch.
func CheckPartial(p *rule.Pass, part *model.Document) { newCheck(p, p.KubeletPart(part)).all() }

func (c *check) all() {
	c.run(
		(*check).numbers, (*check).durations, (*check).choices, (*check).paths, (*check).addresses, (*check).logging, (*check).tracing,
		(*check).gatedFields, (*check).conflicts, (*check).shutdown, (*check).imagePolicy, (*check).userNamespaces,
		(*check).listeners, (*check).tls, (*check).eviction, (*check).reservations, (*check).enforcement,
		(*check).cpuManager, (*check).memoryManager, (*check).topologyManager, (*check).sysctls, (*check).taintsField,
		(*check).reachableByKubeadm, (*check).overriddenFields,
	)
}

func (c *check) run(steps ...func(*check)) {
	earlier := len(c.Reports)
	for _, step := range steps {
		step(c)
	}
	// A member of a flag's value has no text of its own that an edit could replace.
	for _, report := range c.Reports[earlier:] {
		if report.Edit != nil && !isInText(report.Node) {
			report.Edit = nil
		}
	}
}

func isInText(n *yamldoc.Node) bool {
	return n.Parent == nil || n.Index < len(n.Parent.Children) && n.Parent.Children[n.Index] == n && isInText(n.Parent)
}
