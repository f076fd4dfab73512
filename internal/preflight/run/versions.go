package run

import (
	"cmp"
	"errors"
	"fmt"
	"os/exec"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// chooseVersions settles the two versions and makes the linter for them. What the user gives counts first.
func (r *reader) chooseVersions(file *input.File) (err error) {
	options := r.Lint
	options.KubernetesVersion, options.KubeadmVersion = probe.KubernetesVersionOr(options.KubernetesVersion), probe.KubeadmVersionOr(options.KubeadmVersion)
	if r.linter, err = probe.NewLinter(options); err != nil {
		return err
	}
	sources := version.Sources{
		Kubernetes: version.Parse(options.KubernetesVersion), Kubeadm: version.Parse(options.KubeadmVersion),
		Written: r.writtenVersion(file), InstalledRuns: true,
	}
	wanted := cmp.Or(sources.Kubernetes, sources.Written)
	needsNone := r.Operation == preflight.Reset && file == nil || r.Role == preflight.EtcdOnly
	release := version.Parse(facts.KubeadmVersion.Value(r.host)).Release
	r.Installed = version.Of(release)
	// Before an installation or an upgrade, the kubeadm that will run may not be there yet.
	willBeReplaced := wanted.Release != 0 && r.Stage == preflight.Bare || r.IsUpgrade() && wanted.Release > release
	if sources.Installed = cmp.Or(r.Installed, wanted); willBeReplaced {
		sources.Installed = wanted
	}
	choice := sources.Choose()
	r.Kubeadm, r.Kubernetes = choice.Kubeadm, choice.Kubernetes
	if r.PullImages {
		r.Kubernetes = r.exactly(r.Kubernetes)
	}

	if known := catalog.Known(); r.Kubeadm.Release != 0 && !known.Has(r.Kubeadm.Release) {
		r.notes = append(r.notes, fmt.Sprintf("kubeadm %s is checked as %s, since this build knows %s", r.Kubeadm.Release, catalog.Nearest(r.Kubeadm.Release), known))
	}

	switch {
	case r.Kubeadm.Release != 0:
		options.KubernetesVersion, options.KubeadmVersion = r.Kubernetes.Text, r.Kubeadm.Text
		if wanted.Release < catalog.Known().First()-1 {
			options.KubernetesVersion = "" // it is the file's, and the linter points at its line
		}
		r.Kubeadm = r.exactly(r.Kubeadm)
		r.linter, err = probe.NewLinter(options)
		return err
	case needsNone || r.Operation == preflight.Reset:
		return nil
	}
	return r.askForVersion()
}

func (r *reader) askForVersion() error {
	const request = "say which Kubernetes version to check for, with --kubernetes-version or kubernetes_version (kube_version in the role): no file names one"
	switch text, err := facts.KubeadmVersion.Get(r.host); {
	case errors.Is(err, exec.ErrNotFound):
		return errors.New(request + ", and no kubeadm is installed that could tell")
	case err != nil:
		return fmt.Errorf("%s, and kubeadm does not tell: %w", request, err)
	default:
		return fmt.Errorf("%s, and kubeadm prints no version but %s", request, words.Quote(text))
	}
}

// writtenVersion returns the version that the file asks for.
func (r *reader) writtenVersion(file *input.File) version.Version {
	if file == nil {
		return version.Version{}
	}
	for _, part := range file.Parts {
		if part.Kind == input.UpgradeKind && part.Root != nil && (r.IsUpgrade() || file.KubernetesVersion() == "") {
			if target := version.Parse(part.Root.At("apply.kubernetesVersion").Str()); target.Release != 0 {
				return target
			}
		}
	}
	return version.Parse(file.KubernetesVersion())
}

// exactly adds the patch to a release, from the installed kubeadm or the wanted version if either is of that release.
func (r *reader) exactly(open version.Version) version.Version {
	text := facts.KubeadmVersion.Value(r.host) // without kubeadm the patch stays open
	for _, candidate := range []version.Version{open, version.Parse(text), r.Kubernetes} {
		if candidate.Release == open.Release && candidate.IsExact() {
			return candidate
		}
	}
	return open
}
