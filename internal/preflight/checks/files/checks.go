// Package files has the checks of the files that kubeadm and the components read and write.
package files

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
)

// Checks lists them.
var Checks = []*check.Check{
	fileAvailable,
	dirAvailable,
	etcdCertificates,
	staticPodManifests,
	named,
	certificates,
	kubeconfigs,
	pemFiles,
	trust,
	skippedPhases,
	patchedPods,
	writable,
	otherPods,
}
