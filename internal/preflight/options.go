package preflight

import (
	"fmt"
	"math"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// The operations. Auto is only asked for. Member and EtcdOnly are only reported, for hosts on which kubeadm has nothing to do.
const (
	Auto         = "auto"
	Init         = "init"
	Join         = "join"
	UpgradeApply = "upgrade-apply"
	UpgradeNode  = "upgrade-node"
	Reset        = "reset"
	Member       = "member"
	EtcdOnly     = "etcd"
)

// The parts that a host plays, beside EtcdOnly. AnyNode is a worker unless its configuration says otherwise.
const (
	FirstControlPlane = "first-control-plane"
	ControlPlane      = "control-plane"
	Worker            = "worker"
	AnyNode           = "node"
)

// The stages of an installation.
const (
	Bare  = "bare"
	Ready = "ready"
)

// Where etcd runs.
const (
	LocalEtcd    = "local"
	ExternalEtcd = "external"
)

// Operations lists what can be asked for.
func Operations() []string { return []string{Auto, Init, Join, UpgradeApply, UpgradeNode, Reset} }

// Roles lists the parts that a host can be given.
func Roles() []string { return []string{FirstControlPlane, ControlPlane, Worker, AnyNode, EtcdOnly} }

// ProxyModes lists the modes of kube-proxy on Linux.
func ProxyModes() []string { return []string{"iptables", "ipvs", "nftables"} }

// Options is what the user decides.
type Options struct {
	Operation, Stage, Role string
	// Config is kubeadm's file, and KubeletConfig the one that the kubelet runs from.
	Config, KubeletConfig string
	// ConfigOptional tells to go on without Config if the host has no such file.
	ConfigOptional bool
	// ConfigDir is searched for kubespray's files, in place of those that are not given.
	ConfigDir string
	// PatchesDir is what kubeadm is given as --patches. It counts before the one in Config.
	PatchesDir string
	// Fresh has the files that kubespray will write, by their paths. If it is not nil, kubespray also renews the kubelet's unit
	// and the credentials for a join, and upgrades a member that runs another version.
	Fresh map[string]string
	// Further makes more checks, once the plan is known. It may be nil.
	Further func(*Plan) []Check
	Assumed Assumed
	// Planned is set where the cluster to join does not exist yet, and the same inventory will create it.
	Planned *PlannedCluster
	Ignore  []string
	// PullImages and EtcdLatency switch on the two checks that write.
	PullImages, EtcdLatency bool
	// Timeout bounds each probe.
	Timeout time.Duration
	Lint    lint.Options
}

// DefaultOptions returns the options that hold unless the user says otherwise.
func DefaultOptions() Options {
	return Options{Operation: Auto, Stage: Ready, Timeout: 10 * time.Second}
}

// IsUpgrade reports whether the operation is one of the two upgrades.
func (o Options) IsUpgrade() bool { return o.Operation == UpgradeApply || o.Operation == UpgradeNode }

// PlannedCluster is a cluster as the file of its first control plane describes it.
type PlannedCluster struct {
	// Host is that control plane's name in the inventory.
	Host string `json:"host"`
	// Config has the documents that its init will store in the cluster, and is "" if it has no file.
	Config string `json:"config"`
}

// Assumed holds settings from an inventory. Each counts only where no file has the document that would set it.
type Assumed struct {
	NodeName, CRISocket, AdvertiseAddress string
	BindPort                              int
	// AccessAddress is where other hosts reach an etcd that the installer runs here, if that is not the advertise address.
	AccessAddress string

	ControlPlaneEndpoint, PodSubnet, ServiceSubnet string
	Etcd, EtcdDataDir, ProxyMode                   string
	// NodeMaskSize is the size of a node's share of an IPv4 pod range.
	NodeMaskSize int
}

// Validate refuses values that no check could use.
func (o Options) Validate() error {
	for _, ranges := range []string{o.Assumed.PodSubnet, o.Assumed.ServiceSubnet} {
		if ranges != "" && model.ParseCIDRs(ranges) == nil {
			return fmt.Errorf("%s is not a range such as 10.244.0.0/16, or two with a comma between", words.Quote(ranges))
		}
	}
	for _, address := range [][2]string{{"advertise", o.Assumed.AdvertiseAddress}, {"access", o.Assumed.AccessAddress}} {
		if _, ok := model.ParseIP(address[1]); !ok && address[1] != "" {
			return fmt.Errorf("the %s address %s is not an IP address", address[0], words.Quote(address[1]))
		}
	}
	switch {
	case o.Assumed.BindPort < 0 || o.Assumed.BindPort > math.MaxUint16:
		return fmt.Errorf("the bind port %d is not from 1 to 65535", o.Assumed.BindPort)
	case o.Assumed.NodeMaskSize < 0 || o.Assumed.NodeMaskSize > 32:
		return fmt.Errorf("the node mask size %d is not from 1 to 32", o.Assumed.NodeMaskSize)
	case o.Timeout <= 0:
		return fmt.Errorf("the timeout %s is not positive", o.Timeout)
	}
	return nil
}
