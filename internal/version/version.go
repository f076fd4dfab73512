// Package version parses versions and chooses the releases that something is judged for.
package version

import (
	"math"
	"strconv"
	"strings"

	semver "k8s.io/apimachinery/pkg/util/version"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
)

// LatestPatch stands for the newest patch of a release, where the exact one is not known.
const LatestPatch = math.MaxInt

// Version is a version of Kubernetes, whose patch may be open. The zero Version stands for none.
type Version struct {
	Release catalog.Release
	Patch   int
	// Text is the version as it was written.
	Text string
}

// Of returns the newest patch of a release, or the zero Version for release 0.
func Of(release catalog.Release) Version {
	if release == 0 {
		return Version{}
	}
	return Version{release, LatestPatch, release.String()}
}

// Parse reads "1.34", "v1.34.3-rc.0", "stable-1.34" or "ci/latest-1.34". It gives the zero Version for any other text.
func Parse(text string) Version {
	numbers := text
	for _, prefix := range []string{"release/", "ci/", "stable-", "latest-", "v"} {
		numbers = strings.TrimPrefix(numbers, prefix)
	}
	numbers, ok := strings.CutPrefix(numbers, "1.")
	digits, rest, hasPatch := strings.Cut(numbers, ".")
	minor, err := strconv.ParseUint(digits, 10, 16)
	if !ok || err != nil {
		return Version{}
	}
	v := Version{catalog.Release(minor), LatestPatch, text}
	if hasPatch {
		if v.Patch, err = strconv.Atoi(strings.TrimSuffix(rest, strings.TrimLeft(rest, "0123456789"))); err != nil {
			return Version{}
		}
	}
	return v
}

// ParseRelease is Parse for a caller that needs only the minor.
func ParseRelease(text string) (catalog.Release, bool) {
	v := Parse(text)
	return v.Release, v != Version{}
}

// IsExact reports whether the patch is known.
func (v Version) IsExact() bool { return v.Release != 0 && v.Patch != LatestPatch }

// Has reports whether the version has a change.
func (v Version) Has(change *catalog.Change) bool { return change.InPatch(v.Release, v.Patch) }

// ParseWhole reads a version with all three numbers, as kubeadm does where it compares them.
func ParseWhole(text string) (*semver.Version, error) {
	return semver.ParseSemantic(WithoutBucket(text))
}

// WithoutBucket drops the prefix that tells kubeadm where to fetch a build.
func WithoutBucket(text string) string {
	if rest, ok := strings.CutPrefix(text, "ci/"); ok {
		return rest
	}
	return strings.TrimPrefix(text, "release/")
}
