package pki

import (
	"crypto"
	"crypto/x509"
	"errors"
	"slices"
)

// Reliance is a file of authorities that has to hold the CA of a certificate. Both are paths on the node, and may be ones that an init has yet to write.
type Reliance struct {
	// By names the setting that has Bundle, and Outcome says what fails.
	By, Outcome         string
	Bundle, Certificate string
}

// ReviewTrust finds the reliances that a flag has taken from kubeadm's own files, and that do not hold.
func ReviewTrust(setup Setup, disk Disk, reliances []Reliance) (faults Faults) {
	for _, r := range reliances {
		if r.Bundle != "" && r.Certificate != "" && r.Bundle != setup.issuerOf(r.Certificate) && setup.distrusts(disk, r) {
			faults.add(true, "use a file that has the signing CA too, or remove the setting so that kubeadm's own applies",
				"%s is %s, which lacks the CA of %s, so %s", r.By, r.Bundle, r.Certificate, r.Outcome)
		}
	}
	return faults
}

// issuerOf returns the authority's file for one of kubeadm's certificates, itself for an authority, and else "".
func (s Setup) issuerOf(file string) string {
	for _, leaf := range Leaves(s.LocalEtcd) {
		if issuer := s.path(leaf.Authority, ".crt"); file == issuer || file == s.path(leaf.Name, ".crt") {
			return issuer
		}
	}
	return ""
}

// distrusts is false where a file cannot be used, which other checks report.
func (s Setup) distrusts(disk Disk, r Reliance) bool {
	bundle, chain, issuer := load(disk, r.Bundle, Certificates), load(disk, r.Certificate, Certificates), s.issuerOf(r.Certificate)
	if chain.missing() && issuer != "" {
		chain = load(disk, issuer, Certificates)
	}
	// A CA that kubeadm has yet to make is in no other file, and has signed nothing that exists.
	newBundle, newIssuer := bundle.missing() && s.issuerOf(r.Bundle) == r.Bundle, chain.missing() && issuer != ""
	switch {
	case bundle.err != nil && !newBundle, chain.err != nil && !newIssuer:
		return false
	case newBundle || newIssuer:
		return true
	}
	_, unknown := errors.AsType[x509.UnknownAuthorityError](verify(chain.value, bundle.value, s.Now))
	return unknown
}

// ReviewTokenKeys finds a key that signs the tokens of service accounts, and that is in none of the files which verify them.
func ReviewTokenKeys(setup Setup, disk Disk, signing string, verifying []string) (faults Faults) {
	own := []string{setup.path("sa", ".key"), setup.path("sa", ".pub")}
	key := load(disk, signing, PublicHalf)
	newKey := key.missing() && signing == own[0]
	mayVerify := func(path string) bool {
		switch file := load(disk, path, PublicKeys); {
		case slices.Contains(own, path) && (signing == own[0] || file.missing()):
			return signing == own[0]
		case file.err != nil:
			return true
		default:
			return !newKey && slices.ContainsFunc(file.value, func(other crypto.PublicKey) bool { return SameKey(key.value, other) })
		}
	}
	if (key.err == nil || newKey) && len(verifying) > 0 && !slices.ContainsFunc(verifying, mayVerify) {
		faults.add(true, "name the signing key's public half in the API server's service-account-key-file",
			"the API server signs tokens with %s, and no --service-account-key-file has that key, so it refuses every service account", signing)
	}
	return faults
}
