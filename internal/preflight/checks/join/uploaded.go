package join

import (
	"crypto"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/pki"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/discovery"
)

var uploaded = &check.Check{
	Name: "UploadedCertificates", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "The Secret kubeadm-certs exists, the JoinConfiguration's certificate key decrypts it, and it holds every certificate and key that a control-plane node needs.",
	Remedy:  "run 'kubeadm init phase upload-certs --upload-certs' on a control-plane node, and put the key that it prints into controlPlane.certificateKey",
	When: check.When{Text: "control-plane join with a certificate key", Holds: func(p *preflight.Plan) bool {
		return controlPlaneJoin.Holds(p) && facts.OpensUploaded(p)
	}},
	Needs: []check.Need{facts.Discovery, facts.Uploaded, facts.Path},
	Judge: judgeUploaded,
}

func judgeUploaded(h *check.Host) {
	if skipsUnfound(h) {
		return
	}
	sure := !h.IsBare() // an installer uploads them just before the join
	switch secret, err := facts.Uploaded.Get(h); {
	case h.Unknown(preflight.FailIf(sure), err):
	case secret.Absent:
		h.FailIf(sure, "the JoinConfiguration has a certificate key, but the cluster has no Secret kubeadm-certs: the certificates were never uploaded, or have expired after their two hours")
	case secret.WrongKey:
		h.FailIf(sure, "the certificate key does not open the uploaded certificates: they were uploaded with another key")
	default:
		judgeUploadedFiles(h, secret.Files, sure)
	}
}

// judgeUploadedFiles allows an empty key, which stands for an external CA: the host then needs every certificate that it would sign.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/phases/copycerts/copycerts.go
func judgeUploadedFiles(h *check.Host, files map[string]string, sure bool) {
	const again = "upload them again from a control-plane node that has them, with the cluster's own configuration: 'kubeadm init phase upload-certs --upload-certs --config FILE'"
	paths := transferred(h)
	for _, name := range slices.Sorted(maps.Keys(paths)) {
		switch content, found := files[name]; {
		case !found:
			h.FailIf(sure, "the uploaded certificates lack %s", name).Remedy(again)
		case content == "" && paths[name] != "" && !facts.Exists(h, paths[name]) && !isExternallySigned(h, name):
			h.FailIf(sure, "the uploaded %s is empty, and this host has no %s", name, paths[name]).Remedy(again)
		}
	}
	if ca := files["ca.crt"]; ca != "" && h.ClusterCA != "" && !shareKey(ca, h.ClusterCA) {
		h.FailIf(sure, "the uploaded CA is not the one that the cluster runs with").Remedy(again)
	}
	h.Pass("the certificate key opens the uploaded certificates")
}

// transferred maps the names in the Secret to their paths on the host.
func transferred(h *check.Host) map[string]string {
	names := []string{"sa.pub", "sa.key"}
	for _, authority := range pki.Authorities(h.HasLocalEtcd()) {
		names = append(names, authority+".crt", authority+".key")
	}
	paths := map[string]string{}
	for _, name := range names {
		paths[strings.ReplaceAll(name, "/", "-")] = path.Join(h.CertificatesDir(), name)
	}
	if external := facts.ExternalEtcd(h.Plan); !h.HasLocalEtcd() {
		paths[discovery.ExternalEtcdCA], paths[discovery.ExternalEtcdCertificate], paths[discovery.ExternalEtcdKey] = external.CAFile, external.CertFile, external.KeyFile
	}
	return paths
}

// isExternallySigned reports whether a file is the key of an authority whose certificates the host has already.
func isExternallySigned(h *check.Host, name string) bool {
	signs := false
	for _, leaf := range pki.Leaves(h.HasLocalEtcd()) {
		if strings.ReplaceAll(leaf.Authority, "/", "-")+".key" == name {
			if signs = facts.Exists(h, path.Join(h.CertificatesDir(), leaf.Name+".crt")); !signs {
				return false
			}
		}
	}
	return signs
}

// shareKey allows for bundles, as while a CA is rotated.
func shareKey(a, b string) bool {
	first, _ := pki.PublicKeys([]byte(a))
	second, _ := pki.PublicKeys([]byte(b))
	return slices.ContainsFunc(first, func(key crypto.PublicKey) bool {
		return slices.ContainsFunc(second, func(other crypto.PublicKey) bool { return pki.SameKey(key, other) })
	})
}
