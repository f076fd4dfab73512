package version

import (
	"cmp"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
)

// Sources is everything that can tell which versions apply. Any of them may be zero.
type Sources struct {
	// Kubernetes and Kubeadm are the user's options.
	Kubernetes, Kubeadm Version
	// Written is the version that the file asks for, or an upgrade's target.
	Written Version
	// Installed is the kubeadm on this machine.
	Installed Version
	// InstalledRuns tells that the installed kubeadm is the one that will run, and not, say, a laptop's.
	InstalledRuns bool
}

// Choice is the version of kubeadm and that of the components. Both are zero if no source tells.
type Choice struct {
	Kubeadm, Kubernetes Version
	// Guessed tells that only a kubeadm which happens to be installed speaks for one of the two releases.
	Guessed bool
}

// Choose settles both versions. The options count first. An installed kubeadm counts where it can deploy the written version.
func (s Sources) Choose() Choice {
	installed := s.Installed
	if !s.InstalledRuns && s.Written.Release != 0 && !Deploys(installed.Release, s.Written.Release) {
		installed = Version{}
	}
	given := cmp.Or(s.Kubeadm, s.Kubernetes)
	// The file's patch says nothing of kubeadm's.
	kubeadm := cmp.Or(given, installed, Of(s.Written.Release))
	return Choice{
		Kubeadm:    kubeadm,
		Kubernetes: cmp.Or(s.Kubernetes, s.Written, kubeadm),
		Guessed:    given.Release == 0 && !s.InstalledRuns && kubeadm.Release != s.Written.Release,
	}
}

// Deploys reports whether a kubeadm deploys a release: it takes its own and the one before.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/constants/constants.go
func Deploys(kubeadm, release catalog.Release) bool {
	return kubeadm == release || kubeadm == release+1
}

// Target is the pair of releases that a file is judged for. Both are in the catalog.
type Target struct {
	// Kubeadm decides API versions, kubeadm's own gates and phases. Release decides what the components take.
	Kubeadm, Release catalog.Release
	// WantedKubeadm and WantedRelease differ from those when the catalog does not reach that far.
	WantedKubeadm, WantedRelease catalog.Release
	// KubeadmPatch is LatestPatch where it is not known.
	KubeadmPatch int
	// Guessed tells that the file may well be for other releases, so that nothing may be deleted for the sake of these.
	Guessed bool
}

// Target returns the known releases that stand for the chosen ones.
func (c Choice) Target() Target {
	kubeadm, components := c.Kubeadm.Release, c.Kubernetes.Release
	t := Target{catalog.Nearest(kubeadm), catalog.Nearest(components), kubeadm, components, c.Kubeadm.Patch, c.Guessed}
	if t.Kubeadm != kubeadm {
		t.KubeadmPatch = LatestPatch
	}
	t.Guessed = t.Guessed || t.IsOlder()
	return t
}

// NewTarget returns the target for the newest patches of two releases.
func NewTarget(kubeadm, components catalog.Release) Target {
	return Choice{Kubeadm: Of(kubeadm), Kubernetes: Of(components)}.Target()
}

// KubeadmHas reports whether kubeadm has a change that came in the middle of a release.
func (t Target) KubeadmHas(change *catalog.Change) bool {
	return change.InPatch(t.Kubeadm, t.KubeadmPatch)
}

// IsNewer reports whether a wanted release is newer than the catalog.
func (t Target) IsNewer() bool { return t.WantedKubeadm > t.Kubeadm || t.WantedRelease > t.Release }

// IsOlder reports whether the components' release is older than the catalog.
func (t Target) IsOlder() bool { return t.WantedRelease < t.Release }
