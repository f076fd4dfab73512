package run

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
)

// defaultKubelet is what init stores where its file has no KubeletConfiguration.
const defaultKubelet = "apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\n"

// readJoinedCluster completes the inputs of a join with what its cluster stores, or will store.
func (r *reader) readJoinedCluster(plan *preflight.Plan) {
	h := r.survey.Host("the reader", plan, facts.Discovery)
	var file *input.File
	switch {
	case plan.Is(preflight.Join) && r.Planned != nil && r.Planned.Config != "":
		name := "the configuration of " + r.Planned.Host
		if file = joined(name, r.Planned.Config); !slices.ContainsFunc(file.Parts, func(p input.Part) bool { return p.Kind == input.KubeletKind }) {
			file = joined(name, r.Planned.Config, defaultKubelet)
		}
	case facts.IsFound(h):
		cluster := facts.Discovery.Value(h)
		file, r.ClusterCA = joined("the cluster's stored configuration", cluster.Configuration, cluster.Kubelet, cluster.Proxy), cluster.CA
	default:
		return
	}

	// A join takes the cluster's version, whatever the user has in mind.
	if written := version.Parse(file.KubernetesVersion()); written.Release >= catalog.Known().First()-1 {
		r.Kubernetes, r.linter = written, r.linterFor(written.Text)
	}
	r.Stored = r.linter.Parsed(file).View
}

// linterFor returns a linter for components of another version or, if that is out of its reach, the run's own.
func (r *reader) linterFor(kubernetes string) *lint.Linter {
	options := r.Lint
	options.KubernetesVersion, options.KubeadmVersion = kubernetes, r.Kubeadm.Text
	other, _ := probe.NewLinter(options)
	return cmp.Or(other, r.linter)
}

func joined(name string, documents ...string) *input.File {
	documents = slices.DeleteFunc(documents, func(text string) bool { return text == "" })
	return input.Parse(name, []byte(strings.Join(documents, "\n---\n")), "")
}

// lintInheritedKubelet reports what the cluster's kubelet-config, with this host's patches, has that stops a new kubelet.
// An edit of the ConfigMap reaches no running node, so a join is the first to meet it.
func (r *reader) lintInheritedKubelet(plan *preflight.Plan) {
	h := r.survey.Host("the reader", plan, facts.Discovery, facts.KubeletVersion)
	if !facts.IsFound(h) || !plan.Kubelet.ByKubeadm || !plan.Kubelet.Known {
		return
	}
	cluster := facts.Discovery.Value(h)
	file := joined(kubeapi.KubeletConfiguration.String(), cluster.Kubelet)
	node := lint.Node{Files: []*input.File{joined("", cluster.Configuration), file}, Patches: r.Patches, Worker: true}
	for _, f := range r.linterFor(facts.KubeletRelease(h).String()).Together(node).Findings {
		// These lose a setting, on the other nodes as well, and stop nothing.
		dropped := slices.Contains([]string{"unknown-field", "duplicate-key", "dropped-text", "template-residue", "kubelet-overridden"}, f.Rule)
		if f.File == file.Name && f.Severity == finding.Error && !dropped && !plan.Kubelet.HasFlag(f.Path) {
			r.findings = append(r.findings, f)
		}
	}
}
