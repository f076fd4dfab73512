package pki

import (
	"crypto/x509"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"
)

// Disk reads a node's files. A file that is not there gives fs.ErrNotExist.
type Disk struct {
	File       func(path string) ([]byte, error)
	Kubeconfig func(path string) (Kubeconfig, error)
}

// Setup is an init or a join, as far as certificates go.
type Setup struct {
	// Dir is the directory of certificates.
	Dir                            string
	Joins, ControlPlane, LocalEtcd bool
	// Downloads tells that a join replaces the authorities and the service accounts' keys with the cluster's.
	Downloads bool
	// ClusterCA is the PEM of the cluster that is joined, if that is known.
	ClusterCA  []byte
	SkipPhases []string
	Names      Names
	// Opened lists the files that the static pods open. A flag may have put another in the place of kubeadm's.
	Opened []string
	// Signers are the certificates with which the controller manager signs.
	Signers []string
	// KubeletCertificate is where the kubelet keeps its client certificate, or "" if it does not renew one.
	KubeletCertificate string
	Now                time.Time
}

// Fault is what is wrong with a file.
type Fault struct {
	// Fatal tells that kubeadm stops, or that the node will not work.
	Fatal           bool
	Message, Remedy string
}

// Faults collects them.
type Faults []Fault

func (f *Faults) add(fatal bool, remedy, format string, args ...any) {
	*f = append(*f, Fault{fatal, fmt.Sprintf(format, args...), remedy})
}

// Verdict is what a review has found.
type Verdict struct {
	Faults
	// Reused counts the files that kubeadm will take as they are.
	Reused int
	// External tells that the key of the cluster's CA or of the front proxy's is elsewhere.
	External bool
}

type review struct {
	Setup
	Verdict
	disk        Disk
	authorities map[string]*authority
}

// ReviewCertificates follows kubeadm's phase certs, and then the components that open what it leaves.
// kubeadm never replaces a file that is there, and checks little more than its signer.
func ReviewCertificates(setup Setup, disk Disk) Verdict {
	r := &review{Setup: setup, disk: disk, authorities: map[string]*authority{}}
	for _, name := range Authorities(r.LocalEtcd) {
		r.authorities[name] = r.authority(name)
	}
	for _, leaf := range Leaves(r.LocalEtcd) {
		r.leaf(leaf)
	}
	r.serviceAccountKeys()
	r.External = r.authorities[ClusterCA].external || r.authorities[FrontProxyCA].external
	return r.Verdict
}

// ReviewKubeconfigs does the same for the phase kubeconfig, and for the kubelet's own certificate.
func ReviewKubeconfigs(setup Setup, disk Disk) Verdict {
	r := &review{Setup: setup, disk: disk}
	r.authorities = map[string]*authority{ClusterCA: r.authority(ClusterCA)}
	if r.Verdict = (Verdict{}); r.ControlPlane {
		r.kubeconfigs()
	}
	r.kubeletCertificate()
	return r.Verdict
}

func (s Setup) path(name, extension string) string { return path.Join(s.Dir, name) + extension }

// skips takes a phase by its name in an init, such as certs/etcd-ca.
func (s Setup) skips(phase, part string) bool {
	if s.Joins {
		phase, part = "control-plane-prepare", phase
	}
	return slices.Contains(s.SkipPhases, phase) || slices.Contains(s.SkipPhases, phase+"/"+strings.ReplaceAll(part, "/", "-"))
}

// loaded is a file's content as it was understood.
type loaded[T any] struct {
	path  string
	value T
	err   error
}

func load[T any](disk Disk, path string, parse func([]byte) (T, error)) loaded[T] {
	file := loaded[T]{path: path}
	var text []byte
	if text, file.err = disk.File(path); file.err == nil {
		file.value, file.err = parse(text)
	}
	return file
}

func (l loaded[T]) missing() bool { return errors.Is(l.err, fs.ErrNotExist) }

// hidden tells that only root may read the file, so that nothing is known of it.
func (l loaded[T]) hidden() bool { return errors.Is(l.err, fs.ErrPermission) }

// complaint says why the file is of no use.
func (l loaded[T]) complaint() string {
	if l.missing() {
		return l.path + " does not exist"
	}
	return fmt.Sprintf("%s cannot be used: %v", l.path, l.err)
}

// outOfDate says why a certificate is not valid at a time, or returns "".
func outOfDate(certificate *x509.Certificate, now time.Time) string {
	switch {
	case now.After(certificate.NotAfter):
		return "expired at " + certificate.NotAfter.UTC().Format(time.RFC3339)
	case now.Before(certificate.NotBefore):
		return "is not valid before " + certificate.NotBefore.UTC().Format(time.RFC3339)
	}
	return ""
}

// verify checks that one of the roots has signed a chain, for any purpose.
func verify(chain, roots []*x509.Certificate, now time.Time) error {
	options := x509.VerifyOptions{Roots: pool(roots), Intermediates: pool(chain[1:]), CurrentTime: now, KeyUsages: []x509.ExtKeyUsage{x509.ExtKeyUsageAny}}
	_, err := chain[0].Verify(options)
	return err
}

func pool(certificates []*x509.Certificate) *x509.CertPool {
	all := x509.NewCertPool()
	for _, certificate := range certificates {
		all.AddCert(certificate)
	}
	return all
}

// permits reports whether a certificate may serve a purpose. One that names none serves all.
func permits(certificate *x509.Certificate, usage x509.ExtKeyUsage) bool {
	usages := certificate.ExtKeyUsage
	return len(usages)+len(certificate.UnknownExtKeyUsage) == 0 || slices.Contains(usages, usage) || slices.Contains(usages, x509.ExtKeyUsageAny)
}
