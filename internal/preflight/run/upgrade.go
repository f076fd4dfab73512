package run

import (
	"cmp"
	"net"
	"slices"
	"strconv"

	"sigs.k8s.io/yaml"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
)

// readUpgrade makes the plan from what kubeadm's upgrade works from: the stored documents, and what the cluster knows of this node.
// Where those cannot be read the plan goes by the node's files, and the check StoredConfiguration says why.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/util/config/cluster.go
func (r *reader) readUpgrade(plan *preflight.Plan) (*preflight.Plan, error) {
	facts.StoredDocument.Start(r.host, kubeapi.ClusterConfiguration.ConfigMap, kubeapi.KubeletConfiguration.ConfigMap)
	r.Membership.Name = facts.UpgradedName(r.host)
	if facts.OwnNode.Start(r.host, r.Membership.Name); plan.ControlPlane {
		facts.MirrorPods.Start(r.host, r.Membership.Name)
	}
	if files := r.storedFiles(plan); files != nil {
		r.Stored = model.NewView(lint.Join(files[0], files[1:]...), plan.View.Target)
		// Only the first node chooses a version. The others get the patch that it has stored.
		if stored := version.Parse(files[0].KubernetesVersion()); plan.Is(preflight.UpgradeNode) && stored.Release == r.Kubernetes.Release {
			r.Kubernetes = stored
		}
	}
	if err := r.readKubelet(plan); err != nil {
		return nil, err
	}
	plan = preflight.NewPlan(r.Inputs)
	if plan.ByKubespray() && plan.File.Cluster != nil {
		r.Stored = nil // kubespray uploads its own file, and writes the manifests from it
	}
	if r.Stored == nil || plan.ByKubespray() {
		r.lintPatches(plan.PatchDirectory())
		r.lintPodConfigs()
	} else {
		r.PatchesErr = r.readPatches(plan.PatchDirectory())
		r.lintStored(plan)
	}
	return preflight.NewPlan(r.Inputs), nil
}

// storedFiles parses the cluster's documents anew and adds the node's, or returns nil.
func (r *reader) storedFiles(plan *preflight.Plan) []*input.File {
	var files []*input.File
	for _, slot := range []kubeapi.Slot{kubeapi.ClusterConfiguration, kubeapi.KubeletConfiguration} {
		text, unread := facts.StoredDocument.Get(r.host, slot.ConfigMap)
		file := input.Parse(slot.String(), []byte(text), "")
		if _, broken := file.Document(slot.Kind); unread != nil || broken != nil {
			return nil
		}
		files = append(files, file)
	}
	cluster, _ := files[0].Document(input.ClusterKind)
	return append(files, input.Parse("", []byte(r.describeNode(plan, cluster.APIVersion)), ""))
}

// lintStored lints, for the target, the stored documents with the patches and with the files that the new static pods will name.
func (r *reader) lintStored(plan *preflight.Plan) {
	result := r.together(r.storedFiles(plan), plan)
	r.findings = append(r.findings, slices.DeleteFunc(lint.AsStored(result.Findings), func(f finding.Finding) bool {
		return f.File == "" || f.Kind == input.ClusterKind && !plan.ControlPlane
	})...)
}

// describeNode writes the InitConfiguration that kubeadm's upgrade makes up for the node.
func (r *reader) describeNode(plan *preflight.Plan, apiVersion string) string {
	type object = map[string]any
	name := r.Membership.Name
	socket, _ := facts.InstanceSocket(r.host)
	document := object{
		"apiVersion": apiVersion, "kind": input.InitKind,
		"nodeRegistration": object{"name": name, "criSocket": cmp.Or(socket, facts.OwnNode.Value(r.host, name).Socket, r.Assumed.CRISocket)},
	}
	if plan.ControlPlane {
		pods := facts.MirrorPods.Value(r.host, name)
		if i := slices.IndexFunc(pods, func(pod kubeapi.MirrorPod) bool { return pod.Component == string(catalog.APIServer) }); i >= 0 {
			address, text, _ := net.SplitHostPort(pods[i].Endpoint)
			port, _ := strconv.Atoi(text) // MirrorPods reports an endpoint that cannot be read
			document["localAPIEndpoint"] = object{"advertiseAddress": address, "bindPort": port}
		}
	}
	text, _ := yaml.Marshal(document) // it holds only text and numbers
	return string(text)
}
