package preflight

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/patched"
)

// NamedFile is a path on the host that a configuration names.
type NamedFile struct {
	Path string
	// By says what names it, and As what the linter is to take it for.
	By, As string
	// Type is a volume's pathType, or "" where anything will do.
	Type string
	// Unmounted tells that Path is the one in a static pod, which no volume leads to.
	Unmounted bool
	// Doubtful tells that it may be made in time, or may not be used.
	Doubtful bool
	// Err is why a file that had to be linted could not be read.
	Err error
}

func (p *Plan) namedFiles() []NamedFile {
	files := slices.Clone(p.PodConfigs)
	if dir := p.PatchDirectory(); dir != "" && !p.is(Member) {
		files = append(files, NamedFile{Path: dir, By: "patches.directory", Type: "Directory", Err: p.PatchesErr})
	}
	if discovery := p.File.Join.Get("discovery.file.kubeConfigPath").Str(); p.is(Join) && discovery != "" && !strings.HasPrefix(discovery, "https://") {
		files = append(files, NamedFile{Path: discovery, By: "discovery.file.kubeConfigPath"})
	}
	for _, setting := range [][2]string{
		{"tlsCertFile", "tls-cert-file"}, {"tlsPrivateKeyFile", "tls-private-key-file"}, {"authentication.x509.clientCAFile", "client-ca-file"},
		{"", "image-credential-provider-config"}, {"", "image-credential-provider-bin-dir"},
	} {
		if file, known := p.kubelet.value(setting[0], setting[1]); known && path.IsAbs(file) {
			files = append(files, NamedFile{Path: file, By: "the kubelet's " + cmp.Or(setting[0], "--"+setting[1])})
		}
	}
	if p.ControlPlane {
		for _, component := range model.StaticPods {
			if line := p.cluster.CommandLine(component); line != nil {
				files = append(files, p.podFiles(line)...)
			}
		}
	}
	files = slices.DeleteFunc(files, func(file NamedFile) bool { return p.isNew() && !file.Unmounted && p.isWrittenByKubeadm(file.Path) })
	return append(files, p.sharedCertificates()...)
}

// sharedCertificates lists what has to be copied to a control plane that joins without a certificate key. A CA's key may be external.
func (p *Plan) sharedCertificates() []NamedFile {
	if !p.is(Join) || !p.ControlPlane || p.downloadsCertificates() {
		return nil
	}
	names := []string{"ca.crt", "sa.key", "sa.pub", "front-proxy-ca.crt"}
	if p.hasLocalEtcd() {
		names = append(names, "etcd/ca.crt")
	}
	var files []NamedFile
	for _, name := range names {
		files = append(files, NamedFile{Path: path.Join(p.certificatesDir(), name), By: "a join without certificateKey", Doubtful: p.cluster.Cluster == nil})
	}
	return files
}

func (p *Plan) certificatesDir() string {
	return path.Clean(cmp.Or(p.cluster.Cluster.Get("certificatesDir").Str(), path.Dir(p.caCertPath())))
}

// podFiles lists what a static pod that kubeadm has yet to write needs on the host.
func (p *Plan) podFiles(line *model.CommandLine) []NamedFile {
	var files []NamedFile
	mounts := p.cluster.MountsOf(line)
	for _, mount := range mounts.All {
		if mount.Item == nil {
			continue
		}
		if pathType := mount.Item.Get("pathType").Str(); pathType != "" && !strings.HasSuffix(pathType, "OrCreate") {
			files = append(files, NamedFile{Path: mount.HostPath, By: "the volume '" + mount.Name + "' of " + string(line.Component), Type: pathType})
		}
	}
	p.addPatches(line, &mounts)
	for _, input := range line.InputFiles() {
		file := NamedFile{Path: input.Path, By: "--" + input.Arg.Name + " of " + string(line.Component)}
		switch mount, onNode, found := mounts.Holder(input.Path); {
		case input.Arg.Entry == nil:
		case found:
			file.Path, file.Type = onNode, "NotDirectory"
			file.Doubtful = mount.Item != nil && mount.Item.Get("pathType").Str() == "FileOrCreate"
			files = append(files, file)
		case p.PatchDirectory() != "" && !p.is(Member) && !mounts.Partial && !model.InImage(input.Path):
			// The linter cannot see the patches, so it has only warned of this.
			file.Unmounted = true
			files = append(files, file)
		}
	}
	return files
}

