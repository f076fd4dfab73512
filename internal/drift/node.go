package drift

import (
	"cmp"
	"path"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/patched"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Node is what kubeadm writes a node's files from.
type Node struct {
	// View has the cluster's documents without patches, and an InitConfiguration with this node's name and address where those are known.
	View    *model.View
	Patches []*input.File
	// Proxies are the proxy variables of kubeadm's environment.
	Proxies map[string]string
	// Exists and Read look at the node's files. One that cannot be read is empty.
	Exists func(path string) bool
	Read   func(path string) string
}

// pod returns a static pod as kubeadm will write it, whole and taken apart.
func (n Node) pod(component catalog.Component) (*yamldoc.Node, settings) {
	root := patched.Written(n.View, string(component), n.Exists).Apply(n.Patches...).Root
	s := settingsOf(root, component)
	for _, arg := range n.View.CommandLine(component).Args {
		if arg.Entry == nil && arg.ValueNode.Broken {
			s[key{flag, arg.Name}] = []value{{unknown: true}}
		}
	}
	if len(s[key{kind: repository}]) == 0 {
		name := n.View.Cluster.Value("imageRepository").Str()
		if component == catalog.Etcd {
			name = cmp.Or(n.View.Cluster.Get("etcd.local.imageRepository").Str(), name)
		}
		s.add(repository, "", value{text: path.Clean(name), shown: words.Quote(name)})
	}
	for name, text := range n.Proxies {
		if component != catalog.Etcd && len(s[key{variable, name}]) == 0 {
			s.add(variable, name, value{text: text})
		}
	}
	return root, s
}

// inEveryRelease gives a pod as each release writes it without patches. A manifest may be several releases old, as etcd's is with etcdUpgrade off.
func (n Node) inEveryRelease(component catalog.Component) []settings {
	var all []settings
	for release := range catalog.Known().All() {
		view := *n.View
		view.Target = version.NewTarget(release, release)
		_, s := Node{View: &view}.pod(component)
		all = append(all, s)
	}
	return all
}

// variesByNode reports whether kubeadm itself writes a setting on some nodes and not on others.
func (n Node) variesByNode(component catalog.Component, k key, v value) bool {
	switch {
	case component == catalog.Etcd && k.kind == flag:
		// A join lists the other members, which etcd reads only while it has no data.
		return k.name == "initial-cluster" || k.name == "initial-cluster-state"
	case k.kind == flag && (k.name == "cluster-signing-cert-file" || k.name == "cluster-signing-key-file"):
		return !n.Exists(n.View.Cluster.Value("certificatesDir").Str() + "/ca.key") // kubeadm empties both for an external CA
	case k.kind == field && strings.Contains(k.name, "securityContext."):
		return n.View.IsRootless()
	}
	// The probes of kubeadm 1.29 and before, which the catalog does not hold.
	return strings.HasSuffix(k.name, "Probe.httpGet.path") && strings.HasPrefix(v.text, "/health?")
}
