package harness

import (
	"os"
	"slices"
	"strings"
)

// Versions returns one version of each release that this run can start, oldest first.
// KUBEADM_LINT_TEST_RELEASES narrows them to a list such as "1.33,1.36".
func Versions() []string {
	all := slices.Concat(Packaged, Built)
	switch chosen := chosenReleases(); {
	case chosen != nil:
		return slices.DeleteFunc(all, func(version string) bool { return !slices.Contains(chosen, Release(version).String()) })
	case Full():
		return all
	}
	return Packaged
}

// SweptVersions is Versions for a test that is slow even as a sample: a quick run takes only the oldest and the newest.
func SweptVersions() []string {
	all := Versions()
	if Full() || chosenReleases() != nil {
		return all
	}
	return []string{all[0], all[len(all)-1]}
}

func chosenReleases() []string {
	if list := os.Getenv("KUBEADM_LINT_TEST_RELEASES"); list != "" {
		return strings.Split(list, ",")
	}
	return nil
}
