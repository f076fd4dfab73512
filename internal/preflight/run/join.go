package run

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

// defaultKubelet is what init stores where its file has no KubeletConfiguration.
const defaultKubelet = "apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\n"

// readJoinedCluster completes the inputs of a join with what its cluster stores, or will store.
func (r *reader) readJoinedCluster(plan *preflight.Plan) error {
	h := *r.host
	h.Plan = plan
	var file *input.File
	switch {
	case plan.Is(preflight.Join) && r.Planned != nil && r.Planned.Config != "":
		name := "the configuration of " + r.Planned.Host
		if file = joined(name, r.Planned.Config); !slices.ContainsFunc(file.Parts, func(p input.Part) bool { return p.Kind == input.KubeletKind }) {
			file = joined(name, r.Planned.Config, defaultKubelet)
		}
	case facts.IsFound(&h):
		cluster := facts.Discovery.Value(&h)
		file, r.ClusterCA = joined("the cluster's stored configuration", cluster.Configuration, cluster.Kubelet, cluster.Proxy), cluster.CA
	default:
		return nil
	}

	// A join takes the cluster's version, whatever the user has in mind.
	options := r.Lint
	options.KubernetesVersion, options.KubeadmVersion = r.Kubernetes.Text, r.Kubeadm.Text
	if written := preflight.ParseVersion(file.KubernetesVersion()); written.Release >= catalog.Known().First()-1 {
		r.Kubernetes, options.KubernetesVersion = written, written.Text
	}
	linter, err := probe.NewLinter(options)
	if err != nil {
		return err
	}
	r.Stored = linter.Parsed(file).View
	return nil
}

func joined(name string, documents ...string) *input.File {
	documents = slices.DeleteFunc(documents, func(text string) bool { return text == "" })
	return input.Parse(name, []byte(strings.Join(documents, "\n---\n")), "")
}
