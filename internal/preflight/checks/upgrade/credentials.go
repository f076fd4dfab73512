package upgrade

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/pki"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

const superAdminConf = "/etc/kubernetes/super-admin.conf"

// credential is a certificate or a kubeconfig of the node, with its part in an upgrade.
type credential struct {
	path, remedy string
	// renewed tells that this upgrade renews it, and needed that it has to work before that.
	renewed, needed bool
}

// credentials follows renewCertsByComponent. kubeadm renews only what it has the authority's key for:
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/phases/upgrade/staticpods.go
func credentials(h *check.Host) []credential {
	dir := h.CertificatesDir() + "/"
	all := []credential{{
		path: preflight.KubeletConf, needed: true,
		remedy: "the kubelet should have replaced it: check that it runs with rotateCertificates, and that kubelet.conf names kubelet-client-current.pem; " +
			newKubeletConf,
	}}
	authorities := []string{pki.ClusterCA}
	if h.ControlPlane {
		authorities = pki.Authorities(h.HasLocalEtcd())
	}
	for _, name := range authorities {
		all = append(all, credential{path: dir + name + ".crt", needed: true, remedy: "kubeadm never renews a CA: replace it on every node, as Kubernetes's guide 'Manual Rotation of CA Certificates' describes"})
	}
	if !h.ControlPlane {
		return all
	}
	issued := func(path, authority, name string, rewritten, needed bool) {
		c := credential{path: path, needed: needed, remedy: "have it issued again by whoever holds the key of " + dir + authority + ".crt"}
		if facts.Exists(h, dir+authority+".key") {
			c.renewed = h.IsUpgrade() && rewritten && isOn(h, "certificateRenewal") && !skips(h, "control-plane")
			c.remedy = "run 'kubeadm certs renew " + name + "', and then restart the static pods"
		}
		all = append(all, c)
	}
	for _, leaf := range pki.Leaves(h.HasLocalEtcd()) {
		ofEtcd := strings.HasPrefix(leaf.Name, "etcd/")
		issued(dir+leaf.Name+".crt", leaf.Authority, strings.ReplaceAll(leaf.Name, "/", "-"), !ofEtcd || upgradesEtcd(h), leaf.Name == "apiserver" || leaf.Authority == pki.EtcdCA)
	}
	for _, name := range []string{"admin.conf", "controller-manager.conf", "scheduler.conf", "super-admin.conf"} {
		// The first node's upgrade begins by running a Job.
		if path := "/etc/kubernetes/" + name; path != superAdminConf || facts.Exists(h, path) {
			issued(path, pki.ClusterCA, name, true, name == "admin.conf" || path != superAdminConf && h.Is(preflight.UpgradeApply))
		}
	}
	return all
}
