// Package flags checks the names and types of flags and feature gates.
package flags

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// Topics lists the package's topics in the order in which they run.
var Topics = []rule.Topic{
	{Title: "Flags", Rules: []*rule.Rule{unknownFlag, flagSpelling, deprecatedFlag, repeatedFlag, unmergedFlag, flagSyntax}, Check: check},
	{Title: "Feature gates", Rules: []*rule.Rule{unknownGate, lockedGate, gateDependency, redundantGate, deprecatedGate}},
}

func check(p *rule.Pass) {
	commands := commandLines(p)
	checkFlags(p, commands)
	checkGates(p, commands)
}

// program is one reader of arguments.
type program struct {
	*rule.Pass
	component catalog.Component
	// release is the one whose catalog has the program's flags.
	release catalog.Release
	// unknownVersion tells that the catalog lacks the program's version, so that a name which it lacks may be right.
	unknownVersion bool
	// otherDefaults tells that the program imitates an older release, so that the state of a gate is known only where it is set.
	otherDefaults bool
	// taken holds the names of the arguments under judgement.
	taken map[string]bool
}

func newProgram(p *rule.Pass, component catalog.Component) program {
	if component == catalog.Etcd {
		release, known := p.EtcdRelease()
		return program{Pass: p, component: component, release: release, unknownVersion: !known}
	}
	return program{Pass: p, component: component, release: p.Release}
}

// version names the program in a release, as "kubelet 1.34" or "etcd 3.6".
func (p program) version(release catalog.Release) string {
	if p.component == catalog.Etcd {
		return model.EtcdName(release)
	}
	return string(p.component) + " " + release.String()
}

// availability says why the program lacks a name that it has in other releases, or "" if it has it in none.
func (p program) availability(in catalog.Releases) string {
	switch {
	case p.component != catalog.Etcd || in == 0:
		return words.Availability(in, p.release)
	case in.Before(p.release) != 0:
		return "was removed in " + p.version(in.Before(p.release).Last()+1)
	}
	return "needs " + p.version(in.First()) + " or later"
}

// suggests reports whether to look for the name that is meant. That takes time, and no one reads so many findings.
func (p program) suggests() bool { return len(p.Reports) < 200 }

// commandLines returns those of the static pods to which the file adds something.
func commandLines(p *rule.Pass) []*model.CommandLine {
	var all []*model.CommandLine
	for _, component := range model.StaticPods {
		section := p.Cluster.Get(model.SectionPath(component))
		if section.Get("extraArgs").IsZero() && section.Get("extraEnvs").IsZero() {
			continue
		}
		if command := p.GivenArguments(component); command != nil {
			all = append(all, command)
		}
	}
	return all
}
