// Package upgrade judges an upgrade before it starts: by kubeadm's version policy and cluster checks,
// and by what the target release makes of the configuration that the cluster stores.
package upgrade

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/version"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Options is what the user decides.
type Options struct {
	// Target defaults to apply.kubernetesVersion in Config.
	Target                                           string
	Force, AllowExperimental, AllowReleaseCandidates bool
	// Config is the path of a file with an UpgradeConfiguration.
	Config string
	Ignore preflight.IgnoreList
	// Lint has kubeadm's version, which defaults to the installed one's. Its KubernetesVersion is not used.
	Lint lint.Options

	Cluster kubeapi.Options
	// With ClusterVersion set, it and KubeletVersions stand in for a cluster.
	ClusterVersion  string
	KubeletVersions []string
}

// upgrade is one upgrade with all that is known of it. Its methods only judge.
type upgrade struct {
	options Options
	// running is nil if the API server's version cannot be read.
	target, kubeadm, running *version.Version
	// file is nil without Config, and apply is then absent.
	file  *input.File
	apply *yamldoc.Node

	facts     facts
	byKubelet byVersion
}

// Check judges an upgrade. It writes nothing.
func Check(options Options) (Result, error) {
	u, err := newUpgrade(options)
	if err != nil {
		return Result{}, err
	}
	var found facts
	switch {
	case options.ClusterVersion != "":
		found, err = givenFacts(options)
	case len(options.KubeletVersions) > 0:
		err = errors.New("kubelet versions stand in for a cluster only together with the cluster's version")
	default:
		found, err = gather(options.Cluster)
	}
	if err != nil {
		return Result{}, err
	}
	return u.judge(found)
}

func newUpgrade(options Options) (u *upgrade, err error) {
	u = &upgrade{options: options, apply: new(yamldoc.Node)}
	if options.Config != "" {
		if err := u.readConfig(); err != nil {
			return nil, err
		}
	}
	target := cmp.Or(options.Target, u.apply.Get("kubernetesVersion").Text)
	if target == "" {
		return nil, errors.New("give a target, or an UpgradeConfiguration with apply.kubernetesVersion")
	}
	if u.target, err = parseVersion("the target", target); err != nil {
		return nil, err
	}
	kubeadm := probe.KubeadmVersionOr(options.Lint.KubeadmVersion)
	if kubeadm == "" {
		if kubeadm, err = probe.FindKubeadm().Version(); err != nil {
			return nil, fmt.Errorf("cannot ask kubeadm for its version: %w; install it, or give its version", err)
		}
	}
	u.kubeadm, err = parseVersion("kubeadm's version", kubeadm)
	return u, err
}

func (u *upgrade) readConfig() error {
	content, err := lint.ReadFile(u.options.Config)
	if err != nil {
		return err
	}
	u.file = input.Parse(u.options.Config, content, "")
	part, err := u.file.Document(input.UpgradeKind)
	if err != nil {
		return err
	}
	u.apply = part.Root.Get("apply")
	u.options.Ignore = u.options.Ignore.WithConfig(u.apply.Get("ignorePreflightErrors").Strings())
	return nil
}

func (u *upgrade) judge(found facts) (Result, error) {
	u.facts, u.byKubelet = found, byVersion{}
	u.running, _ = parseVersion("", found.Version) // the policy reports it
	for _, node := range found.Nodes {
		u.byKubelet.add(node.KubeletVersion, node.Name)
	}

	policy := u.policy()
	result := Result{
		Verdict:  verdict(policy, u.options.Force),
		Versions: Versions{Cluster: finding.Printable(found.Version), Target: show(u.target), Kubeadm: show(u.kubeadm)},
		Problems: append([]Problem{}, slices.Concat(policy, u.fileWarnings(policy), u.clusterWarnings(), u.laterWarnings())...),
		Outcome:  u.options.Ignore.Apply(u.checks()),
	}
	var err error
	if result.Steps, err = u.steps(); err != nil {
		return Result{}, err
	}
	if result.Findings, err = u.lintStored(u.target.Minor(), u.deployer()); err != nil || u.file == nil {
		return result, err
	}
	linter, err := u.linterFor(u.target.Minor(), u.deployer())
	if err != nil {
		return Result{}, err
	}
	result.Findings = append(result.Findings, linter.Parsed(u.file).Findings...)
	return result, nil
}
