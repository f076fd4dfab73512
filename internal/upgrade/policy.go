package upgrade

import (
	"fmt"
	"strings"

	semver "k8s.io/apimachinery/pkg/util/version"

	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/phases/upgrade/policy.go

// kubeletSkew is how many minors a kubelet may be behind the control plane.
const kubeletSkew = 3

// policy applies kubeadm's version policy, and the two gates before it.
// kubeadm stops at a gate and hides skippable errors behind mandatory ones; this gives them all.
func (u *upgrade) policy() []Problem {
	problems := u.gates()
	if u.running == nil {
		problems = append(problems, u.problem(badClusterVersion, "the API server's version %s cannot be read", words.Quote(u.facts.Version)).
			remedy("run an API server that was built with a version"))
	} else {
		problems = append(problems, u.jump()...)
	}
	problems = append(problems, u.kubeadmMismatch()...)
	if !u.allowsTarget(u.options.AllowExperimental, u.options.AllowReleaseCandidates) {
		flag := "experimental"
		if u.allowsTarget(false, true) {
			flag = "release candidate"
		}
		problems = append(problems, u.problem(preRelease, "the target %s is a pre-release", show(u.target)).remedy("allow %s upgrades, or choose a release", flag))
	}
	return append(problems, u.kubeletSkew()...)
}

func (u *upgrade) allowsTarget(experimental, candidates bool) bool {
	suffix := u.target.PreRelease()
	return suffix == "" || experimental || candidates && strings.HasPrefix(suffix, "rc")
}

func (u *upgrade) gates() []Problem {
	minimum := semver.MustParseSemantic(fmt.Sprintf("%d.%d.0", u.kubeadm.Major(), max(u.kubeadm.Minor(), 1)-1))
	var problems []Problem
	stored, err := u.storedVersion()
	// A kubeadm that is itself a pre-release tolerates one more minor.
	tolerated := stored != nil && u.kubeadm.PreRelease() != "" && stored.WithMinor(stored.Minor()+1).AtLeast(minimum)
	switch {
	case err != nil:
		problems = append(problems, u.problem(badClusterVersion, "%v", err).remedy("set it to the version that the cluster runs"))
	case stored != nil && stored.LessThan(minimum) && !tolerated:
		problems = append(problems, u.problem(belowMinimum, "the cluster is configured for %s, and kubeadm %s takes none below %s", show(stored), show(u.kubeadm), show(minimum)).
			remedy("upgrade to %s first, with that release's kubeadm", minor(stored.Minor()+1)))
	}
	if u.target.LessThan(minimum) {
		problems = append(problems, u.problem(belowMinimum, "the target %s is below %s, the oldest that kubeadm %s deploys", show(u.target), show(minimum), show(u.kubeadm)).
			remedy("install kubeadm %s", show(u.target)))
	}
	return problems
}

// storedVersion returns the kubernetesVersion of kubeadm-config. The running version stands in for a label, which kubeadm looks up.
func (u *upgrade) storedVersion() (*semver.Version, error) {
	text := u.facts.StoredVersion
	if name := version.WithoutBucket(text); name == "" || strings.HasPrefix(name, "stable") || strings.HasPrefix(name, "latest") {
		return u.running, nil
	}
	return parseVersion("the kubernetesVersion in "+kubeapi.ClusterConfiguration.String(), text)
}

func (u *upgrade) jump() []Problem {
	from, to := u.running.Minor(), u.target.Minor()
	switch {
	case to > from+1:
		return []Problem{u.problem(jumpUp, "the target %s is %d minors above the cluster's %s", show(u.target), to-from, show(u.running)).
			remedy("upgrade one minor at a time, to %s first", minor(from+1))}
	case to+1 < from:
		return []Problem{u.problem(jumpDown, "the target %s is %d minors below the cluster's %s", show(u.target), from-to, show(u.running)).
			remedy("go back one minor at most")}
	}
	return nil
}

func (u *upgrade) kubeadmMismatch() []Problem {
	var problems []Problem
	add := func(r Rule, relation string) {
		problems = append(problems, u.problem(r, "kubeadm %s is %s the target %s", show(u.kubeadm), relation, show(u.target)).remedy("install kubeadm %s", show(u.target)))
	}
	switch {
	case !u.kubeadm.LessThan(u.target):
	case u.kubeadm.Minor() < u.target.Minor():
		add(kubeadmMinorOlder, "of an older minor than")
	default:
		add(kubeadmPatchOlder, "older than")
	}
	if u.kubeadm.Major() > u.target.Major() || u.kubeadm.Minor() > u.target.Minor() {
		add(kubeadmMinorNewer, "of a newer minor than")
	}
	return problems
}

func (u *upgrade) kubeletSkew() []Problem {
	if u.facts.NodesRefused != nil {
		return []Problem{u.problem(unknownKubelets, "%v", u.facts.NodesRefused).remedy("use a kubeconfig that may list nodes")}
	}
	var problems []Problem
	if unread := u.kubelets(func(v *semver.Version) bool { return v == nil }); len(unread) > 0 {
		problems = append(problems, u.problem(badKubeletVersion, "these kubelets report a version that cannot be read").on(unread).
			remedy("start the kubelet on those nodes, or delete their Node objects"))
	}
	if old := u.kubelets(tooOldFor(u.target.Minor())); len(old) > 0 {
		problems = append(problems, u.problem(oldKubelet, "kubelets would be more than %d minors behind %s", kubeletSkew, show(u.target)).on(old).
			remedy("upgrade them to %s or later first", minor(u.target.Minor()-kubeletSkew)))
	}
	return problems
}

func tooOldFor(controlPlane uint) func(*semver.Version) bool {
	return func(kubelet *semver.Version) bool {
		return kubelet != nil && kubelet.Minor()+kubeletSkew < controlPlane
	}
}
