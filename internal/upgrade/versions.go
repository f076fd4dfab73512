package upgrade

import (
	"fmt"
	"maps"
	"slices"

	semver "k8s.io/apimachinery/pkg/util/version"

	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// parseVersion reads a whole version. what names it in the error.
func parseVersion(what, text string) (*semver.Version, error) {
	v, err := version.ParseWhole(text)
	if err != nil {
		return nil, fmt.Errorf("%s, %s, is not a whole version such as v1.34.3", what, words.Quote(text))
	}
	return v, nil
}

func show(v *semver.Version) string { return "v" + v.String() }

func minor(n uint) string { return fmt.Sprintf("1.%d", n) }

// byVersion maps a version, as it is reported, to the names of the nodes that have it.
type byVersion map[string][]string

func (b byVersion) add(version, node string) {
	names := b[version]
	if node != "" { // a version from the options belongs to no node
		names = append(names, node)
	}
	b[version] = names
}

// kubelets selects nodes by their kubelet's version, which is nil if it cannot be read.
func (u *upgrade) kubelets(wanted func(*semver.Version) bool) byVersion {
	selected := maps.Clone(u.byKubelet)
	maps.DeleteFunc(selected, func(text string, _ []string) bool {
		v, _ := semver.ParseSemantic(text)
		return !wanted(v)
	})
	return selected
}

func (b byVersion) nodes() []string {
	names := append([]string{}, slices.Concat(slices.Collect(maps.Values(b))...)...)
	slices.Sort(names)
	return names
}

// String gives, for example, "'v1.30.9' on a, b; 'v1.29.1' on c".
func (b byVersion) String() string {
	var groups []string
	for _, text := range slices.Sorted(maps.Keys(b)) {
		group := words.Quote(text)
		if len(b[text]) > 0 {
			group += " on " + words.Some(slices.Sorted(slices.Values(b[text])), mostNamed, ", ")
		}
		groups = append(groups, group)
	}
	return words.Some(groups, mostNamed, "; ")
}

// mostNamed is how many nodes or other objects one message names.
const mostNamed = 10
