package controlplane

import (
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
)

const mutatingPolicies = apiServerArgs + "  - name: feature-gates\n    value: MutatingAdmissionPolicy=true\n"

var gateNeedsAPI = &rule.Rule{
	ID:       "gate-needs-api",
	Severity: finding.Error,
	Summary:  "A feature gate of the API server is on while its alpha or beta API is off.",
	Detail:   "The API server starts, waits for objects of an API that it does not serve, and never becomes ready.",
	Bad:      mutatingPolicies,
	Good:     mutatingPolicies + "  - name: runtime-config\n    value: admissionregistration.k8s.io/v1beta1=true\n",
}

// awaitedAPIs pairs the gates with which the API server is its own client with the group that it then waits for.
var awaitedAPIs = [][2]string{
	{"CoordinatedLeaderElection", "coordination.k8s.io"},
	{"DynamicResourceAllocation", "resource.k8s.io"},
	{"MultiCIDRServiceAllocator", "networking.k8s.io"},
	{"MutatingAdmissionPolicy", "admissionregistration.k8s.io"},
	{"PodCertificateRequest", "certificates.k8s.io"},
	{"StorageVersionAPI", "internal.apiserver.k8s.io"},
}

func (c command) gatedAPIs(settings apiSettings) {
	at := c.Given("feature-gates")
	if at == nil || c.Value("runtime-config").Broken {
		return
	}
	gates := c.Gates()
	for _, pair := range awaitedAPIs {
		name, group := pair[0], pair[1]
		gate, known := catalog.APIServer.Gate(name, gates.Release)
		if !known || gate.Default || !gates.Enabled(name) || !c.awaits(name, gates.Release) || turnsOn(settings, group, gate.Stage) {
			continue
		}
		c.Report(gateNeedsAPI, at, "the feature gate %s needs the %s API of %s, which is off", name, gate.Stage, group).
			Remedy("add %s=true to 'runtime-config'", versionOf(group, gate.Stage, gates.Release)).Unless(c.Patched())
	}
}

// awaits reports whether the part of the API server that would wait for a gate's API is in use.
func (c command) awaits(gate string, release catalog.Release) bool {
	switch gate {
	case "MutatingAdmissionPolicy":
		return catalog.AdmissionPlugins.Has(gate, release) && find(c.givenMembers("disable-admission-plugins"), gate) == nil
	case "DynamicResourceAllocation", "PodCertificateRequest":
		return c.Given("authorization-mode") == nil || find(c.givenMembers("authorization-mode"), "Node") != nil
	case "StorageVersionAPI":
		return c.Gates().Enabled("APIServerIdentity")
	}
	return true
}

func turnsOn(settings apiSettings, group, stage string) bool {
	for key, setting := range settings {
		on, err := strconv.ParseBool(setting.text)
		if (err != nil || on) && (key == "api/all" || key == "api/"+stage || strings.HasPrefix(key, group+"/v1"+stage)) {
			return true
		}
	}
	return false
}

// versionOf returns the version of a group that the API server itself reads: the last alpha, or the first beta.
func versionOf(group, stage string, release catalog.Release) string {
	version := "api/" + stage
	for _, name := range catalog.APIVersions.Names(release) {
		if strings.HasPrefix(name, group+"/v1"+stage) {
			if version = name; stage == "beta" {
				break
			}
		}
	}
	return version
}
