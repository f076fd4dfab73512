package flags

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
)

var gateDependency = &rule.Rule{
	ID:       "gate-dependency",
	Severity: finding.Error,
	Summary:  "A feature gate is on while one that it depends on is off.",
	Detail: "From 1.35 every component checks all dependencies, even of features that are not its own. " +
		"Turning a gate off therefore means turning off those that build on it and are on by default.",
	Bad:     rule.Kubelet + "featureGates:\n  StorageVersionAPI: true\n  APIServerIdentity: false\n",
	Good:    rule.Kubelet + "featureGates:\n  StorageVersionAPI: true\n",
	Version: "1.37",
}

// dependency is a gate with one that must be on while it is.
type dependency struct{ gate, need string }

// checkDependencies reports each setting once that leaves a gate without one that it needs. It returns false if there is any.
func (p program) checkDependencies(gates model.Gates) bool {
	if len(gates.Settings) == 0 {
		return true
	}
	blamed := map[string]bool{}
	for _, d := range append(declared(gates), checkedByHand(p.component, gates.Release)...) {
		if !gates.Enabled(d.gate) || gates.Enabled(d.need) || p.otherDefaults && (!isSet(gates, d.gate) || !isSet(gates, d.need)) {
			continue
		}
		if setting, ok := blame(gates, d.gate, d.need); ok && !blamed[setting.Name] {
			blamed[setting.Name] = true
			remedy := "turn %s on, or %s off"
			if gate, _ := p.component.Gate(d.gate, gates.Release); gate.Locked {
				remedy = "turn %s on: %s cannot be turned off"
			}
			// A drop-in is merged over a file that may set the other gate.
			p.reportGate(gateDependency, setting, "the feature gate %s is on and needs %s, which is off", d.gate, d.need).
				Remedy(remedy, d.need, d.gate).Unless(rule.NamedFile.If(p.As == input.AsKubeletDropIn))
		}
	}
	return len(blamed) == 0
}

// isSet reports whether the file decides a gate that is not locked.
func isSet(gates model.Gates, name string) bool {
	gate, _ := gates.Component.Gate(name, gates.Release)
	_, ok := gates.Setting(name)
	return ok && !gate.Locked
}

// declared returns those of the catalog's dependencies that the settings may break.
func declared(gates model.Gates) []dependency {
	// Where gates are only turned on, and by name, no others can come to lack one.
	var affected []catalog.Gate
	for _, setting := range gates.Settings {
		if !setting.On || setting.Name == "AllAlpha" || setting.Name == "AllBeta" || len(affected) > 64 {
			affected = gates.Component.Gates(gates.Release)
			break
		}
		gate, _ := gates.Component.Gate(setting.Name, gates.Release)
		affected = append(affected, gate)
	}
	var all []dependency
	for _, gate := range affected {
		for _, need := range gate.Needs {
			all = append(all, dependency{gate.Name, need})
		}
	}
	return all
}

// blame finds the setting that parts a gate from one that it needs.
func blame(gates model.Gates, gate, need string) (model.GateSetting, bool) {
	for _, name := range []string{need, gate, "AllAlpha", "AllBeta"} {
		if setting, ok := gates.Setting(name); ok {
			return setting, true
		}
	}
	return model.GateSetting{}, false
}

// checkedByHand returns the dependencies that a program tests in its own start-up code, where the generator cannot see them.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/pkg/controlplane/apiserver/options/validation.go
func checkedByHand(component catalog.Component, release catalog.Release) []dependency {
	if component == catalog.Etcd {
		return []dependency{{"LeaseCheckpointPersist", "LeaseCheckpoint"}}
	}
	if component != catalog.APIServer {
		return nil
	}
	all := []dependency{
		{"AuthorizeNodeWithSelectors", "AuthorizeWithSelectors"},
		{"DRAControlPlaneController", "DynamicResourceAllocation"},
		{"PodCertificateRequest", "AuthorizeNodeWithSelectors"},
		{"ServiceAccountTokenNodeBinding", "ServiceAccountTokenNodeBindingValidation"},
	}
	if !catalog.PeerProxyStandsAlone.In(release) {
		all = append(all, dependency{"UnknownVersionInteroperabilityProxy", "StorageVersionAPI"})
	}
	return all
}
