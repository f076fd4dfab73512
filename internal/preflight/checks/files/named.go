package files

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/pki"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

var named = &check.Check{
	Name: "NamedFiles", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "The files and directories that kubeadm's configuration names, as in extraArgs and extraVolumes, exist on the node and can be reached from the pod that needs them. " +
		"A webhook's kubeconfig leads to a server, and a file of tokens has all its columns.",
	Remedy: "put the file on the node before kubeadm runs, or correct the path",
	When:   check.AnyNode,
	Needs:  []check.Need{facts.Path, facts.Files, facts.Text, facts.Runtime, link},
	Judge:  judgeNamed,
}

func judgeNamed(h *check.Host) {
	if h.LeftToInstaller() {
		return
	}
	for _, file := range namedFiles(h) {
		// A member's files may have moved on since its configuration was written, and another static pod may make a socket.
		level := preflight.FailIf(!file.Doubtful && !facts.RunsFirst(h, file.Path) && !h.Is(preflight.Member) && (file.Type != model.AwaitedSocket || len(facts.OtherManifests(h)) == 0))
		switch found, err := facts.Path.Get(h, file.Path); {
		case probe.IsMissing(err):
			h.Report(level, "%s needs %s, which does not exist", file.By, file.Path)
		case h.Unknown(level, cmp.Or(err, file.Err)):
		case wrongType(file, found.Mode) != "":
			h.Report(level, "%s names %s, which has to be %s", file.By, file.Path, wrongType(file, found.Mode))
		case file.Fault != "":
			h.Report(level, "%s names %s, which %s", file.By, file.Path, file.Fault).Remedy("correct the file: the API server exits at it")
		}
	}
	for _, line := range commandLines(h) {
		overlaidPaths(h, line)
	}
	for _, file := range openedFiles(h) {
		if outside := leadsOutside(h, file); outside != "" {
			h.FailIf(!h.Is(preflight.Member), "%s names %s, a link that leads to %s, which no volume of the pod provides", file.by(), file.onNode, outside).
				Remedy("put the file itself in place of the link, or add the link's target to extraVolumes")
		}
	}
	h.Pass("every file that the configuration names is there")
}

func namedFiles(h *check.Host) []model.NamedFile {
	files := append(slices.Clone(h.PodConfigs), model.NamedFile{Path: "/etc/hosts", By: "every pod in the host's network"})
	if dir := h.PatchDirectory(); dir != "" && !h.Is(preflight.Member) {
		files = append(files, model.NamedFile{Path: dir, By: "patches.directory", Type: "Directory", Err: h.PatchesErr})
	}
	if discovery := h.File.Join.Get("discovery.file.kubeConfigPath").Str(); h.Is(preflight.Join) && discovery != "" && !strings.HasPrefix(discovery, "https://") {
		files = append(files, model.NamedFile{Path: discovery, By: "discovery.file.kubeConfigPath"})
	}
	for _, field := range []string{"tlsCertFile", "tlsPrivateKeyFile", "authentication.x509.clientCAFile"} {
		if file, known := h.Kubelet.Setting(field); known && path.IsAbs(file.Str()) {
			files = append(files, model.NamedFile{Path: file.Str(), By: "the kubelet's " + field, Doubtful: facts.RunsScriptFirst(h)})
		}
	}
	for _, flag := range []string{"image-credential-provider-config", "image-credential-provider-bin-dir"} {
		if file := h.Kubelet.Flag(flag).Str(); path.IsAbs(file) {
			files = append(files, model.NamedFile{Path: file, By: "the kubelet's --" + flag, Doubtful: facts.RunsScriptFirst(h)})
		}
	}
	files = append(files, podFiles(h)...)
	files = slices.DeleteFunc(files, func(file model.NamedFile) bool {
		return h.IsNew() && isWrittenByKubeadm(h, file.Path)
	})
	return append(files, sharedCertificates(h)...)
}

// sharedCertificates lists what has to be copied to a control plane that joins without a certificate key. A CA's key may be external.
func sharedCertificates(h *check.Host) []model.NamedFile {
	if !h.Is(preflight.Join) || !h.ControlPlane || h.DownloadsCertificates() {
		return nil
	}
	names := []string{"ca.crt", "sa.key", "sa.pub", "front-proxy-ca.crt"}
	if h.HasLocalEtcd() {
		names = append(names, "etcd/ca.crt")
	}
	var files []model.NamedFile
	for _, name := range names {
		files = append(files, model.NamedFile{Path: path.Join(h.CertificatesDir(), name), By: "a join without certificateKey", Doubtful: h.View.Cluster == nil || h.Planned != nil})
	}
	return files
}

// podFiles lists what the static pods that kubeadm has yet to write need on the host.
func podFiles(h *check.Host) (files []model.NamedFile) {
	for _, line := range commandLines(h) {
		for _, mount := range h.View.MountsOf(line).All {
			if kind := mount.PathType(); kind != "" && !strings.HasSuffix(kind, "OrCreate") && mount.HostPath != "" {
				files = append(files, model.NamedFile{Path: mount.HostPath, By: "the volume '" + mount.Name + "' of " + string(line.Component), Type: kind})
			}
		}
	}
	for _, file := range openedFiles(h) {
		if mount, _, _ := h.View.MountsOf(file.line).Holder(file.Path); file.Arg.Entry != nil || mount.Item != nil && h.IsNew() {
			named := model.NamedFile{Path: file.onNode, By: file.by(), Type: "NotDirectory", Doubtful: mount.PathType() == "FileOrCreate"}
			if file.Arg.Flag() == "token-auth-file" {
				named.Fault = model.TokenFileFault(facts.Text.Value(h, file.onNode))
			}
			files = append(files, named)
		}
	}
	return files
}

// isWrittenByKubeadm knows the certificates and kubeconfigs that an init or join brings, and the directories that hold them.
func isWrittenByKubeadm(h *check.Host, file string) bool {
	file, certificates := path.Clean(file), h.CertificatesDir()
	written := []string{h.CACertPath(), certificates + "/sa.key", certificates + "/sa.pub", model.ManifestDir, model.KubeletConfigPath}
	pairs := pki.Authorities(true)
	for _, leaf := range pki.Leaves(true) {
		pairs = append(pairs, leaf.Name)
	}
	for _, pair := range pairs {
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
func wrongType(f model.NamedFile, mode fs.FileMode) string {
	switch {
	case f.Type == "Directory" && !mode.IsDir():
		return "a directory"
	case f.Type == "File" && !mode.IsRegular(), f.Type == "NotDirectory" && mode.IsDir():
		return "a file"
	case (f.Type == "Socket" || f.Type == model.AwaitedSocket) && mode&fs.ModeSocket == 0:
		return "a socket"
	}
	return ""
}
