package pki

import (
	"crypto/x509"
	"fmt"
	"net/netip"
	"slices"
	"strings"
)

// Names are what a control plane's certificates have to name. One that is not known is "".
type Names struct {
	Node, Advertised string
	// Endpoint is the host of controlPlaneEndpoint, and Service the address of the Service kubernetes.
	Endpoint, Service, Domain string
	// APIServer, EtcdServer and EtcdPeer are the configuration's further names.
	APIServer, EtcdServer, EtcdPeer []string
	// EtcdDialled are the hosts at which the API server reaches the local etcd.
	EtcdDialled []string
}

// of returns the names that a new cluster dials, and the others that kubeadm would put in.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/util/pkiutil/pki_helpers.go
func (n Names) of(leaf string) (dialled, others []string) {
	etcd := []string{n.Node, n.Advertised, "localhost", "127.0.0.1", "::1"}
	switch leaf {
	case "apiserver":
		others = append([]string{n.Node, "kubernetes", "kubernetes.default", "kubernetes.default.svc"}, n.APIServer...)
		if n.Domain != "" {
			others = append(others, "kubernetes.default.svc."+n.Domain)
		}
		return []string{n.Advertised, n.Endpoint, n.Service}, others
	case "etcd/server":
		return n.EtcdDialled, append(etcd, n.EtcdServer...)
	case "etcd/peer":
		return nil, append(etcd, n.EtcdPeer...)
	}
	return nil, nil
}

// OfAPIServer returns the names under which a new cluster reaches its API server.
func (n Names) OfAPIServer() []string {
	dialled, _ := n.of("apiserver")
	return dialled
}

// lacking returns those of the names that a certificate is not valid for.
func lacking(certificate *x509.Certificate, names ...string) []string {
	var lacked []string
	for _, name := range names {
		if name != "" && certificate.VerifyHostname(name) != nil && !slices.Contains(lacked, name) {
			lacked = append(lacked, name)
		}
	}
	return lacked
}

// leaf follows runCertPhase, which checks the signer and the dates. A join also checks the key's form and all the names.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/phases/certs/certs.go
func (r *review) leaf(leaf Leaf) {
	ca, skipped := r.authorities[leaf.Authority], r.skips("certs", leaf.Name)
	certificate, key := load(r.disk, r.path(leaf.Name, ".crt"), Certificates), load(r.disk, r.path(leaf.Name, ".key"), PublicHalf)
	remedy := fmt.Sprintf("remove %s and its key, so that kubeadm makes new ones", certificate.path)
	if ca.external {
		remedy = fmt.Sprintf("have the external CA issue %s for this host; kubeadm certs generate-csr writes the requests", certificate.path)
	}
	opened := slices.Contains(r.Opened, certificate.path)
	switch {
	case certificate.hidden():
		return
	case certificate.missing() && key.missing() && ca.cannotSign != "":
		r.add(true, remedyForSigning(ca, remedy), "%s, and kubeadm cannot make it, since %s", certificate.complaint(), ca.cannotSign)
		return
	case certificate.missing() && key.missing():
		return
	case certificate.missing():
		r.add(!skipped, remedy, "%s is there without %s, and kubeadm stops at half a pair", key.path, certificate.path)
		return
	case certificate.err != nil:
		r.add(!skipped || opened, remedy, "%s", certificate.complaint())
		return
	}
	r.Reused++
	own := certificate.value[0]
	if why := outOfDate(own, r.Now); why != "" {
		r.add(!skipped || opened, "check this host's clock; "+remedy, "%s %s", certificate.path, why)
		return
	}
	if why := r.disowns(ca, certificate.value, skipped); why != "" {
		r.add(!skipped || opened, remedy, "%s %s", certificate.path, why)
		return
	}
	if why := keyFault(key, certificate); why != "" {
		r.add(opened || key.err != nil && (ca.external || r.Joins && !skipped), remedy, "%s", why)
	}
	if !permits(own, leaf.Usage) {
		// Only aggregated APIs, which come later, are reached with the front proxy's certificate.
		r.add(opened && leaf.Authority != FrontProxyCA, remedy, "%s lacks the extended key usage %s", certificate.path, usageName(leaf.Usage))
	}
	r.leafNames(leaf, certificate, r.Joins && !skipped && !ca.external, remedy)
}

func remedyForSigning(ca *authority, external string) string {
	if ca.external {
		return "copy the CA's key to this host, or " + external
	}
	return "restore the key of " + ca.path
}

func usageName(usage x509.ExtKeyUsage) string {
	if usage == x509.ExtKeyUsageServerAuth {
		return "serverAuth"
	}
	return "clientAuth"
}

func (r *review) leafNames(leaf Leaf, certificate loaded[[]*x509.Certificate], kubeadmInsists bool, remedy string) {
	own, opened := certificate.value[0], slices.Contains(r.Opened, certificate.path)
	dialled, others := r.Names.of(leaf.Name)
	if r.Joins && leaf.Authority == EtcdCA && leaf.Usage == x509.ExtKeyUsageServerAuth {
		dialled = append(slices.Clone(dialled), r.Names.Advertised) // the other members and kubeadm come to it
	}
	if lacked := lacking(own, slices.Concat(dialled, others)...); lacked != nil && (opened || kubeadmInsists) {
		fatal := kubeadmInsists || lacking(own, dialled...) != nil
		r.add(fatal, remedy, "%s is not valid for %s, and kubeadm will not make it anew", certificate.path, strings.Join(lacked, ", "))
	}
}

// certificateFor stands in for the one that kubeadm will issue for some names.
func certificateFor(names []string) *x509.Certificate {
	certificate := new(x509.Certificate)
	for _, name := range names {
		if address, err := netip.ParseAddr(name); err == nil {
			certificate.IPAddresses = append(certificate.IPAddresses, address.AsSlice())
		} else {
			certificate.DNSNames = append(certificate.DNSNames, name)
		}
	}
	return certificate
}
