package checkname

const (
	anyNode  = "all but reset"
	anyFleet = "the role"
)

var ownChecks = []Declaration{
	{
		Name: "Membership", Scope: Node, Own: true, When: "auto, on a host with a kubelet.conf", Level: warns,
		Summary: "The host is a working member of a cluster, and so is spared the checks for a new node.",
		Remedy:  "start the kubelet and the control plane; if the files are left from a failed attempt, run kubeadm reset",
	},
	{
		Name: "CgroupDriver", Scope: Node, Own: true, When: anyNode, Level: failsOrWarn,
		Summary: "The kubelet and the running runtime use the same cgroup driver.",
		Remedy:  "give both the same driver: cgroupDriver for the kubelet, SystemdCgroup for containerd",
	},
	{
		Name: "FailSwapOn", Scope: Node, Own: true, When: anyNode, Level: failsOrWarn,
		Summary: "Swap is off, or the kubelet has failSwapOn: false. Otherwise the kubelet does not start.",
		Remedy:  "run swapoff -a and remove swap from /etc/fstab, or set failSwapOn: false for the kubelet",
	},
	{
		Name: "ResolvConf", Scope: Node, Own: true, When: anyNode, Level: failsOrWarn,
		Summary: "The resolver file that the kubelet will use exists. A loopback server in it is a warning.",
		Remedy:  "set the kubelet's resolvConf to a file on this node that names servers which pods can reach",
	},
	{
		Name: "FailCgroupV1", Scope: Node, Own: true, When: anyNode, Level: failsOrWarn,
		Summary: "The host has cgroup v2, or the kubelet of the wanted version accepts v1.",
		Remedy:  "boot with systemd.unified_cgroup_hierarchy=1, or set failCgroupV1: false for the kubelet",
	},
	{
		Name: "RangeOverlap", Scope: Node, Own: true, When: anyNode, Level: failsOrWarn,
		Summary: "The pod and service ranges are clear of the host's addresses and routes. " +
			"It is an error if the host has the address of the kubernetes or DNS service.",
		Remedy: "choose a podSubnet and a serviceSubnet that the host's networks do not use",
	},
	{
		Name: "BridgeNetfilter", Scope: Node, Own: true, When: anyNode, Level: warns,
		Summary: "Bridged packets pass through netfilter, which bridge-based network plugins such as Flannel need.",
		Remedy:  "load br_netfilter and set net.bridge.bridge-nf-call-iptables=1, unless the network plugin uses no bridge",
	},
	{
		Name: "IPForwarding", Scope: Node, Own: true, When: "join, upgrade, member", Level: failsOrWarn,
		Summary: "The kernel forwards packets, in the cases where kubeadm does not look.",
		Remedy:  "switch forwarding on with sysctl, and keep it in /etc/sysctl.d",
	},
	{
		Name: "AdvertiseAddress", Scope: Node, Own: true, When: newControlPlane, Level: failsOrWarn,
		Summary: "The advertise address is one of the host's. It is an error if a local etcd has to listen there, or if kubeadm finds none to choose.",
		Remedy:  "set localAPIEndpoint.advertiseAddress to an address of this host",
	},
	{
		Name: "ControlPlaneEndpoint", Scope: Node, Own: true, When: newNode, Level: failsOrWarn,
		Summary: "The names in controlPlaneEndpoint and in the discovery endpoint resolve.",
		Remedy:  "add the name to DNS or /etc/hosts",
	},
	{
		Name: "Clock", Scope: Node, Own: true, When: anyNode, Level: failsOrWarn,
		Summary: "The clock is synchronised. It is an error if the cluster's CA certificate is not valid at the host's time.",
		Remedy:  "set the clock and run a time service such as chrony",
	},
	{
		Name: "DiskSpace", Scope: Node, Own: true, When: anyNode, Level: failsOrWarn,
		Summary: "The kubelet, the runtime and etcd have room. It is an error if a new node is below the kubelet's threshold nodefs.available.",
		Remedy:  "free some space, or enlarge the file system",
	},
	{
		Name: "EtcdDiskLatency", Scope: Node, Own: true, When: "hosts that run etcd", Level: warns,
		Summary: "99 of 100 synced writes to etcd's disk take under 10 ms. It writes, so it runs only with etcd_latency.",
		Remedy:  "put etcd's data directory on a faster disk, or on one of its own",
	},
	{
		Name: "ProxyModules", Scope: Node, Own: true, When: anyNode, Level: warns,
		Summary: "The kernel has the modules that kube-proxy's mode needs: built in, loaded or installed.",
		Remedy:  "install the kernel's extra modules, or choose another mode for kube-proxy",
	},
	{
		Name: "NamedFiles", Scope: Node, Own: true, When: anyNode, Level: failsOrWarn,
		Summary: "The files and directories that the configuration names are on the node.",
		Remedy:  "put the file on the node before kubeadm runs, or correct the path",
	},
	{
		Name: "DuplicateNodeName", Scope: Fleet, Own: true, When: anyFleet, Level: fails,
		Summary: "No two hosts register under one name.",
		Remedy:  "give each host its own hostname or nodeRegistration.name",
	},
	{
		Name: "DuplicateProductUUID", Scope: Fleet, Own: true, When: anyFleet, Level: warns,
		Summary: "No two hosts have one product UUID.",
		Remedy:  "give each cloned machine its own UUID in the hypervisor",
	},
	{
		Name: "DuplicateMAC", Scope: Fleet, Own: true, When: anyFleet, Level: failsOrWarn,
		Summary: "No two hosts have one MAC address on a physical interface. It is an error if they have different addresses of one subnet.",
		Remedy:  "give each interface its own MAC address",
	},
	{
		Name: "DuplicateMachineID", Scope: Fleet, Own: true, When: anyFleet, Level: warns,
		Summary: "No two hosts have one machine ID.",
		Remedy:  "empty /etc/machine-id on the clones, run systemd-machine-id-setup and reboot",
	},
	{
		Name: "ClockSkew", Scope: Fleet, Own: true, When: anyFleet, Level: failsOrWarn,
		Summary: "The hosts' clocks agree within a second. From five minutes on it is an error: new certificates are not yet valid.",
		Remedy:  "synchronise all hosts with the same time servers",
	},
	{
		Name: "MixedVersions", Scope: Fleet, Own: true, When: anyFleet, Level: warns,
		Summary: "The hosts have the same versions of kubeadm, the kubelet and the runtime.",
		Remedy:  "install the same versions on all hosts, unless an upgrade is under way",
	},
	{
		Name: "MixedCgroupDrivers", Scope: Fleet, Own: true, When: anyFleet, Level: warns,
		Summary: "The runtimes of all hosts use the same cgroup driver.",
		Remedy:  "give all runtimes the same cgroup driver",
	},
	{
		Name: "SharedResolvConf", Scope: Fleet, Own: true, When: anyFleet, Level: failsOrWarn,
		Summary: "The resolvConf that kubeadm hands to every node suits every node.",
		Remedy:  "set resolvConf for each node with a kubeletconfiguration patch, or run the same resolver on all hosts",
	},
	{
		Name: "PodRangeSize", Scope: Fleet, Own: true, When: anyFleet, Level: failsOrWarn,
		Summary: "The pod range has a subnet for every node.",
		Remedy:  "widen podSubnet, or raise the controller manager's node-cidr-mask-size",
	},
	{
		Name: "NotCompared", Scope: Fleet, Own: true, When: anyFleet, Level: warns,
		Summary: "Every host of the inventory took part in the comparison.",
		Remedy:  "make the hosts reachable, or remove them from the inventory",
	},
}