// addPatches adds the flags and mounts that patches give a static pod.
func (p *Plan) addPatches(line *model.CommandLine, mounts *model.Mounts) {
	if len(p.Patches) == 0 {
		return
	}
	target := string(line.Component)
	plain := patched.Flags(patched.Container(patched.Object(target, nil, p.cluster.Kubeadm), target))
	pod := patched.Object(target, p.Patches, p.cluster.Kubeadm)
	container := patched.Container(pod, target)
	for _, arg := range patched.Flags(container) {
		if plain.Value(arg.Flag()) != arg.Value {
			line.Args = append(line.Args, arg)
		}
	}
	added := mountsOf(pod, container)
	mounts.All, mounts.Partial = append(added.All, mounts.All...), mounts.Partial || added.Partial
}

// isWrittenByKubeadm knows the certificates and kubeconfigs that an init or join brings, and the directories that hold them.
func (p *Plan) isWrittenByKubeadm(file string) bool {
	file, certificates := path.Clean(file), p.certificatesDir()
	written := []string{p.caCertPath(), certificates + "/sa.key", certificates + "/sa.pub", model.ManifestDir, KubeadmKubeletConfig}
	for _, pair := range []string{
		"ca", "apiserver", "apiserver-kubelet-client", "apiserver-etcd-client", "front-proxy-ca", "front-proxy-client",
		"etcd/ca", "etcd/server", "etcd/peer", "etcd/healthcheck-client",
	} {
		written = append(written, certificates+"/"+pair+".crt", certificates+"/"+pair+".key")
	}
	for _, user := range []string{"admin", "super-admin", "kubelet", "controller-manager", "scheduler"} {
		written = append(written, "/etc/kubernetes/"+user+".conf")
	}
	if p.hasLocalEtcd() {
		written = append(written, p.etcdDataDir())
	}
	// Only the cluster's own document, or a worker's, tells where the CA will be.
	guessed := p.cluster.Cluster == nil && (p.File.Join == nil || p.ControlPlane) && path.Base(file) == "ca.crt"
	return guessed || slices.ContainsFunc(written, func(own string) bool { return strings.HasPrefix(own+"/", file+"/") })
}

func (p *Plan) namedPaths() []string {
	var paths []string
	for _, file := range p.namedFiles() {
		paths = append(paths, file.Path)
	}
	return paths
}

// wrongType returns what the path would have to be, or "" if it is that.
func (f NamedFile) wrongType(mode fs.FileMode) string {
	switch {
	case f.Type == "Directory" && !mode.IsDir():
		return "a directory"
	case f.Type == "File" && !mode.IsRegular(), f.Type == "NotDirectory" && mode.IsDir():
		return "a file"
	case f.Type == "Socket" && mode&fs.ModeSocket == 0:
		return "a socket"
	}
	return ""
}

func (j *judge) namedFilesExist() {
	const name = "NamedFiles"
	if j.leftToInstaller(name) {
		return
	}
	for _, file := range j.namedFiles() {
		// A member's files may have moved on since its configuration was written.
		level := failIf(!file.Doubtful && !j.is(Member))
		switch probe := j.Paths[file.Path]; {
		case file.Unmounted:
			j.add(Result(name, level, "%s names %s, which neither a volume nor a patch mounts", file.By, file.Path).
				WithRemedy("add the file's directory to the component's extraVolumes"))
		case probe.Missing():
			j.add(Result(name, level, "%s needs %s, which does not exist", file.By, file.Path))
		case j.unknown(name, level, cmp.Or(probe.Err, file.Err)):
		case file.wrongType(probe.Value.Mode) != "":
			j.add(Result(name, level, "%s names %s, which has to be %s", file.By, file.Path, file.wrongType(probe.Value.Mode)))
		}
	}
	j.pass(name, "every file that the configuration names is there")
}
