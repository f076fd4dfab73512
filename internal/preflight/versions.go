package preflight

import "github.com/kubeadm-lint/kubeadm-lint/internal/version"

// Version is a version of Kubernetes. kubeadm's checks change between patches, so the patch counts.
type Version = version.Version

// ParseVersion reads one.
func ParseVersion(text string) Version { return version.Parse(text) }
