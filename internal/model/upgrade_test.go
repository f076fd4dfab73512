package model

import (
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
)

func TestWhatAnUpgradeDoesToTheKubeletsFiles(t *testing.T) {
	for release := range catalog.Known().All() {
		view := View{Target: version.NewTarget(release, release)}
		if view.UsesInstanceFile() != (release >= 34) || UpgradeCleansFlagsFile(release) != (release == 35) {
			t.Errorf("%s uses the instance file: %v; cleans the flags: %v", release, view.UsesInstanceFile(), UpgradeCleansFlagsFile(release))
		}
	}
}
