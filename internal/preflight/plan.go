package preflight

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
)

// KubeletConf is where kubeadm writes the kubelet's kubeconfig.
const KubeletConf = "/etc/kubernetes/kubelet.conf"

// Inputs is what has to be known before the host is probed.
type Inputs struct {
	Options
	Kubeadm, Kubernetes Version
	// Installed is the kubeadm on the host, or zero if none was found.
	Installed Version
	// File is kubeadm's file, and Shared one with the ClusterConfiguration that a join file lacks. Both may be nil.
	File, Shared *model.View
	Kubelet      KubeletSources
	Membership   Membership
	Hostname     string
	// Patches are the files of the operation's patches directory, in order.
	Patches []*input.File
	// PatchesErr is why they could not all be read.
	PatchesErr error
	// PodConfigs are the files that the running static pods name. They are looked for only before an upgrade.
	PodConfigs []NamedFile
	// HasManifests tells that the host has the API server's static pod.
	HasManifests bool
}

// Plan is the operation that a host is judged for, with the settings that hold for it.
type Plan struct {
	Inputs
	// Operation is never Auto. Step is the same, but for a member it is the one that made it so.
	Operation, Step string
	ControlPlane    bool

	// node registers the host, and is nil without a file.
	node *model.Document
	// cluster is never nil, but may have no documents.
	cluster *model.View
	kubelet kubelet
}

// NewPlan works out the operation. A role counts before the kinds in the file, which may serve several hosts.
func NewPlan(in Inputs) *Plan {
	empty := &model.View{File: &input.File{ByKubeadm: true}, Target: version.NewTarget(in.Kubeadm.Release, in.Kubernetes.Release)}
	in.File = cmp.Or(in.File, empty)
	p := &Plan{Inputs: in, cluster: cmp.Or(in.Shared, in.File)}
	p.Step = p.chooseStep()
	p.node = cmp.Or(in.File.Init, in.File.Join)
	if p.Step == Join {
		p.node = cmp.Or(in.File.Join, in.File.Init)
	}
	switch p.Step {
	case Init, UpgradeApply:
		p.ControlPlane = true
	case UpgradeNode:
		p.ControlPlane = in.HasManifests
	case Join:
		p.ControlPlane = in.File.Join.Get("controlPlane").IsSet() || in.Role == ControlPlane || in.Role == FirstControlPlane
	}
	p.Operation = p.Step
	if in.Operation == Auto && (p.Step == Init || p.Step == Join) && in.Membership.IsMember() {
		p.Operation, p.ControlPlane = Member, in.HasManifests
	}
	p.kubelet = newKubelet(p)
	return p
}

func (p *Plan) chooseStep() string {
	file := p.File
	switch {
	case p.Role == EtcdOnly:
		return EtcdOnly
	case p.Options.Operation != Auto:
		return p.Options.Operation
	case p.Role == ControlPlane || p.Role == Worker:
		return Join
	case file.Init != nil:
		return Init
	case file.Join != nil:
		return Join
	case file.Upgrade != nil && p.HasManifests:
		return UpgradeApply
	case file.Upgrade != nil:
		return UpgradeNode
	case file.Reset != nil:
		return Reset
	case p.Role == AnyNode:
		return Join
	}
	return Init
}

func (p *Plan) is(operations ...string) bool { return slices.Contains(operations, p.Operation) }

func (p *Plan) isNew() bool { return p.is(Init, Join) }

// IsUpgrade reports whether the host is judged for one of the two upgrades.
func (p *Plan) IsUpgrade() bool { return p.is(UpgradeApply, UpgradeNode) }

func (p *Plan) isBare() bool { return p.Stage == Bare && p.isNew() }

// RunsKubelet reports whether the host is, or will be, a node.
func (p *Plan) RunsKubelet() bool { return !p.is(Reset, EtcdOnly) }

// LackingKind returns the kind that an explicit init or join needs and the given file does not have, or "".
func (p *Plan) LackingKind() string {
	switch {
	case p.Config == "":
	case p.Options.Operation == Init && p.File.Init == nil:
		return input.InitKind
	case p.Options.Operation == Join && p.File.Join == nil:
		return input.JoinKind
	}
	return ""
}

// section returns the document that configures the operation, and the path within it.
func (p *Plan) section() (*model.Document, string) {
	switch p.Step {
	case UpgradeApply:
		return p.File.Upgrade, "apply."
	case UpgradeNode:
		return p.File.Upgrade, "node."
	case Reset:
		return p.File.Reset, ""
	}
	return p.node, "nodeRegistration."
}

