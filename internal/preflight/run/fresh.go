package run

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
)

// withFreshFiles has the run see the files that kubespray will write in place of those on the host,
// and turns the check of a member that runs another version into that of its upgrade.
func withFreshFiles(survey *check.Survey, options preflight.Options) preflight.Options {
	h := survey.Host("the fresh files", &preflight.Plan{Inputs: preflight.Inputs{Options: options}},
		facts.Text, facts.Path, facts.Files, facts.Membership, facts.KubeletVersion)
	patches := map[string][]string{}
	for _, name := range slices.Sorted(maps.Keys(options.Fresh)) {
		facts.Text.Assume(h, name, options.Fresh[name])
		facts.Path.Assume(h, name, probe.Path{Mode: 0o600})
		dir := path.Dir(name)
		if !facts.Exists(h, dir) {
			facts.Path.Assume(h, dir, probe.Path{Mode: fs.ModeDir | 0o700})
		}
		if strings.Contains(path.Base(name), "+") {
			patches[dir] = append(patches[dir], name)
			facts.Files.Assume(h, dir, patches[dir])
		}
	}
	if options.Operation == preflight.Auto && options.Role != preflight.EtcdOnly && facts.FindMembership(h).IsMember() && runsAnotherVersion(h) {
		options.Operation = preflight.UpgradeNode
		if options.Role == preflight.FirstControlPlane {
			options.Operation = preflight.UpgradeApply
		}
	}
	return options
}

// runsAnotherVersion also looks at the API server: kubespray replaces the kubelet first, and may have stopped after that.
func runsAnotherVersion(h *check.Host) bool {
	var running []string
	if kubelet, err := facts.InstalledKubelet(h); err == nil {
		running = append(running, kubelet.String())
	}
	manifest := preflight.Manifest(string(catalog.APIServer))
	for _, pod := range input.Parse(manifest, []byte(facts.Text.Value(h, manifest)), "").Roots() {
		for _, container := range pod.At("spec.containers").Items() {
			if _, tag, found := strings.Cut(container.Get("image").Str(), string(catalog.APIServer)+":"); found {
				running = append(running, tag)
			}
		}
	}
	wanted := version.Parse(h.Lint.KubernetesVersion)
	return slices.ContainsFunc(running, func(text string) bool {
		found := version.Parse(text)
		return found.IsExact() && (found.Release != wanted.Release || wanted.IsExact() && found.Patch != wanted.Patch)
	})
}
