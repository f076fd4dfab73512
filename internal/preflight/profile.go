package preflight

import (
	"net/netip"
)

// Resolver is how a resolver file serves pods.
type Resolver string

// The states of a resolver file.
const (
	ResolverMissing  Resolver = "missing"
	ResolverLoopback Resolver = "loopback"
	ResolverUsable   Resolver = "usable"
)

// Profile is what one host is compared with the others by. A field is empty where it is not known.
type Profile struct {
	// NodeName is empty for a host that only runs etcd. Renamable tells that it is merely a bare host's name, which installers often change.
	NodeName  string `json:"node_name,omitempty"`
	Renamable bool   `json:"renamable,omitempty"`

	ProductUUID string `json:"product_uuid,omitempty"`
	// MachineID is a digest, because the ID itself is meant to stay on the host.
	MachineID string `json:"machine_id,omitempty"`
	Links     []Link `json:"links,omitempty"`
	// Time is the host's clock at the start and at the end of the run, in seconds since 1970.
	Time [2]float64 `json:"time"`

	Kubelet      string `json:"kubelet,omitempty"`
	Runtime      string `json:"runtime,omitempty"`
	Kubeadm      string `json:"kubeadm,omitempty"`
	CgroupDriver string `json:"cgroup_driver,omitempty"`

	// Resolvers holds the state of each resolver file that the kubelet may be given.
	Resolvers map[string]Resolver `json:"resolvers,omitempty"`
	// SharesResolvConf is what the cluster hands to joining nodes, or will after this host's init. It points to "" for nothing.
	SharesResolvConf *string `json:"shares_resolv_conf,omitempty"`
	// TakesResolvConf tells that the host's kubelet gets that, and SurelyTakes that no unseen patch or installer can change it.
	TakesResolvConf bool `json:"takes_resolv_conf,omitempty"`
	SurelyTakes     bool `json:"surely_takes,omitempty"`

	PodRanges []PodRange `json:"pod_ranges,omitempty"`
	Obstacles []Obstacle `json:"obstacles,omitempty"`
	// Ignores is the host's whole ignore list, which also covers its part in a fault of the fleet.
	Ignores []string `json:"ignores,omitempty"`
}

// Link is a physical interface with one of its addresses.
type Link struct {
	MAC     string       `json:"mac"`
	Address netip.Prefix `json:"address"`
}

// PodRange is a range from which the controller manager gives each node a subnet.
type PodRange struct {
	Range    netip.Prefix `json:"range"`
	NodeMask int          `json:"node_mask"`
	// Guessed tells that nothing says whether the cluster uses such subnets, or of what size.
	Guessed bool `json:"guessed,omitempty"`
}

// Obstacle is a fault of etcd that a member sees, and that keeps control planes from joining.
type Obstacle struct {
	Message string `json:"message"`
	Remedy  string `json:"remedy"`
	// StopsWorkers tells that it keeps every host from joining.
	StopsWorkers bool `json:"stops_workers,omitempty"`
	// Spares is the address of the one control plane that can still join, or "".
	Spares string `json:"spares,omitempty"`
}
