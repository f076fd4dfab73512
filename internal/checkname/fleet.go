package checkname

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
)

const anyFleet = "the role"

var fleetChecks = []Declaration{
	{
		Name: "DuplicateNodeName", Scope: Fleet, Own: true, When: anyFleet, Level: finding.Error,
		Summary: "No two hosts register under one name.",
		Remedy:  "give each host its own hostname or nodeRegistration.name",
	},
	{
		Name: "DuplicateProductUUID", Scope: Fleet, Own: true, When: anyFleet, Level: finding.Warning,
		Summary: "No two hosts have one product UUID.",
		Remedy:  "give each cloned machine its own UUID in the hypervisor",
	},
	{
		Name: "DuplicateMAC", Scope: Fleet, Own: true, When: anyFleet, Level: finding.ErrorOrWarning,
		Summary: "No two hosts have one MAC address on a physical interface. It is an error if they have different addresses of one subnet.",
		Remedy:  "give each interface its own MAC address",
	},
	{
		Name: "DuplicateMachineID", Scope: Fleet, Own: true, When: anyFleet, Level: finding.Warning,
		Summary: "No two hosts have one machine ID.",
		Remedy:  "empty /etc/machine-id on the clones, run systemd-machine-id-setup and reboot",
	},
	{
		Name: "ClockSkew", Scope: Fleet, Own: true, When: anyFleet, Level: finding.ErrorOrWarning,
		Summary: "The hosts' clocks agree within a second. From five minutes on it is an error: new certificates are not yet valid.",
		Remedy:  "synchronise all hosts with the same time servers",
	},
	{
		Name: "MixedVersions", Scope: Fleet, Own: true, When: anyFleet, Level: finding.Warning,
		Summary: "The hosts have the same versions of kubeadm, the kubelet and the runtime.",
		Remedy:  "install the same versions on all hosts, unless an upgrade is under way",
	},
	{
		Name: "MixedCgroupDrivers", Scope: Fleet, Own: true, When: anyFleet, Level: finding.Warning,
		Summary: "The runtimes of all hosts use the same cgroup driver.",
		Remedy:  "give all runtimes the same cgroup driver",
	},
	{
		Name: "SharedResolvConf", Scope: Fleet, Own: true, When: anyFleet, Level: finding.ErrorOrWarning,
		Summary: "The resolvConf that kubeadm hands to every node suits every node.",
		Remedy:  "set resolvConf for each node with a kubeletconfiguration patch, or run the same resolver on all hosts",
	},
	{
		Name: "PodRangeSize", Scope: Fleet, Own: true, When: anyFleet, Level: finding.ErrorOrWarning,
		Summary: "The pod range has a subnet for every node.",
		Remedy:  "widen podSubnet, or raise the controller manager's node-cidr-mask-size",
	},
	{
		Name: "NotCompared", Scope: Fleet, Own: true, When: anyFleet, Level: finding.Warning,
		Summary: "Every host of the inventory took part in the comparison.",
		Remedy:  "make the hosts reachable, or remove them from the inventory",
	},
}
