package upgrade

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/drift"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/patched"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

var handEdits = &check.Check{
	Name: "HandEdits", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "An upgrade rewrites the static pods' manifests and the kubelet's config.yaml from the cluster's ConfigMaps and your patches. Those files hold no edit that would be lost. " +
		"The check fails for a lost setting of encryption, etcd's data, authentication or authorization, and warns of any other.",
	Remedy: "put the setting into the ConfigMap kubeadm-config or kubelet-config, or into a patch; if you give kubeadm --patches, give preflight the same",
	When:   upgrades,
	Needs:  append([]check.Need{proxyVariables}, driftNeeds...),
	Judge:  judgeHandEdits,
}

// proxyVariables are those that kubeadm copies from its own environment into the pods.
var proxyVariables = &check.Fact[map[string]string]{Name: "proxy-variables", Read: func(context.Context) (map[string]string, error) {
	variables := map[string]string{}
	for _, pair := range os.Environ() {
		if name, value, _ := strings.Cut(pair, "="); drift.IsProxyVariable(name) && value != "" {
			variables[name] = value
		}
	}
	return variables, nil
}}

func judgeHandEdits(h *check.Host) {
	if h.Stored == nil && !h.ByKubespray() || h.View.Cluster == nil || h.PatchesErr != nil {
		h.Skip("the cluster's configuration or the patches could not be read")
		return
	}
	h.Pass("the upgrade erases no edit")
	node := nodeOf(h, cmp.Or(h.Stored, h.File))
	node.Proxies = proxyVariables.Value(h)
	for _, component := range rewrittenPods(h) {
		path := preflight.Manifest(string(component))
		if manifest := tree(h, path); manifest.IsSet() && !skips(h, "control-plane") {
			reportErased(h, path, string(component), node.Erased(component, manifest))
		}
	}
	if h.Stored != nil && !skips(h, "kubelet-config") {
		// Unlike the plan's kubelet, this one has no drop-ins: kubeadm leaves those alone.
		next := h.Stored.KubeletWith(h.Stored.Init, patched.Kubelet(h.Stored, h.Patches), h.Kubelet.Args)
		erased := drift.Kubelet(withoutHostsResolver(kubeletFile(h), next.Written("resolvConf")), next, h.View.Kubeadm)
		reportErased(h, model.KubeletConfigPath, input.KubeletTarget, erased)
	}
}

// withoutHostsResolver leaves out the resolvConf that kubeadm chooses by the host wherever no other is given.
func withoutHostsResolver(document, given *yamldoc.Node) *yamldoc.Node {
	if !given.IsSet() {
		document.Children = slices.DeleteFunc(document.Children, func(n *yamldoc.Node) bool {
			return n.Name == "resolvConf" && n.Str() == model.ResolvedResolvConf
		})
	}
	return document
}

// reportErased gives one result for each group of differences that do the same harm and belong in the same place.
func reportErased(h *check.Host, file, target string, erased []drift.Difference) {
	for len(erased) > 0 {
		first := erased[0]
		alike := func(d drift.Difference) bool {
			return d.Harm == first.Harm && d.Home == first.Home && d.Removed == first.Removed
		}
		group := slices.DeleteFunc(slices.Clone(erased), func(d drift.Difference) bool { return !alike(d) })
		erased = slices.DeleteFunc(erased, alike)

		var result *check.Result
		switch settings := listed(group, "kubeadm will write"); {
		case first.Removed:
			result = h.Warn("the upgrade will put %s back into %s", settings, file)
		case first.Harm == "":
			result = h.Warn("the upgrade will erase %s from %s", settings, file)
		default:
			// kubespray writes the files once more, from its inventory.
			result = h.FailIf(!h.ByKubespray(), "the upgrade would erase %s from %s, and %s", settings, file, first.Harm)
		}
		result.Remedy("%s", homeOf(first, target))
	}
}

func homeOf(d drift.Difference, target string) string {
	switch {
	case target == input.KubeletTarget:
		return "keep the kubelet's settings in the ConfigMap kubelet-config ('kubeadm-lint kubelet-config apply --desired'), or in a patch for " + target
	case d.Home == drift.Environment:
		return "run kubeadm and preflight with the same proxy variables as at init, or keep them in extraEnvs"
	case d.Home == "":
		return "kubeadm's configuration has no field for this, so keep it in a patch for " + target + ", and give --patches to both kubeadm and preflight"
	}
	return "keep it in " + d.Home + " of the ConfigMap kubeadm-config or, if a patch sets it, give --patches to both kubeadm and preflight"
}
