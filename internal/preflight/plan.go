package preflight

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/patched"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
)

// KubeletConf is where kubeadm writes the kubelet's kubeconfig.
const KubeletConf = "/etc/kubernetes/kubelet.conf"

// BootstrapKubeletConf is the kubeconfig with which a joining kubelet requests its certificate.
const BootstrapKubeletConf = "/etc/kubernetes/bootstrap-kubelet.conf"

// KubeletPort is the port that kubeadm tries, whatever the kubelet is configured with.
const KubeletPort = model.KubeletPort

// KubesprayKubeletFile is the name of the file that kubespray has the kubelet run from.
const KubesprayKubeletFile = "kubelet-config.yaml"

// Manifest returns the path of a static pod.
func Manifest(component string) string { return model.ManifestDir + "/" + component + ".yaml" }

// Inputs is what has to be known before the host is probed.
type Inputs struct {
	Options
	Kubeadm, Kubernetes version.Version
	// Installed is the kubeadm on the host, or zero if none was found.
	Installed version.Version
	// File is kubeadm's file, and Shared one with the ClusterConfiguration that a join file lacks. Both may be nil.
	File, Shared *model.View
	// Stored is the configuration that the cluster keeps, before a join or an upgrade. It may be nil.
	Stored *model.View
	// ClusterCA is the verified authority of the cluster that the host is about to join, as PEM, or "".
	ClusterCA      string
	KubeletSources KubeletSources
	Membership     Membership
	Hostname       string
	// Patches are the files of the operation's patches directory, in order.
	Patches []*input.File
	// PatchesErr is why they could not all be read.
	PatchesErr error
	// PodConfigs are the files that the static pods' flags name as their configuration, and those that these name.
	PodConfigs []model.NamedFile
	// HasDirectory tells which of the directories that kubeadm mounts if it finds them are there. It may be nil.
	HasDirectory func(string) bool
	// HasManifests tells that the host has the API server's static pod.
	HasManifests bool
}

// Plan is the operation that a host is judged for, with the settings that hold for it.
type Plan struct {
	Inputs
	// Operation is never Auto. Step is the same, but for a member it is the one that made it so.
	Operation, Step string
	ControlPlane    bool

	// Node registers the host, and is nil without a file.
	Node *model.Document
	// View describes the cluster, with this host's patches on its static pods. It is never nil, but may have no documents.
	View    *model.View
	Kubelet *Kubelet
}

// NewPlan works out the operation. A role counts before the kinds in the file, which may serve several hosts.
func NewPlan(in Inputs) *Plan {
	empty := &model.View{File: &input.File{ByKubeadm: true}, Target: version.NewTarget(in.Kubeadm.Release, in.Kubernetes.Release)}
	in.File = cmp.Or(in.File, empty)
	p := &Plan{Inputs: in, View: cmp.Or(in.Stored, in.Shared, in.File)}
	p.Step = p.chooseStep()
	p.Node = cmp.Or(in.File.Init, in.File.Join)
	if p.Step == Join {
		p.Node = cmp.Or(in.File.Join, in.File.Init)
	}
	if p.View == in.Stored && (p.Step == UpgradeApply || p.Step == UpgradeNode) {
		p.Node = in.Stored.Init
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
	if len(in.Patches) > 0 {
		p.View = patched.View(p.View, in.Patches, in.HasDirectory)
	}
	p.Kubelet = newKubelet(p)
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

// Is reports whether the operation is one of some.
func (p *Plan) Is(operations ...string) bool { return slices.Contains(operations, p.Operation) }

// IsNew reports whether the host has yet to become a node.
func (p *Plan) IsNew() bool { return p.Is(Init, Join) }

// IsUpgrade reports whether the host is judged for one of the two upgrades.
func (p *Plan) IsUpgrade() bool { return p.Is(UpgradeApply, UpgradeNode) }

// IsBare reports whether an installer has yet to prepare the host.
func (p *Plan) IsBare() bool { return p.Stage == Bare && p.IsNew() }

// RunsKubelet reports whether the host is, or will be, a node.
func (p *Plan) RunsKubelet() bool { return !p.Is(Reset, EtcdOnly) }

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

// Section returns the document that configures the operation, and the path within it.
func (p *Plan) Section() (*model.Document, string) {
	switch p.Step {
	case UpgradeApply:
		return p.File.Upgrade, "apply."
	case UpgradeNode:
		return p.File.Upgrade, "node."
	case Reset:
		return p.File.Reset, ""
	}
	return p.Node, "nodeRegistration."
}

// IgnoreList merges the user's list with the one that kubeadm reads from its file for the operation.
func (p *Plan) IgnoreList() IgnoreList {
	document, prefix := p.Section()
	if p.Step == UpgradeNode && !p.Kubeadm.Has(&catalog.UpgradeNodeReadsIgnoreList) {
		document = nil
	}
	return ParseIgnoreList(p.Ignore...).WithConfig(document.Get(prefix + "ignorePreflightErrors").Strings())
}

// SkipPhases returns the phases that the operation leaves out.
func (p *Plan) SkipPhases() []string {
	document, prefix := p.Section()
	return document.Get(strings.TrimPrefix(prefix, "nodeRegistration.") + "skipPhases").Strings()
}

// PatchDirectory returns the directory of the operation's patches, or "".
func (p *Plan) PatchDirectory() string {
	document, prefix := p.Section()
	if p.IsUpgrade() && document == nil && p.ByKubespray() {
		document, prefix = p.File.Init, "" // kubespray gives every upgrade the patches of its init
	}
	return cmp.Or(p.PatchesDir, document.Get(strings.TrimPrefix(prefix, "nodeRegistration.")+"patches.directory").Str())
}

// ByKubespray reports whether the kubelet runs from kubespray's file.
func (p *Plan) ByKubespray() bool {
	return p.KubeletSources.File != nil && path.Base(p.KubeletSources.File.Name) == KubesprayKubeletFile
}
