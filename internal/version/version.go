// Package version parses versions and chooses the releases that something is judged for.
package version

import (
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
)

// Target is the pair of releases that a file is judged for. Both are in the catalog.
type Target struct {
	// Kubeadm decides API versions, kubeadm's own gates and phases. Release decides what the components take.
	Kubeadm, Release catalog.Release
	// WantedKubeadm and WantedRelease differ from those when the catalog does not reach that far.
	WantedKubeadm, WantedRelease catalog.Release
}

// NewTarget returns the known releases that stand for the wanted ones.
func NewTarget(kubeadm, components catalog.Release) Target {
	return Target{catalog.Nearest(kubeadm), catalog.Nearest(components), kubeadm, components}
}

// IsNewer reports whether a wanted release is newer than the catalog.
func (t Target) IsNewer() bool { return t.WantedKubeadm > t.Kubeadm || t.WantedRelease > t.Release }

// IsOlder reports whether the components' release is older than the catalog.
func (t Target) IsOlder() bool { return t.WantedRelease < t.Release }

// WithoutBucket drops the prefix that tells kubeadm where to fetch a build.
func WithoutBucket(version string) string {
	if rest, ok := strings.CutPrefix(version, "ci/"); ok {
		return rest
	}
	return strings.TrimPrefix(version, "release/")
}

// ParseRelease finds the minor in "1.34", "v1.34.3-rc.0", "stable-1.34" or "ci/latest-1.34".
func ParseRelease(version string) (catalog.Release, bool) {
	for _, prefix := range []string{"release/", "ci/", "stable-", "latest-", "v"} {
		version = strings.TrimPrefix(version, prefix)
	}
	rest, ok := strings.CutPrefix(version, "1.")
	digits, patch, hasPatch := strings.Cut(rest, ".")
	minor, err := strconv.ParseUint(digits, 10, 16)
	if hasPatch && strings.TrimLeft(patch, "0123456789") == patch {
		return 0, false
	}
	return catalog.Release(minor), ok && err == nil
}
