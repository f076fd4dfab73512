package model

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// SystemCertificates is the directory of trusted authorities, which the images have too.
const SystemCertificates = "/etc/ssl/certs"

// Mount is a place in a static pod's container at which it sees the node's files.
type Mount struct {
	Name, Path, HostPath string
	ReadOnly             bool
	// IfPresent tells that kubeadm mounts it only on nodes that have the directory.
	IfPresent bool
	// Item is the extra volume, and nil for kubeadm's own.
	Item *yamldoc.Node
}

// PathType returns what the kubelet expects at the host's path, or makes there.
func (m Mount) PathType() string {
	switch {
	case m.Item != nil:
		return m.Item.Get("pathType").Str()
	case m.Name == "kubeconfig":
		return "FileOrCreate"
	}
	return "DirectoryOrCreate"
}

// Mounts is the volumes of a static pod.
type Mounts struct {
	All []Mount
	// Replaced holds each extra volume that kubeadm drops, with the later one of its name.
	Replaced [][2]Mount
	// Partial tells that the file has faults that leave some unknown.
	Partial bool
}

// MountsOf returns kubeadm's volumes for a command line's pod, and the extra ones, which replace any of the same name.
func (v *View) MountsOf(c *CommandLine) Mounts {
	if pod := v.Pods[c.Component]; pod != nil {
		return pod.Mounts
	}
	mounts := v.ownMounts(c)
	volumes := c.Section.Get("extraVolumes")
	if mounts.Partial = mounts.Partial || volumes.Broken; volumes.IsZero() {
		return mounts
	}
	byName := map[string]int{}
	for i, m := range mounts.All {
		byName[m.Name] = i
	}
	for _, item := range volumes.Items() {
		m := Mount{
			Name: item.Get("name").Text, Path: item.Get("mountPath").Str(), HostPath: item.Get("hostPath").Str(),
			ReadOnly: item.Get("readOnly").IsTrue(), Item: item,
		}
		switch i, taken := byName[m.Name]; {
		case m.Path == "":
			mounts.Partial = true
		case !taken || m.Name == "":
			byName[m.Name] = len(mounts.All)
			mounts.All = append(mounts.All, m)
		default:
			if mounts.All[i].Item != nil {
				mounts.Replaced = append(mounts.Replaced, [2]Mount{mounts.All[i], m})
			}
			mounts.All[i] = m
		}
	}
	return mounts
}

// Holder returns the mount that a path in the container lies on, and the path on the node if it has one. The working directory is the root.
func (m Mounts) Holder(file string) (holder Mount, onNode string, found bool) {
	file = rooted(file)
	shortest := len(file)
	for _, mount := range m.All {
		rest, ok := strings.CutPrefix(file, strings.TrimSuffix(rooted(mount.Path), "/"))
		if ok && mount.Path != "" && (rest == "" || rest[0] == '/') && len(rest) <= shortest {
			holder, onNode, found, shortest = mount, path.Join(mount.HostPath, rest), true, len(rest)
		}
	}
	if holder.HostPath == "" {
		onNode = ""
	}
	return holder, onNode, found
}

// rooted cleans a path as a container sees it from /. It copies only a path that is not clean already.
func rooted(file string) string {
	if path.IsAbs(file) {
		return path.Clean(file)
	}
	return path.Join("/", file)
}

func (v *View) ownMounts(c *CommandLine) Mounts {
	certificates := v.Cluster.Value("certificatesDir")
	mounts := Mounts{All: make([]Mount, 0, 12), Partial: certificates.Broken}
	add := func(name, dir string, readOnly bool) {
		mounts.All = append(mounts.All, Mount{Name: name, Path: dir, HostPath: dir, ReadOnly: readOnly})
	}
	switch c.Component {
	case catalog.Etcd:
		add("etcd-data", v.EtcdDataDir().Str(), false)
		add("etcd-certs", certificates.Str()+"/etcd", false)
		mounts.Partial = mounts.Partial || v.EtcdDataDir().Broken
		return mounts
	case catalog.Scheduler:
		add("kubeconfig", schedulerKubeconfig, true)
		return mounts
	case catalog.ControllerManager:
		add("kubeconfig", controllerManagerKubeconfig, true)
		if !catalog.NoFlexVolumeMount.In(v.Kubeadm) {
			dir := "/usr/libexec/kubernetes/kubelet-plugins/volume/exec"
			if arg, ok := c.Args.lastNamed("flex-volume-plugin-dir"); ok {
				dir = arg.Value
			}
			add("flexvolume-dir", dir, false)
		}
	default:
		for i, dir := range v.externalEtcdDirs(certificates.Str()) {
			add("etcd-certs-"+strconv.Itoa(i), dir, true)
		}
	}
	add("k8s-certs", certificates.Str(), true)
	add("ca-certs", SystemCertificates, true)
	for _, dir := range v.trustStores() {
		add(strings.ReplaceAll(dir[1:], "/", "-"), dir, true)
		mounts.All[len(mounts.All)-1].IfPresent = true
	}
	return mounts
}

func (v *View) trustStores() []string {
	stores := []string{"/etc/ca-certificates", "/usr/share/ca-certificates", "/usr/local/share/ca-certificates"}
	if !catalog.NarrowTrustMounts.In(v.Kubeadm) {
		return append(stores, "/etc/pki")
	}
	return append(stores, "/etc/pki/ca-trust", "/etc/pki/tls/certs")
}

// externalEtcdDirs returns the directories that kubeadm mounts for an external etcd's files.
// It compares paths as plain text, so it takes /etc/kubernetes/pki-etcd to lie in /etc/kubernetes/pki, and leaves it out.
func (v *View) externalEtcdDirs(certificates string) []string {
	external := v.Cluster.Get("etcd.external")
	if !external.IsSet() {
		return nil
	}
	mounted := append(v.trustStores(), SystemCertificates, certificates)
	var dirs []string
	for _, field := range []string{"caFile", "certFile", "keyFile"} {
		dir := path.Dir(external.Get(field).Str())
		covers := func(other string) bool { return strings.HasPrefix(dir, other) }
		if dir == "." || slices.ContainsFunc(mounted, covers) {
			continue
		}
		if dirs = slices.DeleteFunc(dirs, func(other string) bool { return strings.HasPrefix(other, dir) }); !slices.ContainsFunc(dirs, covers) {
			dirs = append(dirs, dir)
		}
	}
	slices.Sort(dirs)
	return dirs
}

// InImage reports whether a static pod's container has a path with no volume for it.
func InImage(file string) bool {
	return strings.HasPrefix(file, "/dev/") || strings.HasPrefix(file, "/proc/") || file == SystemCertificates+"/ca-certificates.crt"
}
