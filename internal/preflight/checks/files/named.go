package files

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

var named = &check.Check{
	Name: "NamedFiles", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "The files and directories that the configuration names are on the node.",
	Remedy:  "put the file on the node before kubeadm runs, or correct the path",
	When:    check.AnyNode,
	Needs:   []check.Need{facts.Path},
	Judge:   judgeNamed,
}

func judgeNamed(h *check.Host) {
	if h.LeftToInstaller() {
		return
	}
	for _, file := range namedFiles(h) {
		// A member's files may have moved on since its configuration was written.
		level := preflight.FailIf(!file.Doubtful && !h.Is(preflight.Member))
		switch found, err := facts.Path.Get(h, file.Path); {
		case file.Unmounted:
			h.Report(level, "%s names %s, which neither a volume nor a patch mounts", file.By, file.Path).
				Remedy("add the file's directory to the component's extraVolumes")
		case probe.IsMissing(err):
			h.Report(level, "%s needs %s, which does not exist", file.By, file.Path)
		case h.Unknown(level, cmp.Or(err, file.Err)):
		case wrongType(file, found.Mode) != "":
			h.Report(level, "%s names %s, which has to be %s", file.By, file.Path, wrongType(file, found.Mode))
		}
	}
	h.Pass("every file that the configuration names is there")
}

func namedFiles(h *check.Host) []preflight.NamedFile {
	files := slices.Clone(h.PodConfigs)
	if dir := h.PatchDirectory(); dir != "" && !h.Is(preflight.Member) {
		files = append(files, preflight.NamedFile{Path: dir, By: "patches.directory", Type: "Directory", Err: h.PatchesErr})
	}
	if discovery := h.File.Join.Get("discovery.file.kubeConfigPath").Str(); h.Is(preflight.Join) && discovery != "" && !strings.HasPrefix(discovery, "https://") {
		files = append(files, preflight.NamedFile{Path: discovery, By: "discovery.file.kubeConfigPath"})
	}
	for _, field := range []string{"tlsCertFile", "tlsPrivateKeyFile", "authentication.x509.clientCAFile"} {
		if file, known := h.Kubelet.Setting(field); known && path.IsAbs(file.Str()) {
			files = append(files, preflight.NamedFile{Path: file.Str(), By: "the kubelet's " + field})
		}
	}
	for _, flag := range []string{"image-credential-provider-config", "image-credential-provider-bin-dir"} {
		if file := h.Kubelet.Flag(flag).Str(); path.IsAbs(file) {
			files = append(files, preflight.NamedFile{Path: file, By: "the kubelet's --" + flag})
		}
	}
	if h.ControlPlane {
		for _, component := range model.StaticPods {
			if line := h.View.CommandLine(component); line != nil {
				files = append(files, podFiles(h, line)...)
			}
		}
	}
	files = slices.DeleteFunc(files, func(file preflight.NamedFile) bool {
		return h.IsNew() && !file.Unmounted && isWrittenByKubeadm(h, file.Path)
	})
	return append(files, sharedCertificates(h)...)
}

// sharedCertificates lists what has to be copied to a control plane that joins without a certificate key. A CA's key may be external.
func sharedCertificates(h *check.Host) []preflight.NamedFile {
	if !h.Is(preflight.Join) || !h.ControlPlane || h.DownloadsCertificates() {
		return nil
	}
	names := []string{"ca.crt", "sa.key", "sa.pub", "front-proxy-ca.crt"}
	if h.HasLocalEtcd() {
		names = append(names, "etcd/ca.crt")
	}
	var files []preflight.NamedFile
	for _, name := range names {
		files = append(files, preflight.NamedFile{Path: path.Join(h.CertificatesDir(), name), By: "a join without certificateKey", Doubtful: h.View.Cluster == nil})
	}
	return files
}

// podFiles lists what a static pod that kubeadm has yet to write needs on the host.
func podFiles(h *check.Host, line *model.CommandLine) []preflight.NamedFile {
	var files []preflight.NamedFile
	mounts := h.View.MountsOf(line)
	for _, mount := range mounts.All {
		if mount.Item == nil {
			continue
		}
		if pathType := mount.Item.Get("pathType").Str(); pathType != "" && !strings.HasSuffix(pathType, "OrCreate") {
			files = append(files, preflight.NamedFile{Path: mount.HostPath, By: "the volume '" + mount.Name + "' of " + string(line.Component), Type: pathType})
		}
	}
	for _, input := range line.InputFiles() {
		file := preflight.NamedFile{Path: input.Path, By: "--" + input.Arg.Name + " of " + string(line.Component)}
		switch mount, onNode, found := mounts.Holder(input.Path); {
		case input.Arg.Entry == nil || found && onNode == "":
		case found:
			file.Path, file.Type = onNode, "NotDirectory"
			file.Doubtful = mount.Item != nil && mount.Item.Get("pathType").Str() == "FileOrCreate"
			files = append(files, file)
		case h.PatchDirectory() != "" && !h.Is(preflight.Member) && !mounts.Partial && !model.InImage(input.Path):
			// The linter cannot see the patches, so it has only warned of this.
			file.Unmounted = true
			files = append(files, file)
		}
	}
	return files
}

// isWrittenByKubeadm knows the certificates and kubeconfigs that an init or join brings, and the directories that hold them.
func isWrittenByKubeadm(h *check.Host, file string) bool {
	file, certificates := path.Clean(file), h.CertificatesDir()
	written := []string{h.CACertPath(), certificates + "/sa.key", certificates + "/sa.pub", model.ManifestDir, model.KubeletConfigPath}
	for _, pair := range []string{
		"ca", "apiserver", "apiserver-kubelet-client", "apiserver-etcd-client", "front-proxy-ca", "front-proxy-client",
		"etcd/ca", "etcd/server", "etcd/peer", "etcd/healthcheck-client",
	} {
		written = append(written, certificates+"/"+pair+".crt", certificates+"/"+pair+".key")
	}
	for _, user := range []string{"admin", "super-admin", "kubelet", "controller-manager", "scheduler"} {
		written = append(written, "/etc/kubernetes/"+user+".conf")
	}
	if h.HasLocalEtcd() {
		written = append(written, h.EtcdDataDir())
	}
	// Only the cluster's own document, or a worker's, tells where the CA will be.
	guessed := h.View.Cluster == nil && (h.File.Join == nil || h.ControlPlane) && path.Base(file) == "ca.crt"
	return guessed || slices.ContainsFunc(written, func(own string) bool { return strings.HasPrefix(own+"/", file+"/") })
}

// wrongType returns what the path would have to be, or "" if it is that.
func wrongType(f preflight.NamedFile, mode fs.FileMode) string {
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
