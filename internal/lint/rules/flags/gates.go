package flags

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/staging/src/k8s.io/component-base/featuregate/feature_gate.go

const gatesFlag = apiServerArgs + "  - name: feature-gates\n    value: "

var unknownGate = &rule.Rule{
	ID:       "unknown-gate",
	Severity: finding.Error,
	Summary:  "A feature gate does not exist in the target release.",
	Detail: "A gate is removed a few releases after its feature becomes permanent, and a component then refuses to start with it. " +
		"The featureGates of a ClusterConfiguration are kubeadm's own and do not reach the components.",
	Bad:  gatesFlag + "AppArmor=true,WatchList=true\n",
	Good: gatesFlag + "WatchList=true\n",
}

var lockedGate = &rule.Rule{
	ID:       "locked-gate",
	Severity: finding.Error,
	Summary:  "A feature gate is set against the value that it is locked to.",
	Detail:   "The component refuses to start. kubeadm does not enforce the locks of its own gates, so for those it is a warning.",
	Bad:      rule.Kubelet + "featureGates:\n  SidecarContainers: false\n",
	Good:     rule.Kubelet + "featureGates: {}\n",
}

var redundantGate = &rule.Rule{
	ID:       "redundant-gate",
	Severity: finding.Warning,
	Summary:  "A feature gate is set to the value that it is locked to.",
	Detail:   "It changes nothing, and stops the component in the release that removes the gate.",
	Bad:      gatesFlag + "SidecarContainers=true,WatchList=true\n",
	Good:     gatesFlag + "WatchList=true\n",
}

var deprecatedGate = &rule.Rule{
	ID:       "deprecated-gate",
	Severity: finding.Warning,
	Summary:  "A feature gate is deprecated.",
	Detail:   "It still works. Move off the behaviour that it keeps before a release locks or removes it.",
	Bad:      rule.Cluster + "featureGates:\n  PublicKeysECDSA: true\n",
	Good:     rule.Cluster + "encryptionAlgorithm: ECDSA-P256\n",
}

func checkGates(p *rule.Pass, commands []*model.CommandLine) {
	own := program{Pass: p, component: catalog.Kubeadm, release: p.Kubeadm}
	own.checkSettings(model.NewGates(catalog.Kubeadm, p.Kubeadm, p.Cluster.Get("featureGates"), nil), nil)

	for _, command := range commands {
		reader, gates := newProgram(p, command.Component), command.Gates()
		if _, hasFlag := reader.lookUp("feature-gates"); hasFlag && command.Given("feature-gates") != nil {
			reader.checkSettings(gates, command.Args)
			reader.otherDefaults = gates.Release != command.Release || command.Has("min-compatibility-version")
			gates.Release = command.Release
			reader.checkDependencies(gates)
		}
	}

	kubelet := newProgram(p, catalog.Kubelet)
	kubelet.checkDocuments(input.KubeletKind)
	newProgram(p, catalog.Proxy).checkDocuments(input.ProxyKind)
	for _, node := range p.Nodes() {
		settings := p.KubeletOf(node)
		kubelet.checkSettings(model.NewGates(catalog.Kubelet, p.Release, nil, settings.Args), settings.Args)
		CheckKubeletDependencies(p, settings)
	}
}

func (p program) checkDocuments(kind string) {
	for _, document := range p.OfKind(kind) {
		gates := model.NewGates(p.component, p.release, document.Get("featureGates"), nil)
		p.checkSettings(gates, nil)
		p.checkDependencies(gates)
	}
}

// checkSettings judges each gate by itself. args are those that the settings come from.
func (p program) checkSettings(gates model.Gates, args model.Args) {
	last := map[string]int{}
	for i, setting := range gates.Settings {
		last[setting.Name] = i
	}
	for i, setting := range gates.Settings {
		if last[setting.Name] != i {
			continue
		}
		gate, known := p.component.Gate(setting.Name, gates.Release)
		switch in := p.component.GateReleases(setting.Name); {
		case !in.Has(p.release):
			p.reportUnknownGate(setting, in)
		case !known:
			p.reportGate(unknownGate, setting, "the feature gate '%s' is newer than the emulated version %s", setting.Name, gates.Release).
				Remedy("remove it, or emulate a later version")
		case gate.Locked && gate.Default != setting.On:
			p.reportGate(lockedGate, setting, "the feature gate '%s' is locked to %t in %s", gate.Name, gate.Default, p.version(gates.Release)).
				Remedy("remove it: the feature can no longer be switched on or off").WarnIf(p.component == catalog.Kubeadm)
		case gate.Locked:
			p.reportRedundant(setting, gates, args, p.removalNote(in))
		case gate.Stage == "deprecated":
			p.reportGate(deprecatedGate, setting, "the feature gate '%s' is deprecated%s", gate.Name, p.removalNote(in)).
				Remedy("stop relying on it, and remove it")
		}
	}
}

// reportGate points at a gate's key, or at the value of the flag that has it.
func (p program) reportGate(r *rule.Rule, setting model.GateSetting, format string, args ...any) *rule.Report {
	if setting.InFlag {
		return p.Report(r, setting.Node, format, args...).About(setting.Name)
	}
	return p.ReportKey(r, setting.Node, format, args...).About(setting.Name)
}

// removalNote names the release that removes a flag or a gate, if the catalog has it.
func (p program) removalNote(in catalog.Releases) string {
	if in.Last() == catalog.Known().Last() {
		return ""
	}
	return ", and " + p.version(in.Last()+1) + " refuses it"
}

func (p program) reportUnknownGate(setting model.GateSetting, in catalog.Releases) {
	name := setting.Name
	if why := p.availability(in); why != "" {
		p.reportGate(unknownGate, setting, "the feature gate '%s' %s", name, why).Remedy("remove it").WarnIf(p.unknownVersion)
		return
	}
	report := p.reportGate(unknownGate, setting, "%s has no feature gate %s", p.version(p.release), words.Quote(name)).
		Remedy("remove it; a gate goes away once its feature is permanent or dropped").UnknownName().WarnIf(p.unknownVersion)
	if p.component == catalog.Kubeadm && catalog.APIServer.GateReleases(name)|catalog.Kubelet.GateReleases(name) != 0 {
		report.Remedy("it is the components' gate: put it in their feature-gates arguments, or in the featureGates of their own documents")
		return
	}
	if catalog.Kubeadm.GateReleases(name) != 0 {
		report.Remedy("it is kubeadm's own gate: put it in the featureGates of the ClusterConfiguration")
		return
	}
	if !p.suggests() {
		return
	}
	var names []string
	for _, gate := range p.component.Gates(p.release) {
		names = append(names, gate.Name)
	}
	if near := words.Nearest(name, names); near != "" {
		report.Remedy("did you mean '%s'?", near)
		if !setting.InFlag && strings.EqualFold(near, name) && !setting.Node.Parent.Get(near).IsSet() {
			report.Fix(finding.RenameKey, near)
		}
	}
}
