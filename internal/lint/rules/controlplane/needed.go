package controlplane

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/phases/addons/proxy/manifests.go
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/phases/addons/dns/manifests.go

var neededFeature = &rule.Rule{
	ID:       "needed-feature",
	Severity: finding.Error,
	Summary:  "A flag switches off something that the cluster which kubeadm builds cannot do without.",
	Detail: "This covers the APIs in runtime-config, the list in controllers, an empty path in place of a certificate of the API server, allow-privileged and the admission plugin ServiceAccount. " +
		"The API server never becomes ready, kubeadm fails in a later phase, or kube-proxy and CoreDNS never run. " +
		"What only an add-on needs may be off where kubeadm leaves that add-on out.",
	Bad:  apiServerArgs + "  - name: allow-privileged\n    value: \"false\"\n",
	Good: apiServerArgs + "  - name: allow-privileged\n    value: \"false\"\nproxy:\n  disabled: true\n",
}

func (c command) hasProxy() bool  { return !c.LeavesOut("proxy", "kube-proxy") }
func (c command) hasDNS() bool    { return !c.LeavesOut("dns", "coredns") }
func (c command) hasAddOns() bool { return c.hasProxy() || c.hasDNS() }

// admits reports whether the API server runs an admission plugin.
func (c command) admits(plugin string) bool {
	return c.GivenArguments(catalog.APIServer).Admits(plugin)
}

func (c command) neededOfAPIServer() {
	if n := c.switchedOff("allow-privileged"); n != nil && c.hasProxy() {
		c.reportNeeded(n, "kube-proxy's pods are privileged, so kubeadm cannot install it", "remove the argument, and limit other pods with Pod Security admission")
	}
	if n := find(c.givenMembers("disable-admission-plugins"), "ServiceAccount"); n != nil && c.hasAddOns() {
		c.reportNeeded(n, "without the admission plugin ServiceAccount, kube-proxy and CoreDNS get no token", "take it out of the list")
	}
	c.neededCertificates()
}

// neededCertificates finds the flags that a template has left empty, which takes kubeadm's own value away.
func (c command) neededCertificates() {
	needs := func(flag, outcome string) {
		if n := c.Given(flag); n != nil && n.IsZero() {
			c.reportNeeded(n, "with an empty '"+flag+"' "+outcome, "remove the argument to use kubeadm's file")
		}
	}
	needs("client-ca-file", "the API server accepts no client certificate, so neither kubeadm nor the components can sign in")
	// Half a pair has a rule of its own, and other flags can supply a certificate too.
	if c.lacks("tls-private-key-file") && c.firstGiven("tls-sni-cert-key", "cert-dir") == nil {
		needs("tls-cert-file", "the API server makes up a certificate that no client trusts")
	}
	if !c.Cluster.Get("etcd.external").IsSet() && c.Given("etcd-servers") == nil && strings.HasPrefix(c.text("etcd-servers"), "https://") {
		needs("etcd-cafile", "the API server does not trust the local etcd")
	}
}

func (c command) neededOfManager() {
	if n := c.switchedOff("use-service-account-credentials"); n != nil {
		// A later step can bind the controllers' roles to the controller manager's own user.
		c.Report(neededFeature, n, "without their service accounts, RBAC forbids the controllers to create pods").Remedy("remove the argument").Warn()
	}
}

// switchedOff returns the value of a boolean flag that the file sets to false, or nil.
func (c command) switchedOff(flag string) *yamldoc.Node {
	if n := c.filled(flag); n != nil && !c.IsOn(flag) {
		return n
	}
	return nil
}

func (c command) reportNeeded(at *yamldoc.Node, message, remedy string) *rule.Report {
	return c.Report(neededFeature, at, "%s", message).Remedy("%s", remedy).Unless(c.Patched())
}
