package pki

import (
	"cmp"
	"crypto/x509"
	"fmt"
	"net/url"
	"slices"
)

// account is one of kubeadm's kubeconfigs, with the user or the group that has its rights.
type account struct{ name, user, group string }

func (r *review) accounts() []account {
	accounts := []account{
		{name: "admin", group: "kubeadm:cluster-admins"},
		{name: "controller-manager", user: "system:kube-controller-manager"},
		{name: "scheduler", user: "system:kube-scheduler"},
	}
	if r.Joins {
		return accounts
	}
	return append(accounts, account{name: "super-admin", group: "system:masters"}, r.kubelet())
}

func (r *review) kubelet() account {
	return account{name: "kubelet", user: "system:node:" + r.Names.Node, group: "system:nodes"}
}

// lacksRights says who a certificate's holder would have to be, or returns "".
func (a account) lacksRights(certificate *x509.Certificate) string {
	switch subject := certificate.Subject; {
	case slices.Contains(subject.Organization, "system:masters"):
	case a.user != "" && subject.CommonName != a.user:
		return fmt.Sprintf("is for the user '%s', and has to be for '%s'", subject.CommonName, a.user)
	case a.group != "" && !slices.Contains(subject.Organization, a.group):
		return fmt.Sprintf("is not for the group '%s'", a.group)
	}
	return ""
}

// kubeconfigs follows validateKubeConfig, which compares only the CA, and of another server merely logs.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/phases/kubeconfig/kubeconfig.go
func (r *review) kubeconfigs() {
	ca := r.authorities[ClusterCA]
	for _, account := range r.accounts() {
		file := loaded[Kubeconfig]{path: "/etc/kubernetes/" + account.name + ".conf"}
		file.value, file.err = r.disk.Kubeconfig(file.path)
		remedy := "remove " + file.path + ", so that kubeadm writes a new one"
		if ca.external {
			remedy = "provide " + file.path + " with a certificate from the external CA; kubeadm certs generate-csr writes the requests"
		}
		// On a joining node only kubeadm itself opens admin.conf.
		needed := !r.Joins || account.name != "admin" || !r.skips("kubeconfig", account.name)
		switch {
		case file.hidden():
		case file.missing() && ca.external:
			r.add(needed, remedy, "%s, and kubeadm cannot write it without %s", file.complaint(), r.path(ClusterCA, ".key"))
		case file.missing():
		case file.err != nil:
			r.add(needed, remedy, "%s", file.complaint())
		default:
			r.Reused++
			if why := cmp.Or(r.distrust(file.value), r.clientFault(account, file.value), r.serverFault(file.value)); why != "" {
				r.add(needed, remedy, "kubeadm will keep %s, but %s", file.path, why)
			}
		}
	}
}

// distrust says why a kubeconfig does not trust the cluster, or returns "".
func (r *review) distrust(config Kubeconfig) string {
	ca := r.authorities[ClusterCA]
	switch trusted, err := Certificates(config.CA); {
	case err != nil:
		return "it has no certificate authority that can be read"
	case ca.fresh:
		return fmt.Sprintf("it is from an earlier cluster: %s does not exist, so kubeadm will make a new CA", ca.path)
	case ca.bundle != nil && !slices.ContainsFunc(ca.bundle, trusted[0].Equal):
		return "it trusts another CA than " + ca.path
	}
	return ""
}

func (r *review) clientFault(account account, config Kubeconfig) string {
	if len(config.Certificate) == 0 {
		return "" // a token or a plugin cannot be judged
	}
	chain, err := Certificates(config.Certificate)
	if err != nil {
		return "its client certificate cannot be read"
	}
	if key, err := PublicHalf(config.Key); err != nil || !SameKey(key, chain[0].PublicKey) {
		return "its client key is not that of its certificate"
	}
	why := cmp.Or(outOfDate(chain[0], r.Now), r.disowns(r.authorities[ClusterCA], chain, true))
	if why = cmp.Or(why, account.lacksRights(chain[0])); why == "" && !permits(chain[0], x509.ExtKeyUsageClientAuth) {
		why = "lacks the extended key usage clientAuth"
	}
	if why == "" {
		return ""
	}
	return "its client certificate " + why
}

// serverFault finds a server under whose name no client will take the API server's certificate.
func (r *review) serverFault(config Kubeconfig) string {
	server, err := url.Parse(config.Server)
	if err != nil || server.Hostname() == "" || r.Names.Advertised == "" || !slices.Contains(r.Opened, r.path("apiserver", ".crt")) {
		return ""
	}
	dialled, others := r.Names.of("apiserver")
	served := certificateFor(slices.Concat(dialled, others))
	if existing := load(r.disk, r.path("apiserver", ".crt"), Certificates); existing.err == nil {
		served = existing.value[0]
	}
	// A joining node's files may lead to another control plane.
	if name := cmp.Or(config.ServerName, server.Hostname()); !r.Joins && lacking(served, name) != nil {
		return fmt.Sprintf("its server is %s, and the API server's certificate will not be valid for %s", server.Host, name)
	}
	return ""
}

// kubeletCertificate finds one that an earlier cluster has left. The kubelet prefers it to its kubeconfig's, and asks for no other while it lasts.
// https://github.com/kubernetes/client-go/blob/v0.34.4/util/certificate/certificate_manager.go
func (r *review) kubeletCertificate() {
	if r.KubeletCertificate == "" {
		return
	}
	file := load(r.disk, r.KubeletCertificate, Certificates)
	if file.err != nil && !file.missing() && !file.hidden() {
		r.add(true, "remove it, as kubeadm reset does", "the kubelet exits, since %s", file.complaint())
	}
	if file.err != nil || outOfDate(file.value[0], r.Now) != "" {
		return
	}
	if why := cmp.Or(r.disowns(r.authorities[ClusterCA], file.value, true), r.kubelet().lacksRights(file.value[0])); why != "" {
		r.add(true, "remove it, as kubeadm reset does", "the kubelet will sign in with %s, which %s", file.path, why)
	}
}
