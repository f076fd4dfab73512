package pki

import (
	"crypto/x509"
	"strings"
	"time"
)

// Content is what a component expects in a file.
type Content int

// The contents.
const (
	// Trust is one or more authorities.
	Trust Content = iota + 1
	// Identity is a certificate, whose key another flag names.
	Identity
	// SigningKey is a private key, and VerifyingKeys are public ones.
	SigningKey
	VerifyingKeys
)

// FlagContent tells what the file of a component's flag holds, or gives 0. For an Identity it also gives the flag of the key.
func FlagContent(flag string) (content Content, keyFlag string) {
	switch flag {
	case "client-ca-file", "requestheader-client-ca-file", "oidc-ca-file", "etcd-cafile", "kubelet-certificate-authority", "root-ca-file",
		"peer-ca-file", "trusted-ca-file", "peer-trusted-ca-file":
		return Trust, ""
	case "service-account-signing-key-file", "service-account-private-key-file":
		return SigningKey, ""
	case "service-account-key-file":
		return VerifyingKeys, ""
	case "tls-cert-file":
		return Identity, "tls-private-key-file"
	case "etcd-certfile":
		return Identity, "etcd-keyfile"
	case "kubelet-client-certificate":
		return Identity, "kubelet-client-key"
	}
	if before, ok := strings.CutSuffix(flag, "cert-file"); ok {
		return Identity, before + "key-file"
	}
	return 0, ""
}

// OwnFile is a PEM file that the user provides and a flag names.
type OwnFile struct {
	// By names the flag and its component.
	By      string
	Content Content
	// Path and, for an Identity, KeyPath are paths on the node.
	Path, KeyPath string
	// Dialled are names that a serving certificate has to have.
	Dialled []string
}

// Review finds what the component will refuse as it starts. A missing file is left to the check of named files.
func (f OwnFile) Review(disk Disk, now time.Time) (faults Faults) {
	switch f.Content {
	case SigningKey:
		usable(f, load(disk, f.Path, PublicHalf), &faults)
	case VerifyingKeys:
		usable(f, load(disk, f.Path, PublicKeys), &faults)
	default:
		if file := load(disk, f.Path, Certificates); usable(f, file, &faults) && f.Content == Identity {
			f.identity(file, disk, now, &faults)
		}
	}
	return faults
}

func (f OwnFile) identity(file loaded[[]*x509.Certificate], disk Disk, now time.Time, faults *Faults) {
	const remedy = "have the certificate issued anew"
	if key := load(disk, f.KeyPath, PublicHalf); f.KeyPath != "" && !key.missing() && keyFault(key, file) != "" {
		faults.add(true, "put the certificate's own key there, in PEM and without a passphrase", "%s cannot be loaded: %s", f.By, keyFault(key, file))
	}
	if why := outOfDate(file.value[0], now); why != "" {
		faults.add(f.Dialled != nil, remedy, "%s names %s, which %s", f.By, f.Path, why)
	}
	if lacked := lacking(file.value[0], f.Dialled...); lacked != nil {
		faults.add(true, remedy, "%s names %s, which is not valid for %s", f.By, f.Path, strings.Join(lacked, ", "))
	}
}

func usable[T any](f OwnFile, file loaded[T], faults *Faults) bool {
	if file.err != nil && !file.missing() && !file.hidden() {
		faults.add(true, "put the right file there, in PEM", "%s needs a PEM file, and %s", f.By, file.complaint())
	}
	return file.err == nil
}
