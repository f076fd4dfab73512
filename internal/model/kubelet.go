package model

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// ManifestDir is where kubeadm writes static pods.
const ManifestDir = "/etc/kubernetes/manifests"

// KubeletConfigPath is where kubeadm writes the kubelet's document.
const KubeletConfigPath = "/var/lib/kubelet/config.yaml"

// KubeletSettings is what one node's kubelet runs with: its flags, then its document, then kubeadm's defaults, then its own.
type KubeletSettings struct {
	view *View
	// Node is the InitConfiguration or JoinConfiguration, and nil for a kubelet's own file.
	Node *Document
	// Document is nil where the file has none for this node.
	Document *Document
	// Args have their values as the kubelet gets them, unless they fall into several words.
	Args Args
	// Partial tells that the document is elsewhere, as on a join, or is only a part, so that what the file leaves out is unknown.
	Partial bool

	overrides map[string]*yamldoc.Node
}

// KubeletOf returns the settings on the node that a document registers. With nil it gives those of the kubelet document alone.
func (v *View) KubeletOf(node *Document) *KubeletSettings {
	k := &KubeletSettings{view: v, Node: node, Document: v.Kubelet, Partial: v.As == input.AsKubeletDropIn}
	k.readArgs(KubeletArgs(node))
	file, readsAnother := k.Args.Last("config")
	if node != nil && node.Kind == input.JoinKind || readsAnother && filepath.Clean(file.Value) != KubeletConfigPath {
		k.Document, k.Partial = nil, true
	}
	return k
}

// KubeletWith returns the settings of a kubelet whose document and whole command line are at hand. Both documents may be nil.
func (v *View) KubeletWith(node, document *Document, args Args) *KubeletSettings {
	k := &KubeletSettings{view: v, Node: node, Document: document}
	k.readArgs(args)
	return k
}

// KubeletPart returns the settings in a document that is merged over another, such as a patch.
func (v *View) KubeletPart(part *Document) *KubeletSettings {
	return &KubeletSettings{view: v, Document: part, Partial: true}
}

// Gates returns the kubelet's feature gates. Its flag adds to the document's.
func (k *KubeletSettings) Gates() Gates {
	return NewGates(catalog.Kubelet, k.view.Release, k.Document.Get("featureGates"), k.Args)
}

// HasFlag reports whether a flag overrides the field at a dotted path.
func (k *KubeletSettings) HasFlag(path string) bool { return k.overrides[path] != nil }

// Mentions reports whether a flag or the document may say something at a dotted path. Unlike Written, it builds no node.
func (k *KubeletSettings) Mentions(path string) bool {
	top, _, _ := strings.Cut(path, ".")
	return k.HasFlag(path) ||
		k.Document != nil && slices.ContainsFunc(k.Document.Root.Entries(), func(entry *yamldoc.Node) bool { return entry.Name == top })
}

// Written returns what the flag or else the document says at a dotted path, with no default.
func (k *KubeletSettings) Written(path string) *yamldoc.Node {
	if n := k.overrides[path]; n != nil {
		return n
	}
	if k.Document == nil && k.Node != nil {
		return k.Node.Get("nodeRegistration.kubeletExtraArgs").Instead(yamldoc.Absent, "")
	}
	return k.Document.Get(path)
}

// Value returns the setting at a dotted path, placed at the flag or the field that decides it. An unknown one is broken.
func (k *KubeletSettings) Value(path string) *yamldoc.Node {
	if n := k.Written(path); k.Partial && !n.IsSet() && !k.followsNode(path) {
		return unknown(n)
	}
	return k.Assumed(path)
}

// Assumed is Value as if the documents outside the file set nothing.
func (k *KubeletSettings) Assumed(path string) *yamldoc.Node {
	n := k.Written(path)
	// An older kubelet applies no defaults after a drop-in, so its zero stays.
	if n.Broken || k.HasFlag(path) || k.view.As == input.AsKubeletDropIn && !catalog.DropInsMergeByField.In(k.view.Release) && n.IsSet() {
		return n
	}
	if k.view.ByKubeadm {
		n = k.afterKubeadm(n, path)
	}
	if n.Broken {
		return n
	}
	if filled := k.dependentDefault(n, path); filled != nil {
		return filled
	}
	return withDefault(n, input.KubeletType, path, k.view.Release)
}

func unknown(n *yamldoc.Node) *yamldoc.Node {
	n = n.Instead(yamldoc.Absent, "")
	n.Broken = true
	return n
}
