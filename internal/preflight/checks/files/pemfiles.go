package files

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/pki"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

var pemFiles = &check.Check{
	Name: "NamedCertificates", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "Your own certificates and keys, which flags in extraArgs or in a patch name, can be loaded, and each key belongs to its certificate.",
	Remedy:  "put the right certificate or key at that path, in PEM format",
	When:    check.ControlPlaneSetUp,
	Needs:   []check.Need{facts.Text, facts.Process, facts.Network},
	Judge:   judgePEMFiles,
}

func judgePEMFiles(h *check.Host) {
	if h.OnlyForNewNodes() || h.LeftToInstaller() {
		return
	}
	for _, file := range podPEMFiles(h) {
		// kubeadm's own are another check's, and may not be there yet.
		if !isWrittenByKubeadm(h, file.Path) {
			report(h, file.Review(diskOf(h), facts.Process.Value(h).Now))
		}
	}
	h.Pass("every certificate and key that the configuration names can be loaded")
}

func podPEMFiles(h *check.Host) (files []pki.OwnFile) {
	for _, file := range openedFiles(h) {
		content, keyFlag := pki.FlagContent(file.Arg.Flag())
		if content == 0 {
			continue
		}
		own := pki.OwnFile{By: file.by(), Content: content, Path: file.onNode}
		if key := file.line.Args.Value(keyFlag); key != "" {
			_, own.KeyPath, _ = h.View.MountsOf(file.line).Holder(key)
		}
		// With further certificates, the API server picks one by the name that is asked for.
		if file.line.Component == catalog.APIServer && file.Arg.Flag() == "tls-cert-file" && !file.line.Has("tls-sni-cert-key") {
			own.Dialled = namesOf(h).OfAPIServer()
		}
		files = append(files, own)
	}
	return files
}
