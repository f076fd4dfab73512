package preflight

import (
	"math"
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
)

// LatestPatch stands for the newest patch of a release, where the exact one is not known.
const LatestPatch = math.MaxInt

// Version is a version of Kubernetes. kubeadm's checks change between patches, so the patch counts.
type Version struct {
	Release catalog.Release
	Patch   int
	// Text is the version as it was written.
	Text string
}

// ParseVersion reads "1.34", "v1.34.3-rc.0" or "stable-1.34". It gives the zero Version for any other text.
func ParseVersion(text string) Version {
	release, ok := version.ParseRelease(text)
	if !ok {
		return Version{}
	}
	v := Version{release, LatestPatch, text}
	if parts := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(".-+", r) }); strings.Count(text, ".") > 1 {
		v.Patch, _ = strconv.Atoi(parts[2])
	}
	return v
}

// IsExact reports whether the patch is known.
func (v Version) IsExact() bool { return v.Release != 0 && v.Patch != LatestPatch }

// Before compares the version with a patch of a release.
func (v Version) Before(release catalog.Release, patch int) bool {
	return v.Release < release || v.Release == release && v.Patch < patch
}

// HasLateFixes tells the patches that dropped the cgroup options of the kernel and raised etcd's minimum.
func (v Version) HasLateFixes() bool {
	switch v.Release {
	case 32:
		return v.Patch >= 10
	case 33:
		return v.Patch >= 6
	default:
		return !v.Before(34, 2)
	}
}
