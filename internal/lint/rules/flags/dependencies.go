package flags

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/config"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
)

var gateDependency = &rule.Rule{
	ID:       "gate-dependency",
	Severity: finding.Error,
	Summary:  "A feature gate is on while one that it depends on is off.",
	Detail: "From 1.35 every component checks all dependencies, even of features that are not its own. " +
		"Turning a gate off therefore means turning off those that build on it and are on by default.",
	Bad:     gatesFlag + "StorageVersionAPI=true,APIServerIdentity=false\n",
	Good:    gatesFlag + "StorageVersionAPI=true\n",
	Version: "1.37",
}

// checkDependencies reports each setting once that leaves a gate without one that it needs. It returns false if there is any.
func (p program) checkDependencies(gates config.Gates) bool {
	if len(gates.Settings) == 0 {
		return true
	}
	blamed := map[string]bool{}
	for _, gate := range p.component.Gates(gates.Release) {
		needs := gate.Needs
		if need := checkedByHand(p.component, gate.Name, gates.Release); need != "" {
			needs = append(needs, need)
		}
		if len(needs) == 0 || !gates.Enabled(gate.Name) {
			continue
		}
		for _, need := range needs {
			if gates.Enabled(need) {
				continue
			}
			if setting, ok := blame(gates, gate.Name, need); ok && !blamed[setting.Name] {
				blamed[setting.Name] = true
				remedy := "turn %s on, or %s off"
				if gate.Locked {
					remedy = "turn %s on: %s cannot be turned off"
				}
				p.reportGate(gateDependency, setting, "the feature gate %s is on and needs %s, which is off", gate.Name, need).Remedy(remedy, need, gate.Name)
			}
		}
	}
	return len(blamed) == 0
}

// blame finds the setting that parts a gate from one that it needs.
func blame(gates config.Gates, gate, need string) (config.GateSetting, bool) {
	for _, name := range []string{need, gate, "AllAlpha", "AllBeta"} {
		if setting, ok := gates.Setting(name); ok {
			return setting, true
		}
	}
	return config.GateSetting{}, false
}

// checkedByHand returns a dependency that a program tests in its own start-up code, where the generator cannot see it.
func checkedByHand(component catalog.Component, gate string, release catalog.Release) string {
	switch {
	case component == catalog.Etcd && gate == "LeaseCheckpointPersist":
		return "LeaseCheckpoint"
	case component != catalog.APIServer || release >= 35:
		return ""
	case gate == "UnknownVersionInteroperabilityProxy" && release <= 32:
		return "StorageVersionAPI"
	case gate == "DRAControlPlaneController":
		return "DynamicResourceAllocation"
	case gate == "AuthorizeNodeWithSelectors":
		return "AuthorizeWithSelectors"
	case gate == "PodCertificateRequest":
		return "AuthorizeNodeWithSelectors"
	case gate == "ServiceAccountTokenNodeBinding":
		return "ServiceAccountTokenNodeBindingValidation"
	}
	return ""
}
