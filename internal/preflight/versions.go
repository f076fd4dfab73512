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

func (v Version) before(release catalog.Release, patch int) bool {
	return v.Release < release || v.Release == release && v.Patch < patch
}

// hasLateFixes tells the patches that dropped the cgroup options of the kernel and raised etcd's minimum.
func (v Version) hasLateFixes() bool {
	switch v.Release {
	case 32:
		return v.Patch >= 10
	case 33:
		return v.Patch >= 6
	default:
		return !v.before(34, 2)
	}
}

func (v Version) oldestExternalEtcd() string {
	switch {
	case v.Release <= 30:
		return "3.4.13-4"
	case v.hasLateFixes() || v.Release == 31 && v.Patch >= 14:
		return "3.5.24-0"
	default:
		return "3.5.11-0"
	}
}

// program is one that kubeadm wants on PATH, with the status that its absence gives.
type program struct {
	name   string
	absent Status
}

// programs lists what kubeadm looks for. wanted is zero on a join, where kubeadm does not know the cluster's version yet.
func (v Version) programs(wanted catalog.Release) []program {
	var all []program
	add := func(applies bool, absent Status, names ...string) {
		for _, name := range names {
			if applies {
				all = append(all, program{name, absent})
			}
		}
	}
	add(v.Release <= 30, Fail, "crictl")
	add(v.Release == 31, Warn, "crictl")
	add(v.Release <= 31 || wanted != 0 && wanted <= 31, Fail, "conntrack")
	add(true, Fail, "mount")
	add(v.Release <= 32, Fail, "ip", "iptables", "nsenter")
	add(v.Release <= 32, Warn, "ethtool", "tc", "touch")
	add(v.before(30, 6) || v.Release == 31 && v.Patch < 2, Warn, "ebtables", "socat")
	add(v.Release >= 33, Fail, "cp", "losetup")
	add(v.Release >= 38, Warn, "getent")
	return all
}
