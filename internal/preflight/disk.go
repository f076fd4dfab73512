package preflight

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
)

const (
	// etcdQuota is how large etcd lets its database grow by default.
	etcdQuota = 2 << 30
	// leastRoom is for a small file system, which a threshold in percent passes however little it holds.
	leastRoom = 1 << 30
)

func (j *judge) diskSpace() {
	const name = "DiskSpace"
	if j.RunsKubelet() {
		root := j.kubelet.rootDir()
		if disk := j.Disks[root]; !j.unknown(name, Warn, disk.Err) {
			// A node that has run can win space back, and a bare host may get another disk.
			j.evictionRoom(root, disk.Value, "nodefs.available", "10%", j.isNew() && !j.isBare())
		}
		if runtime := j.Runtime.Value; runtime.Disk.Size > 0 {
			j.evictionRoom(runtime.Root, runtime.Disk, "imagefs.available", "15%", false)
		}
	}
	switch dir := j.etcdDataDir(); {
	case !j.runsEtcd() || j.unknown(name, Warn, j.Disks[dir].Err):
	case j.Disks[dir].Value.Free < etcdQuota:
		j.warn(name, "%s has %s free, and etcd's database may grow to %s", dir, size(j.Disks[dir].Value.Free), size(etcdQuota))
	default:
		j.pass(name, "%s has %s free", dir, size(j.Disks[dir].Value.Free))
	}
}

func (j *judge) evictionRoom(dir string, disk Disk, signal, byDefault string, sure bool) {
	threshold, known := j.kubelet.evictionThreshold(signal, byDefault)
	switch {
	case disk.Free < bytesOf(threshold, disk.Size):
		j.add(Result("DiskSpace", failIf(sure && known), "%s has %s free of %s, and below %s the kubelet evicts pods (%s)",
			dir, size(disk.Free), size(disk.Size), threshold, signal))
	case disk.Free < leastRoom:
		j.warn("DiskSpace", "%s has %s free, and pods and their images soon need more than %s", dir, size(disk.Free), size(leastRoom))
	default:
		j.pass("DiskSpace", "%s has %s free", dir, size(disk.Free))
	}
}

// evictionThreshold returns "" for none. Setting any hard threshold drops the defaults of the others, unless they are merged.
func (k kubelet) evictionThreshold(signal, byDefault string) (threshold string, known bool) {
	if !k.sets("evictionHard", "eviction-hard") {
		return byDefault, k.known
	}
	threshold = k.settings.Document.Get("evictionHard").Get(signal).Str()
	if flag, ok := k.flags["eviction-hard"]; ok {
		_, rest, _ := strings.Cut(flag, signal+"<")
		threshold, _, _ = strings.Cut(rest, ",")
	}
	if merged, _ := k.isOn("mergeDefaultEvictionSettings", ""); merged {
		threshold = cmp.Or(threshold, byDefault)
	}
	return threshold, k.known
}

// bytesOf reads a quantity or a percentage. The kubelet takes 100% to mean no threshold.
func bytesOf(threshold string, whole uint64) uint64 {
	if digits, ok := strings.CutSuffix(threshold, "%"); ok {
		if percent, err := strconv.ParseFloat(digits, 64); err == nil && percent > 0 && percent < 100 {
			return uint64(float64(whole) * percent / 100)
		}
	} else if quantity, ok := expect.ParseQuantity(threshold); ok && quantity.Sign() > 0 {
		return uint64(quantity.Value())
	}
	return 0
}

func size(bytes uint64) string {
	if bytes < 1<<30 {
		return fmt.Sprintf("%d MiB", bytes>>20)
	}
	return fmt.Sprintf("%.1f GiB", float64(bytes)/(1<<30))
}
