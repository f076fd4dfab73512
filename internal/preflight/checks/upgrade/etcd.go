package upgrade

import (
	"cmp"
	"fmt"
	"strings"

	semver "k8s.io/apimachinery/pkg/util/version"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

var etcdUpgrade = &check.Check{
	Name: "EtcdUpgrade", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "There is room in " + backupDir + " for the backup that kubeadm makes of etcd's data, and the image tags of the running and the new etcd are versions. " +
		"The check warns if the running etcd is the newer one, since kubeadm then leaves it as it is.",
	Remedy: "remove the cause, or upgrade etcd yourself and set etcdUpgrade: false in the UpgradeConfiguration",
	When:   check.When{Text: "upgrades of a control plane with a local etcd", Holds: func(p *preflight.Plan) bool { return p.IsUpgrade() && p.HasLocalEtcd() }},
	Needs:  []check.Need{facts.Text, facts.Disk, dataSize},
	Judge:  judgeEtcdUpgrade,
}

const backupDir = "/etc/kubernetes/tmp"

var dataSize = &check.Keyed[uint64]{Name: "data-size", Read: probe.MeasureFiles}

// judgeEtcdUpgrade follows performEtcdStaticPodUpgrade:
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/phases/upgrade/staticpods.go
func judgeEtcdUpgrade(h *check.Host) {
	if h.View.Cluster == nil || !isOn(h, "etcdUpgrade") || skips(h, "control-plane") {
		h.Skip("the upgrade leaves etcd alone, or the cluster's configuration could not be read")
		return
	}
	dir := h.View.EtcdDataDir().Str()
	size, err := dataSize.Get(h, dir)
	switch disk, unmeasured := facts.Disk.Get(h, backupDir); {
	case probe.IsMissing(err):
		h.Fail("kubeadm begins by copying etcd's data from %s, which does not exist", dir).Remedy("set etcd.local.dataDir in the ConfigMap kubeadm-config to where the data is")
	case h.Unknown(preflight.Warn, cmp.Or(err, unmeasured)):
	case size > disk.Free:
		h.Fail("kubeadm begins by copying %s of etcd's data to %s, which has %s free", words.Size(size), backupDir, words.Size(disk.Free)).
			Remedy("free some space there; any kubeadm-backup-* directories in it are left from earlier upgrades")
	}
	switch running, next, err := etcdVersions(h); {
	case err != nil:
		h.Fail("%v", err)
	case next.LessThan(running):
		h.Warn("etcd %s is newer than the %s that kubeadm would deploy, so kubeadm leaves its manifest and certificates as they are", running, next).
			Remedy("nothing needs doing, unless etcd.local.imageTag in the ConfigMap kubeadm-config is out of date")
	default:
		h.Pass("etcd goes from %s to %s, after a copy of its %s", running, next, words.Size(size))
	}
}

// etcdVersions reads the tags of the running etcd and of the one that kubeadm would deploy. It needs Text.
func etcdVersions(h *check.Host) (running, next *semver.Version, err error) {
	path := preflight.Manifest(string(catalog.Etcd))
	containers := tree(h, path).At("spec.containers").Items()
	if len(containers) == 0 {
		return nil, nil, fmt.Errorf("the cluster is configured with a local etcd, and %s is missing or holds no pod", path)
	}
	parse := func(tag string) (*semver.Version, error) {
		return version.ParseWhole(strings.Replace(tag, "_", "+", 1))
	}
	image := containers[0].Get("image").Str()
	if running, err = parse(model.ImageTag(image)); err != nil {
		return nil, nil, fmt.Errorf("kubeadm takes etcd's version from the tag of %s in %s, which is no version", words.Quote(image), path)
	}
	if next, err = parse(h.View.EtcdTag()); err != nil {
		return nil, nil, fmt.Errorf("kubeadm reads etcd.local.imageTag as a version, and %s is no version", words.Quote(h.View.EtcdTag()))
	}
	return running, next, nil
}

// upgradesEtcd reports whether kubeadm writes etcd's manifest anew. It needs Text.
func upgradesEtcd(h *check.Host) bool {
	if !h.HasLocalEtcd() || !isOn(h, "etcdUpgrade") {
		return false
	}
	running, next, err := etcdVersions(h)
	return err != nil || !next.LessThan(running)
}
