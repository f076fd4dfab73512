package files

import (
	"cmp"
	"path"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/pki"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

var trust = &check.Check{
	Name: "CertificateTrust", Own: true, Severity: finding.Error,
	Summary: "Where a flag replaces one of kubeadm's certificates, CAs or service account keys, the components still trust each other: " +
		"the API server and its clients, etcd and the API server, and the kubelet and the API server.",
	Remedy: "use a file that has the signing CA too, or remove the setting so that kubeadm's own applies",
	When:   check.Init,
	Needs:  append([]check.Need{facts.Path}, reviewNeeds...),
	Judge:  judgeTrust,
}

func judgeTrust(h *check.Host) {
	setup, ok := setupOf(h)
	if !ok {
		return
	}
	opened := openedFiles(h)
	all := func(component catalog.Component, flag string) (paths []string) {
		for _, file := range opened {
			if file.line.Component == component && file.Arg.Flag() == flag {
				paths = append(paths, file.onNode)
			}
		}
		return paths
	}
	named := func(component catalog.Component, flag string) string { return cmp.Or(all(component, flag)...) }
	report(h, pki.ReviewTrust(setup, diskOf(h), reliances(h, named)))
	report(h, pki.ReviewTokenKeys(setup, diskOf(h), named(catalog.APIServer, "service-account-signing-key-file"), all(catalog.APIServer, "service-account-key-file")))
	h.Pass("the components trust each other's certificates")
}

// reliances takes the file on the node that a component's flag names, or "".
func reliances(h *check.Host, named func(catalog.Component, string) string) (all []pki.Reliance) {
	const api, manager, etcd = catalog.APIServer, catalog.ControllerManager, catalog.Etcd
	server, ca := h.View.CommandLine(api), path.Join(h.CertificatesDir(), "ca.crt")
	if server == nil {
		return nil
	}
	byFlag := func(component catalog.Component, flag, certificate, outcome string) {
		all = append(all, pki.Reliance{By: "--" + flag + " of " + string(component), Bundle: named(component, flag), Certificate: certificate, Outcome: outcome})
	}
	// Kubeconfigs that were made beforehand may have certificates from another CA.
	if !facts.Exists(h, "/etc/kubernetes/admin.conf") {
		byFlag(api, "client-ca-file", ca, "neither kubeadm nor the components can sign in")
	}
	// With further certificates, the API server picks one by the name that is asked for.
	if serving := named(api, "tls-cert-file"); !server.Has("tls-sni-cert-key") {
		all = append(all, pki.Reliance{By: "what kubeadm's kubeconfigs trust", Bundle: ca, Certificate: serving, Outcome: "no client accepts the API server"})
		if named(manager, "root-ca-file") != ca {
			byFlag(manager, "root-ca-file", serving, "no pod accepts the API server")
		}
	}
	if member := h.View.CommandLine(etcd); member != nil && server.Given("etcd-servers") == nil {
		byFlag(api, "etcd-cafile", named(etcd, "cert-file"), "the API server does not accept etcd")
		if member.IsOn("client-cert-auth") {
			byFlag(etcd, "trusted-ca-file", named(api, "etcd-certfile"), "etcd does not accept the API server")
		}
	}
	if file, known := h.Kubelet.Setting("authentication.x509.clientCAFile"); known && path.IsAbs(file.Str()) {
		all = append(all, pki.Reliance{By: "the kubelet's clientCAFile", Bundle: path.Clean(file.Str()), Certificate: named(api, "kubelet-client-certificate"),
			Outcome: "the kubelet refuses the API server's requests, as for a pod's log"})
	}
	return all
}
