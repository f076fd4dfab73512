package files

import (
	"path"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/pki"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

var skippedPhases = &check.Check{
	Name: "SkippedPhases", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "The certificates, kubeconfigs, manifests and kubelet's file that skipPhases keeps kubeadm from writing are on the node already. " +
		"The check only warns if wait-control-plane is skipped too, since a later run of kubeadm may then write them.",
	Remedy: "put the files on the node before kubeadm runs, or take the phase out of skipPhases",
	When:   check.Init,
	Needs:  []check.Need{facts.Path, facts.Files, facts.Port},
	Judge:  judgeSkippedPhases,
}

// product is a file that the control plane needs, with the phase of an init that writes it.
type product struct{ phase, path string }

func judgeSkippedPhases(h *check.Host) {
	if len(h.SkipPhases()) == 0 {
		h.Pass("kubeadm's configuration skips no phase")
		return
	} else if h.LeftToInstaller() {
		return
	}
	needed := products(h)
	for _, phase := range h.SkipPhases() {
		var lacking []string
		for _, file := range needed {
			if strings.HasPrefix(file.phase+"/", phase+"/") && probe.IsMissing(facts.Path.Err(h, file.path)) {
				lacking = append(lacking, file.path)
			}
		}
		if lacking == nil || lacking[0] == preflight.Manifest("etcd") && hasOtherEtcd(h) {
			continue
		}
		// A manifest of your own may have any name.
		mayHaveOwn := path.Dir(lacking[0]) == model.ManifestDir && len(facts.OtherManifests(h)) > 0
		h.FailIf(!mayHaveOwn && !h.Node.Skips("wait-control-plane"), "skipPhases has %s, and the node lacks %s, which that phase writes", phase, strings.Join(lacking, ", "))
	}
	h.Pass("the node has the files of the phases in skipPhases")
}

// hasOtherEtcd reports whether the API server may do without kubeadm's: it is sent elsewhere, or something has the port already.
func hasOtherEtcd(h *check.Host) bool {
	return h.View.GivenArguments(catalog.APIServer).Given("etcd-servers") != nil || facts.Port.Err(h, "127.0.0.1:2379") != nil
}

// products follows the phases of kubeadm init.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/cmd/init.go
func products(h *check.Host) (files []product) {
	phases := map[string]string{"sa.key": "sa", "sa.pub": "sa"}
	for _, leaf := range pki.Leaves(h.HasLocalEtcd()) {
		for _, name := range []string{leaf.Authority, leaf.Name} {
			phases[name+".crt"] = strings.ReplaceAll(name, "/", "-")
		}
	}
	for _, file := range openedFiles(h) {
		found := product{"certs/" + phases[strings.TrimPrefix(file.onNode, h.CertificatesDir()+"/")], file.onNode}
		if found.phase != "certs/" && !slices.Contains(files, found) {
			files = append(files, found)
		}
	}
	for _, user := range []string{"admin", "controller-manager", "scheduler"} {
		files = append(files, product{"kubeconfig/" + user, "/etc/kubernetes/" + user + ".conf"})
	}
	if !facts.Exists(h, preflight.BootstrapKubeletConf) {
		files = append(files, product{"kubeconfig/kubelet", preflight.KubeletConf})
	}
	for _, line := range commandLines(h) {
		phase := "control-plane/" + strings.TrimPrefix(string(line.Component), "kube-")
		if line.Component == catalog.Etcd {
			phase = "etcd/local"
		}
		files = append(files, product{phase, preflight.Manifest(string(line.Component))})
	}
	if h.Kubelet.ByKubeadm && !h.Kubelet.Wrapped {
		files = append(files, product{"kubelet-start", model.KubeletConfigPath})
	}
	return files
}
