// Package runtime has the checks of the container runtime and its images.
package runtime

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
)

// Checks lists them.
var Checks = []*check.Check{
	ready,
	runtimeVersion,
	cgroupDriver,
	handler,
	storage,
	sandbox,
	imagePull,
	podImages,
	networkPlugin,
}
