package pki

import (
	"crypto"
	"crypto/x509"
	"fmt"
	"slices"
)

// authority is a CA as it will be once kubeadm has dealt with it.
type authority struct {
	path string
	// bundle is the file's certificates. It is nil if they are unknown or of no use, and then nothing is held against them.
	bundle []*x509.Certificate
	// fresh tells that kubeadm will make it, so that it has signed nothing that exists.
	fresh bool
	// external tells that its key is not on the node.
	external bool
	// cannotSign says what is wrong with a key that is there, or is "".
	cannotSign string
}

// joinedAuthority is one that comes from the cluster.
func (r *review) joinedAuthority(name string) *authority {
	ca := &authority{path: "the cluster's CA"}
	if name == ClusterCA {
		ca.bundle, _ = Certificates(r.ClusterCA) // without it the signer stays unknown
	}
	return ca
}

// authority follows runCAPhase, and CreateTree on a join.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/cmd/phases/init/certs.go
func (r *review) authority(name string) *authority {
	if r.Downloads || !r.ControlPlane {
		return r.joinedAuthority(name)
	}
	certificate, key := load(r.disk, r.path(name, ".crt"), Certificates), load(r.disk, r.path(name, ".key"), PublicHalf)
	ca := &authority{path: certificate.path}
	const restore = "restore the CA, or remove it with all that it has signed so that kubeadm makes a new one"
	switch {
	case certificate.hidden() || key.hidden():
	case certificate.missing() && r.Joins: // it is among the files that have to be copied
	case certificate.missing() && r.skips("certs", name): // the check of skipped phases reports it
	case certificate.missing() && key.missing():
		ca.fresh = true
	case certificate.missing():
		r.add(true, restore, "%s is there without %s, and kubeadm stops at half a pair", key.path, certificate.path)
	case certificate.err != nil:
		r.add(true, restore, "%s", certificate.complaint())
	case !certificate.value[0].IsCA:
		r.add(true, restore, "%s is not a certificate authority: it lacks CA:TRUE", certificate.path)
	case outOfDate(certificate.value[0], r.Now) != "":
		r.add(true, "check this host's clock; "+restore, "%s %s", certificate.path, outOfDate(certificate.value[0], r.Now))
	default:
		r.Reused++
		ca.bundle, ca.external = certificate.value, key.missing()
		ca.cannotSign = keyFault(key, certificate)
		r.signer(name, ca)
	}
	return ca
}

// keyFault says why a key is not that of a certificate, or returns "".
func keyFault(key loaded[crypto.PublicKey], certificate loaded[[]*x509.Certificate]) string {
	switch {
	case key.hidden():
	case key.err != nil:
		return key.complaint()
	case !SameKey(key.value, certificate.value[0].PublicKey):
		return fmt.Sprintf("%s is not the key of %s", key.path, certificate.path)
	}
	return ""
}

// signer checks what the cluster's CA needs beyond the others: it signs the kubeconfigs, and the requests of kubelets.
func (r *review) signer(name string, ca *authority) {
	if name != ClusterCA {
		return
	}
	if joined := r.joinedAuthority(name).bundle; joined != nil && !slices.ContainsFunc(ca.bundle, func(own *x509.Certificate) bool { return slices.ContainsFunc(joined, own.Equal) }) {
		r.add(true, "copy the certificates anew from a control plane of this cluster", "%s is not the CA of the cluster that this host joins", ca.path)
	}
	switch {
	case ca.external:
	case ca.cannotSign != "":
		r.add(true, "restore the CA's key, or remove it if the CA is external", "%s", ca.cannotSign)
		ca.cannotSign = ""
	case len(ca.bundle) > 1 && slices.Contains(r.Signers, ca.path):
		// https://github.com/kubernetes/kubernetes/blob/v1.34.4/pkg/controller/certificates/signer/ca_provider.go
		r.add(true, "keep only the signing CA in the file, or give the controller manager's cluster-signing-cert-file a file with that alone",
			"%s holds %d certificates, and the controller manager exits unless the file that it signs with holds one", ca.path, len(ca.bundle))
	}
}

// disowns says why the authority has not signed a chain, or returns "". Kubernetes trusts a whole bundle, and kubeadm its first.
func (r *review) disowns(ca *authority, chain []*x509.Certificate, wholeBundle bool) string {
	if ca.fresh {
		return fmt.Sprintf("is from an earlier CA: %s does not exist, so kubeadm will make a new one", ca.path)
	}
	roots := ca.bundle
	if roots == nil {
		return ""
	} else if !wholeBundle {
		roots = roots[:1]
	}
	if err := verify(chain, roots, r.Now); err != nil {
		return fmt.Sprintf("is not signed by %s (%v)", ca.path, err)
	}
	return ""
}

// serviceAccountKeys checks the pair that tokens are signed with. kubeadm looks only at sa.key, and with an external CA at neither.
func (r *review) serviceAccountKeys() {
	if r.Downloads {
		return
	}
	key, public := load(r.disk, r.path("sa", ".key"), PublicHalf), load(r.disk, r.path("sa", ".pub"), PublicKeys)
	opened := slices.Contains(r.Opened, key.path) && slices.Contains(r.Opened, public.path)
	derive := fmt.Sprintf("write it anew with: openssl pkey -in %s -pubout -out %s", key.path, public.path)
	switch {
	case key.hidden() || public.hidden() || r.Joins && (key.missing() || public.missing()):
	case key.missing() && r.authorities[ClusterCA].external:
		r.add(opened, "run: kubeadm init phase certs sa, on a host without the external CA, and copy both files",
			"%s, and kubeadm does not make it when the CA is external", key.complaint())
	case key.missing():
	case key.err != nil:
		r.add(true, "restore the key, or remove it so that kubeadm makes a new one", "%s", key.complaint())
	case public.err != nil:
		r.add(opened, derive, "%s, and kubeadm writes it only with a new sa.key", public.complaint())
	case !slices.ContainsFunc(public.value, func(other crypto.PublicKey) bool { return SameKey(key.value, other) }):
		r.add(opened, derive, "%s is not the public key of %s, so the API server will refuse every service account's token", public.path, key.path)
	}
}