// IgnoreList merges the user's list with the one that kubeadm reads from its file for the operation.
func (p *Plan) IgnoreList() IgnoreList {
	document, prefix := p.section()
	if p.Step == UpgradeNode && p.Kubeadm.Release <= 30 {
		document = nil
	}
	return ParseIgnoreList(p.Ignore...).WithConfig(document.Get(prefix + "ignorePreflightErrors").Strings())
}

// PatchDirectory returns the directory of the operation's patches, or "".
func (p *Plan) PatchDirectory() string {
	document, prefix := p.section()
	return document.Get(strings.TrimPrefix(prefix, "nodeRegistration.") + "patches.directory").Str()
}

// setting returns a field of a document or, where there is no such document, what the inventory says.
func setting(document *model.Document, path, assumed string) string {
	if document == nil {
		return assumed
	}
	return document.Value(path).Str()
}

// nodeName returns the name that the host registers under, and whether that is merely its hostname.
func (p *Plan) nodeName() (name string, fromHost bool) {
	name = cmp.Or(p.kubelet.flags["hostname-override"], setting(p.node, "nodeRegistration.name", p.Assumed.NodeName))
	if !p.isNew() {
		name = cmp.Or(p.Membership.Name, name)
	}
	return strings.ToLower(strings.TrimSpace(cmp.Or(name, p.Hostname))), name == ""
}

func (p *Plan) bindPort() int {
	if p.node == nil {
		return cmp.Or(p.Assumed.BindPort, model.DefaultBindPort)
	}
	return int(p.node.BindPort())
}

// advertised returns the advertise address, unless kubeadm is left to choose it.
func (p *Plan) advertised() (netip.Addr, bool) {
	text := p.Assumed.AdvertiseAddress
	if p.node != nil {
		text = p.node.LocalEndpoint().Get("advertiseAddress").Str()
	}
	address, ok := model.ParseIP(text)
	return address, ok && !address.IsUnspecified()
}

func (p *Plan) podRanges() []netip.Prefix {
	return model.ParseCIDRs(setting(p.cluster.Cluster, "networking.podSubnet", p.Assumed.PodSubnet))
}

func (p *Plan) serviceRanges() []netip.Prefix {
	assumed := p.Assumed.ServiceSubnet
	if p.Step == Init {
		assumed = cmp.Or(assumed, "10.96.0.0/12")
	}
	return model.ParseCIDRs(setting(p.cluster.Cluster, "networking.serviceSubnet", assumed))
}

func (p *Plan) ranges() []netip.Prefix { return append(p.serviceRanges(), p.podRanges()...) }

func (p *Plan) args(section string) model.Args {
	return model.ArgsOf(p.cluster.Cluster.Get(section + ".extraArgs"))
}

// hasLocalEtcd reports whether kubeadm runs etcd on this host, which is its default.
func (p *Plan) hasLocalEtcd() bool {
	if p.cluster.Cluster == nil {
		return p.ControlPlane && p.Assumed.Etcd != ExternalEtcd
	}
	return p.ControlPlane && !p.cluster.Cluster.Get("etcd.external").IsSet()
}

// etcdIsUntold reports whether a local etcd is only a guess: a join file does not describe the cluster.
func (p *Plan) etcdIsUntold() bool {
	return p.is(Join) && p.cluster.Cluster == nil && p.Assumed.Etcd == ""
}

func (p *Plan) etcdDataDir() string {
	return cmp.Or(p.cluster.Cluster.Get("etcd.local.dataDir").Str(), p.Assumed.EtcdDataDir, "/var/lib/etcd")
}

// runsEtcd also counts an etcd that the installer runs on the host, for which the inventory names a directory.
func (p *Plan) runsEtcd() bool {
	return p.hasLocalEtcd() || p.is(EtcdOnly) || p.Assumed.Etcd == ExternalEtcd && p.Assumed.EtcdDataDir != ""
}

func (p *Plan) caCertPath() string {
	if p.Step == Join && p.File.Join != nil {
		return p.File.Join.Value("caCertPath").Str()
	}
	return cmp.Or(p.cluster.Cluster.Get("certificatesDir").Str(), "/etc/kubernetes/pki") + "/ca.crt"
}
