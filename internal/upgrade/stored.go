package upgrade

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/cluster"
	"github.com/kubeadm-lint/kubeadm-lint/internal/config"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/host"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
)

// deployer returns the minor of the kubeadm that would do the upgrade: the installed one if it can, or else the target's.
func (u *upgrade) deployer() uint {
	if u.kubeadm.Minor() == u.target.Minor()+1 {
		return u.kubeadm.Minor()
	}
	return u.target.Minor()
}

// linterFor returns a linter for a minor. Past the range that a linter takes, the nearest stands in, so that the policy still gives its verdict.
func (u *upgrade) linterFor(release, kubeadm uint) (*lint.Linter, error) {
	inRange := func(n uint) string { return minor(min(max(n, uint(catalog.Known().First()-1)), math.MaxUint16)) }
	options := u.options.Lint
	options.KubernetesVersion, options.KubeadmVersion = inRange(release), inRange(kubeadm)
	return host.NewLinter(options)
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
			findings = append(findings, linter.Beside(config.Parse(slot.String(), []byte(text), ""), u.besides(slot)...).Findings...)
		}
	}
	// Each upgrade stores the new version, in the current API version. So only the first meets the one that is there now.
	firstUpgrade := u.running == nil || release <= u.running.Minor()+1
	return slices.DeleteFunc(findings, func(f finding.Finding) bool {
		rewritten := f.Rule == "kubernetes-version" || f.Rule == "deprecated-api-version" || f.Rule == "api-version" && !firstUpgrade
		return f.Kind == config.ClusterKind && rewritten || f.Kind != config.ClusterKind && f.Rule == "unknown-release"
	}), nil
}

// besides returns the documents that kubeadm reads together with one.
func (u *upgrade) besides(own cluster.Slot) []string {
	var others []string
	for slot, text := range u.facts.Stored {
		if slot != own {
			others = append(others, text)
		}
	}
	slices.Sort(others)
	// Patches may add a mount or a flag that the stored documents lack.
	if directory := u.apply.At("patches.directory").Str(); directory != "" {
		others = append(others, fmt.Sprintf("apiVersion: %s\nkind: %s\npatches: {directory: %s}\n", config.V1beta4, config.InitKind, strconv.Quote(directory)))
	}
	return others
}
