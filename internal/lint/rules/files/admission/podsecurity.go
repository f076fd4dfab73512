package admission

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/staging/src/k8s.io/pod-security-admission/admission/api/validation/validation.go

const securityExample = "apiVersion: pod-security.admission.config.k8s.io/v1\nkind: PodSecurityConfiguration\ndefaults:\n  enforce: baseline\n"

var podSecurity = &rule.Rule{
	ID:       "pod-security",
	Severity: finding.Error,
	Summary:  "The API server refuses a level, a version or an exemption of Pod Security.",
	Detail: "The levels are privileged, baseline and restricted. A version is `latest` or has the form v1.34, and each exemption is one plain name. " +
		"Before an init, preflight also reports a default level that refuses kube-proxy, because kube-system is not exempt.",
	Bad:  securityExample + "  enforce-version: v1.34.3\n",
	Good: securityExample + "  enforce-version: v1.34\n",
}

func checkPodSecurity(p *rule.Pass, top *yamldoc.Node) {
	for _, mode := range []string{"enforce", "audit", "warn"} {
		expect.OneOf(p, podSecurity, top.Get("defaults", mode), "", "privileged", "baseline", "restricted")
		if version := top.Get("defaults", mode+"-version"); !isPolicyVersion(version.Str()) {
			p.Report(podSecurity, version, "%s is not a version of the Pod Security Standards", words.Show(version)).Remedy("write latest or v%s, with no patch number", p.Release)
		}
	}
	for _, list := range top.Get("exemptions").Entries() {
		seen := expect.Seen{}
		for _, name := range list.Items() {
			switch {
			case !expect.Value(p, podSecurity, name, "a name, or remove the item"):
			case list.Name == "namespaces" && !expect.Label(p, podSecurity, name):
			case list.Name == "runtimeClasses" && !expect.Subdomain(p, podSecurity, name):
			default:
				seen.Once(p, podSecurity, name, name.Str())
			}
		}
	}
	checkAddOnsExempt(p, top)
}

// checkAddOnsExempt knows that kube-proxy is privileged, and that kubeadm puts no label on kube-system.
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/phases/addons/proxy/manifests.go
func checkAddOnsExempt(p *rule.Pass, top *yamldoc.Node) {
	level, exempt := top.At("defaults.enforce"), top.Get("exemptions")
	mayExempt := func(name *yamldoc.Node) bool {
		return name.Broken || name.Str() == "kube-system" || strings.HasSuffix(name.Str(), ":daemon-set-controller")
	}
	if level.Str() != "baseline" && level.Str() != "restricted" || exempt.Broken || exempt.Get("namespaces").Broken ||
		slices.ContainsFunc(slices.Concat(exempt.Get("namespaces").Items(), exempt.Get("usernames").Items()), mayExempt) {
		return
	}
	// In a cluster that exists, the namespace may have a label of its own.
	if server := p.Opener(); server != nil && server.Admits("PodSecurity") && p.Context.IsInit && !p.Context.Cluster.LeavesOut("proxy", "kube-proxy") {
		p.Report(podSecurity, level, "the level %s also holds for kube-system, where it refuses kube-proxy's pods", level.Str()).
			Remedy("add kube-system to exemptions.namespaces")
	}
}

func isPolicyVersion(version string) bool {
	digits, ok := strings.CutPrefix(version, "v1.")
	minor, _ := strconv.Atoi(digits)
	return version == "" || version == "latest" || ok && minor >= 0 && strconv.Itoa(minor) == digits
}
