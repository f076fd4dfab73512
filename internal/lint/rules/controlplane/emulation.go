package controlplane

import (
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/staging/src/k8s.io/component-base/compatibility/registry.go

// versions checks the older releases that a component is to behave like.
func (c command) versions() {
	// Emulation reaches three releases back.
	own := c.WantedRelease
	oldest := max(catalog.VersionEmulation.Since, own-3)
	emulated, ok := c.olderVersion("emulated-version", oldest, own)
	if !ok {
		return
	}
	c.olderVersion("min-compatibility-version", oldest, emulated)
	for _, flag := range []string{"emulation-forward-compatible", "runtime-config-emulation-forward-compatible"} {
		if c.Given(flag) != nil && c.IsOn(flag) && emulated == own {
			c.Report(missingFlag, c.Value(flag), "'%s' needs an 'emulated-version' before %s", flag, own).Remedy("remove it").Unless(c.Patched())
		}
	}
}

// olderVersion returns the release that a flag names, or else the newest that it may.
func (c command) olderVersion(flag string, oldest, newest catalog.Release) (catalog.Release, bool) {
	versions, complete := c.members(flag)
	for i, m := range versions {
		version := strings.TrimSpace(m.text)
		if component, rest, ok := strings.Cut(version, "="); ok && strings.TrimSpace(component) == "kube" {
			version = strings.TrimSpace(rest)
		}
		digits, isVersion := strings.CutPrefix(strings.TrimPrefix(version, "v"), "1.")
		minor, err := strconv.Atoi(strings.TrimSuffix(digits, ".0"))
		if release := catalog.Release(minor); i > 0 || !isVersion || err != nil || release < oldest || release > newest {
			c.Report(flagValue, m.in, "'%s' cannot be %s in Kubernetes %s", flag, words.Show(m.in), c.WantedRelease).Remedy("give one version from %s to %s, with no patch number", oldest, newest)
			return 0, false
		}
		newest = catalog.Release(minor)
	}
	return newest, complete
}
