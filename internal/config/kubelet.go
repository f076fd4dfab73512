package config

import (
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// KubeletType is the catalog's type of a KubeletConfiguration.
const KubeletType catalog.Type = "kubelet/v1beta1.KubeletConfiguration"

// KubeletSettings is what one node's kubelet runs with: its flags, then its document, then kubeadm's defaults, then its own.
type KubeletSettings struct {
	view *View
	// Node is the InitConfiguration or JoinConfiguration, and nil for a kubelet's own file.
	Node *Document
	// Document is nil where the file has none for this node.
	Document *Document
	Args     Args
	// Partial tells that the document is elsewhere, as on a join, so that a field without a flag is unknown.
	Partial bool

	overrides map[string]Args
}

// KubeletOf returns the settings on the node that a document registers. With nil it gives those of the kubelet document alone.
func (v *View) KubeletOf(node *Document) *KubeletSettings {
	k := &KubeletSettings{view: v, Node: node, Document: v.Kubelet, overrides: map[string]Args{}}
	if node != nil && node.Kind == JoinKind {
		k.Document, k.Partial = nil, true
	}
	k.Args = ArgsOf(node.Get("nodeRegistration.kubeletExtraArgs"))
	for _, arg := range k.Args {
		if flag, ok := catalog.Kubelet.Flag(arg.Flag(), v.Release); ok && flag.Field != "" {
			k.overrides[flag.Field] = append(k.overrides[flag.Field], arg)
		}
	}
	return k
}

// Gates returns the kubelet's feature gates. Its flag adds to the document's.
func (k *KubeletSettings) Gates() Gates {
	return NewGates(catalog.Kubelet, k.view.Release, k.Document.Get("featureGates"), k.Args)
}

// Value returns the setting at a dotted path, placed at the flag or the field that decides it. An unknown one is broken.
func (k *KubeletSettings) Value(path string) *yamldoc.Node {
	if args := k.overrides[path]; len(args) > 0 {
		field, _ := KubeletType.FieldAt(path, k.view.Release)
		return flagValue(args, field.Type)
	}
	n := k.Document.Get(path)
	if k.Document == nil && k.Node != nil {
		n = k.Node.Get("nodeRegistration.kubeletExtraArgs").Instead(yamldoc.Absent, "")
		n.Broken = k.Partial
	}
	if n.Broken {
		return n
	}
	if k.view.ByKubeadm {
		if filled := k.kubeadmDefault(n, path); filled != nil {
			return filled
		}
	}
	return withDefault(n, KubeletType, path, k.view.Release)
}

// kubeadmDefault returns what kubeadm writes in place of n, or nil where it leaves the field alone.
func (k *KubeletSettings) kubeadmDefault(n *yamldoc.Node, path string) *yamldoc.Node {
	cluster := k.view.Cluster
	switch {
	case path == "rotateCertificates" && !n.IsTrue():
		return n.Instead(yamldoc.Bool, "true")
	case n.IsSet() && (n.Kind != yamldoc.String || n.Text != ""):
		return nil
	}
	switch path {
	case "staticPodPath":
		return n.Instead(yamldoc.String, "/etc/kubernetes/manifests")
	case "cgroupDriver":
		return n.Instead(yamldoc.String, "systemd")
	case "clusterDomain":
		return n.Instead(yamldoc.String, cluster.Value("networking.dnsDomain").Str())
	case "authentication.x509.clientCAFile":
		return n.Instead(yamldoc.String, cluster.Value("certificatesDir").Str()+"/ca.crt")
	case "clusterDNS":
		servers := n.Instead(yamldoc.List, "")
		if address, ok := k.view.DNSAddress(); ok {
			servers.Add("", yamldoc.String, address.String())
		}
		return servers
	}
	return nil
}

// flagValue gives the arguments of one flag the shape of its field. A value that has none comes back broken.
func flagValue(args Args, t catalog.Type) *yamldoc.Node {
	last := args[len(args)-1]
	n := last.ValueNode.Instead(yamldoc.String, last.Value)
	var err error
	switch {
	case t == catalog.Bool:
		var on bool
		on, err = strconv.ParseBool(last.Value)
		n.Kind, n.Text = yamldoc.Bool, strconv.FormatBool(on)
	case t.IsInteger():
		_, err = strconv.ParseInt(last.Value, 0, 64)
		n.Kind = yamldoc.Int
	case t == "[]string" || t == "map[]string":
		n.Kind = yamldoc.List
		if t.IsMap() {
			n.Kind = yamldoc.Map
		}
		for _, arg := range args {
			addMembers(n, arg)
		}
	case t.IsList() || t.IsMap():
		n.Broken = true
	}
	n.Broken = n.Broken || err != nil || last.ValueNode.Broken
	return n
}

func addMembers(n *yamldoc.Node, arg Arg) {
	separator := "="
	if flag := arg.Flag(); flag == "eviction-hard" || flag == "eviction-soft" {
		separator = "<"
	}
	for member := range strings.SplitSeq(arg.Value, ",") {
		name, value, isPair := strings.Cut(member, separator)
		switch {
		case member == "":
		case n.Kind == yamldoc.List:
			n.Add("", yamldoc.String, member)
		case isPair:
			n.Add(strings.TrimSpace(name), yamldoc.String, strings.TrimSpace(value))
		}
	}
}
