package files

import (
	"path"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

var writable = &check.Check{
	Name: "WritableDirectories", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "kubeadm and etcd can write to their directories, and the kubelet can create each hostPath of the static pods that does not exist yet. kube-proxy can mount /run/xtables.lock and /lib/modules.",
	Remedy:  "mount the file system read-write and free some space on it, or choose another directory",
	When:    check.InitOrJoin,
	Needs:   []check.Need{facts.Path, facts.Obstruction},
	Judge:   judgeWritable,
}

func judgeWritable(h *check.Host) {
	if h.OnlyForNewNodes() || h.LeftToInstaller() {
		return
	}
	expect := func(dir, who string) *check.Result {
		if why := facts.Obstruction.Value(h, dir); why != "" {
			return h.Fail("%s %s, and %s", who, dir, why)
		}
		return new(check.Result)
	}
	expect("/etc/kubernetes", "kubeadm writes to")
	expect(path.Dir(model.KubeletConfigPath), "kubeadm writes to")
	if h.ControlPlane {
		expect(model.ManifestDir, "kubeadm writes to")
	}
	if h.ControlPlane && h.View.Cluster != nil && !facts.Exists(h, h.CertificatesDir()+"/apiserver.crt") {
		expect(h.CertificatesDir(), "kubeadm writes to")
	}
	if facts.Path.Value(h, model.KubeletConfigPath).Mode.IsDir() {
		h.Fail("kubeadm writes the file %s, and that is a directory", model.KubeletConfigPath).Remedy("run rmdir %s", model.KubeletConfigPath)
	}
	if !h.View.LeavesOut("proxy", "kube-proxy") {
		proxyVolumes(h)
	}
	for _, line := range commandLines(h) {
		for _, mount := range h.View.MountsOf(line).All {
			kind, who := mount.PathType(), "the volume '"+mount.Name+"' of "+string(line.Component)+" needs"
			found, err := facts.Path.Get(h, mount.HostPath)
			switch {
			case mount.HostPath == "" || mount.IfPresent:
			case mount.Name == "etcd-data":
				expect(mount.HostPath, "etcd writes to")
			case kind == "DirectoryOrCreate" && err == nil && !found.Mode.IsDir():
				h.Fail("%s a directory at %s, which is a file", who, mount.HostPath).Remedy("correct the volume's pathType in extraVolumes")
			case !probe.IsMissing(err) || isWrittenByKubeadm(h, mount.HostPath):
			case mount.Name == "flexvolume-dir":
				expect(mount.HostPath, who).Remedy("set the controller manager's flex-volume-plugin-dir and the kubelet's volumePluginDir to a directory that can be written")
			case kind == "FileOrCreate" && !facts.Exists(h, path.Dir(mount.HostPath)) && !isWrittenByKubeadm(h, path.Dir(mount.HostPath)):
				h.Fail("%s %s, and the kubelet creates such a file but not its directory", who, mount.HostPath).
					Remedy("create the directory %s", path.Dir(mount.HostPath))
			case kind == "" || strings.HasSuffix(kind, "OrCreate"):
				expect(mount.HostPath, who)
			}
		}
	}
	h.Pass("kubeadm and the static pods can write to their directories")
}

// proxyVolumes follows kube-proxy's DaemonSet.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/phases/addons/proxy/manifests.go
func proxyVolumes(h *check.Host) {
	const lock, modules = "/run/xtables.lock", "/lib/modules"
	// Docker makes a directory for a container that mounts the lock before any iptables has created it.
	if facts.Path.Value(h, lock).Mode.IsDir() {
		h.FailIf(facts.RunsProxy(h.Plan), "kube-proxy's pod mounts the file %s, and cannot start since that is a directory", lock).Remedy("run rmdir %s", lock)
	}
	if why := facts.Obstruction.Value(h, modules); why != "" && !facts.Exists(h, modules) {
		h.FailIf(facts.RunsProxy(h.Plan), "kube-proxy's pod mounts %s, which does not exist, and %s", modules, why).Remedy("create the directory, which may be empty")
	}
}
