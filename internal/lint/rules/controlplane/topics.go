// Package controlplane checks the command lines and static pods that kubeadm writes for the control plane and etcd.
package controlplane

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
)

// Topics lists the package's topics in the order in which they run. One check serves all, so that each command line is made once.
var Topics = []rule.Topic{
	{Title: "Control-plane flags", Check: check, Rules: []*rule.Rule{
		flagValue, missingFlag, conflictingFlags, flagNeedsGate, idleFlag, replacedDefault,
		admissionPlugin, authorizationMode, runtimeConfig, gateNeedsAPI,
		neededFeature, serviceRange, controllerName, nodeRanges, leaderElection, coordinatedElection,
	}},
	{Title: "Local etcd", Rules: []*rule.Rule{etcdImage, etcdMember}},
	{Title: "Static pods", Rules: []*rule.Rule{podVolume, podVariable, unmountedFile, unwritablePath, failingProbe}},
}

func check(p *rule.Pass) {
	if opener := p.Opener(); opener != nil {
		checkOpened(p, opener)
	}
	for _, component := range model.StaticPods {
		// Only the API server's own arguments depend on fields outside its section in ways that can fail.
		if component != catalog.APIServer && p.Pods[component] == nil && p.Cluster.Get(model.SectionPath(component)).IsZero() {
			continue
		}
		line := p.CommandLine(component)
		if line == nil {
			continue
		}
		c := command{p, line}
		switch component {
		case catalog.APIServer:
			c.apiServer()
		case catalog.ControllerManager:
			c.controllerManager()
		case catalog.Scheduler:
			c.scheduler()
		default:
			c.etcd()
		}
		p.Doubting(p.Patched(), func() {
			c.variables()
			c.paths(c.volumes())
		})
	}
}
