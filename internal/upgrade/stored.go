package upgrade

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
)

// deployer returns the minor of the kubeadm that would do the upgrade: the installed one if it can, or else the target's.
func (u *upgrade) deployer() uint {
	sources := version.Sources{Written: version.Of(catalog.Release(u.target.Minor())), Installed: version.Of(catalog.Release(u.kubeadm.Minor()))}
	return uint(sources.Choose().Kubeadm.Release)
}

// linterFor returns a linter for a minor. Past the range that a linter takes, the nearest stands in, so that the policy still gives its verdict.
func (u *upgrade) linterFor(release, kubeadm uint) (*lint.Linter, error) {
	inRange := func(n uint) string { return minor(min(max(n, uint(catalog.Known().First()-1)), math.MaxUint16)) }
	options := u.options.Lint
	options.KubernetesVersion, options.KubeadmVersion = inRange(release), inRange(kubeadm)
	return probe.NewLinter(options)
}

// lintStored lints the stored documents for a minor, each with the others beside it, as kubeadm holds them.
func (u *upgrade) lintStored(release, kubeadm uint) ([]finding.Finding, error) {
	linter, err := u.linterFor(release, kubeadm)
	if err != nil {
		return nil, err
	}
	findings := []finding.Finding{}
	for _, slot := range storedSlots() {
		if text, ok := u.facts.Stored[slot]; ok {
			findings = append(findings, linter.Beside(input.Parse(slot.String(), []byte(text), ""), u.besides(slot)...).Findings...)
		}
	}
	return slices.DeleteFunc(lint.AsStored(findings), func(f finding.Finding) bool { return u.isIrrelevant(f, release) }), nil
}

// isIrrelevant reports whether a finding in a stored document is one that the upgrade itself mends, or that is told elsewhere.
func (u *upgrade) isIrrelevant(f finding.Finding, release uint) bool {
	ofCluster := f.File == kubeapi.ClusterConfiguration.String()
	switch f.Rule {
	case "api-version":
		return ofCluster && u.running != nil && release > u.running.Minor()+1 // only the first of several upgrades meets the present one
	case "unknown-release":
		return !ofCluster
	case "shared-resolv-conf":
		return u.facts.Leaks
	}
	return false
}

// besides returns the documents that kubeadm reads together with one.
func (u *upgrade) besides(own kubeapi.Slot) []string {
	var others []string
	for slot, text := range u.facts.Stored {
		if slot != own {
			others = append(others, text)
		}
	}
	slices.Sort(others)
	// Patches may add a mount or a flag that the stored documents lack.
	if directory := u.apply.At("patches.directory").Str(); directory != "" {
		others = append(others, fmt.Sprintf("apiVersion: %s\nkind: %s\npatches: {directory: %s}\n", input.V1beta4, input.InitKind, strconv.Quote(directory)))
	}
	return others
}
