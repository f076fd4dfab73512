package model

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/componentconfigs/kubelet.go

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

// followsNode reports whether kubeadm takes a setting from nodeRegistration, whatever the kubelet's document says.
func (k *KubeletSettings) followsNode(path string) bool {
	return k.view.ByKubeadm && path == "containerRuntimeEndpoint"
}

// afterKubeadm returns what kubeadm writes in place of n.
func (k *KubeletSettings) afterKubeadm(n *yamldoc.Node, path string) *yamldoc.Node {
	cluster := k.view.Cluster
	switch {
	case k.followsNode(path):
		return textOf(n, k.Node.Get("nodeRegistration.criSocket"))
	case path == "rotateCertificates" && !n.IsTrue():
		return n.Instead(yamldoc.Bool, "true")
	case n.IsZero() && (path == "enforceNodeAllocatable" || path == "evictionHard"):
		// kubeadm leaves out what is empty, and for these two the kubelet has a default that is not.
		return n.Instead(yamldoc.Absent, "")
	case n.IsSet() && (n.Kind != yamldoc.String || n.Text != ""):
		return n
	}
	switch path {
	case "staticPodPath":
		return n.Instead(yamldoc.String, ManifestDir)
	case "cgroupDriver":
		return n.Instead(yamldoc.String, "systemd")
	case "clusterDomain":
		return textOf(n, cluster.Value("networking.dnsDomain"))
	case "authentication.x509.clientCAFile":
		file := textOf(n, cluster.Value("certificatesDir"))
		file.Text = filepath.Join(file.Text, "ca.crt")
		return file
	case "clusterDNS":
		address, ok := k.view.DNSAddress()
		if !ok {
			return unknown(n)
		}
		servers := n.Instead(yamldoc.List, "")
		servers.Add("", yamldoc.String, address.String())
		return servers
	}
	return n
}

// dependentDefault returns the kubelet's defaults that the catalog cannot hold, and nil for the others.
// They are worked out before flags apply.
func (k *KubeletSettings) dependentDefault(n *yamldoc.Node, path string) *yamldoc.Node {
	switch path {
	case "evictionHard":
		return k.hardThresholds(n)
	case "podPidsLimit":
		if limit, _ := n.Int(); limit < 0 {
			return n.Instead(yamldoc.Int, "-1")
		}
	case "nodeStatusReportFrequency":
		update := k.Document.Get("nodeStatusUpdateFrequency")
		if own, _ := n.Duration(); own == 0 {
			if interval, _ := update.Duration(); interval != 0 {
				return n.Instead(yamldoc.String, update.Text)
			}
		}
	case "serializeImagePulls":
		if parallel, _ := k.Document.Get("maxParallelImagePulls").Int(); !n.IsSet() {
			// A drop-in comes too late to change the main file's default.
			return n.Instead(yamldoc.Bool, strconv.FormatBool(parallel < 2 || k.view.As == input.AsKubeletDropIn))
		}
	case "crashLoopBackOff.maxContainerRestartPeriod":
		return k.gatedDefault(n, "KubeletCrashLoopBackOffMax", "5m0s")
	case "imagePullCredentialsVerificationPolicy":
		return k.gatedDefault(n, "KubeletEnsureSecretPulledImages", "NeverVerifyPreloadedImages")
	}
	return nil
}

// gatedDefault fills in a default that exists only while a gate is on. For this the document's gate counts before the flag's.
func (k *KubeletSettings) gatedDefault(n *yamldoc.Node, gate, text string) *yamldoc.Node {
	on := k.Gates().Enabled(gate)
	if written := k.Document.Get("featureGates").Get(gate); written.IsSet() {
		on = written.IsTrue()
	}
	if on && n.IsZero() {
		return n.Instead(yamldoc.String, text)
	}
	return n
}

// hardThresholds adds the default thresholds, which one threshold of the user's own turns off unless they are to be merged.
func (k *KubeletSettings) hardThresholds(n *yamldoc.Node) *yamldoc.Node {
	if n.IsSet() && !k.Document.Get("mergeDefaultEvictionSettings").IsTrue() {
		return n
	}
	merged := n.Instead(yamldoc.Map, "")
	merged.Children = append(merged.Children, n.Entries()...)
	for _, threshold := range [][2]string{
		{"memory.available", "100Mi"},
		{"nodefs.available", "10%"},
		{"nodefs.inodesFree", "5%"},
		{"imagefs.available", "15%"},
		{"imagefs.inodesFree", "5%"},
	} {
		if !n.Get(threshold[0]).IsSet() {
			merged.Add(threshold[0], yamldoc.String, threshold[1])
		}
	}
	return merged
}

// textOf puts another node's string in the place of n. Without such a string the value is unknown.
func textOf(n, source *yamldoc.Node) *yamldoc.Node {
	if source.Str() == "" {
		return unknown(n)
	}
	return n.Instead(yamldoc.String, source.Str())
}

func unknown(n *yamldoc.Node) *yamldoc.Node {
	n = n.Instead(yamldoc.Absent, "")
	n.Broken = true
	return n
}
