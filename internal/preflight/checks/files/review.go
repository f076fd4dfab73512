package files

import (
	"context"
	"net/url"
	"path"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/pki"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

// kubeconfig is the current context of one.
var kubeconfig = &check.Keyed[pki.Kubeconfig]{
	Name: "kubeconfig", Read: func(_ context.Context, path string) (pki.Kubeconfig, error) { return kubeapi.ReadContext(path) },
}

// reviewNeeds are the facts of setupOf and diskOf.
var reviewNeeds = []check.Need{facts.Text, facts.Process, facts.Network, kubeconfig}

// diskOf needs facts.Text, and for kubeconfigs the fact of that name.
func diskOf(h *check.Host) pki.Disk {
	return pki.Disk{
		File: func(path string) ([]byte, error) {
			text, err := facts.Text.Get(h, path)
			return []byte(text), err
		},
		Kubeconfig: func(path string) (pki.Kubeconfig, error) { return kubeconfig.Get(h, path) },
	}
}

// setupOf describes the init or the join. It skips the check, and returns false, where that cannot be done.
func setupOf(h *check.Host) (pki.Setup, bool) {
	switch {
	case h.OnlyForNewNodes() || h.LeftToInstaller():
		return pki.Setup{}, false
	case h.ControlPlane && (h.View.Cluster == nil || h.Node == nil || h.View.Cluster.Value("certificatesDir").Broken):
		h.Skip("the cluster's configuration is not known here")
		return pki.Setup{}, false
	case strings.HasPrefix(h.View.Cluster.Get("encryptionAlgorithm").Str(), "ML-DSA"):
		h.Skip("kubeadm-lint cannot read ML-DSA keys")
		return pki.Setup{}, false
	}
	setup := pki.Setup{
		Dir: h.CertificatesDir(), Joins: h.Is(preflight.Join), ControlPlane: h.ControlPlane, LocalEtcd: h.HasLocalEtcd(),
		Downloads: h.DownloadsCertificates(), ClusterCA: []byte(h.ClusterCA), SkipPhases: h.SkipPhases(),
		Names: namesOf(h), Now: facts.Process.Value(h).Now,
	}
	if rotates, known := h.Kubelet.Setting("rotateCertificates"); !known || rotates.IsTrue() {
		setup.KubeletCertificate = path.Join(facts.KubeletCertificateDir(h), "kubelet-client-current.pem")
	}
	for _, file := range openedFiles(h) {
		if setup.Opened = append(setup.Opened, file.onNode); file.Arg.Flag() == "cluster-signing-cert-file" {
			setup.Signers = append(setup.Signers, file.onNode)
		}
	}
	return setup, true
}

func namesOf(h *check.Host) pki.Names {
	cluster := h.View.Cluster
	names := pki.Names{
		Endpoint: preflight.HostOf(h.ControlPlaneEndpoint()), Domain: cluster.Value("networking.dnsDomain").Str(),
		APIServer: cluster.Get("apiServer.certSANs").Strings(), EtcdServer: cluster.Get("etcd.local.serverCertSANs").Strings(),
		EtcdPeer: cluster.Get("etcd.local.peerCertSANs").Strings(),
	}
	names.Node, _ = h.NodeName()
	if address, ok := facts.OwnAddress(h); ok {
		names.Advertised = address.String()
	}
	if services := h.ServiceRanges(); len(services) > 0 {
		names.Service = facts.FirstAddress(services[0]).String()
	}
	// Of several members one that answers is enough.
	if line := h.View.CommandLine(catalog.APIServer); line != nil && !strings.Contains(line.Args.Value("etcd-servers"), ",") {
		if address, err := url.Parse(line.Args.Value("etcd-servers")); err == nil && address.Scheme == "https" {
			names.EtcdDialled = []string{address.Hostname()}
		}
	}
	return names
}

// openedFile is one that a static pod opens as it starts.
type openedFile struct {
	model.InputFile
	line   *model.CommandLine
	onNode string
}

func (f openedFile) by() string { return "--" + f.Arg.Name + " of " + string(f.line.Component) }

// commandLines returns those of the host's static pods.
func commandLines(h *check.Host) (lines []*model.CommandLine) {
	for _, component := range model.StaticPods {
		if line := h.View.CommandLine(component); line != nil && h.ControlPlane {
			lines = append(lines, line)
		}
	}
	return lines
}

// openedFiles lists those that lie on the node.
func openedFiles(h *check.Host) (files []openedFile) {
	for _, line := range commandLines(h) {
		mounts := h.View.MountsOf(line)
		for _, file := range line.InputFiles() {
			if _, onNode, _ := mounts.Holder(file.Path); onNode != "" {
				files = append(files, openedFile{file, line, onNode})
			}
		}
	}
	return files
}

func report(h *check.Host, faults pki.Faults) {
	for _, fault := range faults {
		h.FailIf(fault.Fatal, "%s", fault.Message).Remedy("%s", fault.Remedy)
	}
}
