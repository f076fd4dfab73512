package checkname

const (
	newNode         = "init, join"
	newControlPlane = "init, control-plane join"
	clusterUpgrade  = "upgrade-check"

	fails       = "error"
	warns       = "warning"
	failsOrWarn = "error or warning"
)

var retired = []string{
	"DirAvailable--etc-kubernetes-manifests",
	"FileContent--proc-sys-net-bridge-bridge-nf-call-iptables",
	"FileContent--proc-sys-net-bridge-bridge-nf-call-ip6tables",
	"IsDockerSystemdCheck",
	"Service-Docker",
	"Port-10251",
	"Port-10252",
}

var kubeadmChecks = []Declaration{
	{
		Name: "IsPrivilegedUser", Scope: Node, When: "all", Level: fails,
		Summary: "The user is root.",
		Remedy:  "run as root; in Ansible, set become: true",
	},
	{
		Name: "NumCPU", Scope: Node, When: newControlPlane, Level: fails,
		Summary: "The host has at least 2 CPUs.",
		Remedy:  "give the host more CPUs",
	},
	{
		Name: "Mem", Scope: Node, When: newControlPlane, Level: fails,
		Summary: "The host has at least 1700 MiB of memory.",
		Remedy:  "give the host more memory",
	},
	{
		Name: "KubernetesVersion", Scope: Node, When: newControlPlane, Level: warns,
		Summary: "The wanted version is of no later minor than kubeadm.",
		Remedy:  "install the kubeadm of the wanted version",
	},
	{
		Name: "Firewalld", Scope: Node, When: newControlPlane, Level: warns,
		Summary: "firewalld is not active.",
		Remedy:  "open the ports of the API server and the kubelet, or stop firewalld",
	},
	{
		Name: "Port-<port>", Scope: Node, When: newNode, Level: fails,
		Summary: "The ports of the kubelet, the control plane and a local etcd are free.",
		Remedy:  "stop the program that listens there; after a failed init or join, run kubeadm reset",
		Usual:   []string{"Port-6443", "Port-10250", "Port-10257", "Port-10259", "Port-2379", "Port-2380"},
	},
	{
		Name: "FileAvailable-<path>", Scope: Node, When: newNode, Level: fails,
		Summary: "The manifests, kubeconfigs and CA certificate that kubeadm will write do not exist yet.",
		Remedy:  "if the file is left from an earlier attempt, run kubeadm reset",
		Usual: []string{
			"FileAvailable--etc-kubernetes-manifests-kube-apiserver.yaml",
			"FileAvailable--etc-kubernetes-manifests-kube-controller-manager.yaml",
			"FileAvailable--etc-kubernetes-manifests-kube-scheduler.yaml",
			"FileAvailable--etc-kubernetes-manifests-etcd.yaml",
			"FileAvailable--etc-kubernetes-kubelet.conf",
			"FileAvailable--etc-kubernetes-bootstrap-kubelet.conf",
			"FileAvailable--etc-kubernetes-pki-ca.crt",
		},
	},
	{
		Name: "DirAvailable-<path>", Scope: Node, When: newControlPlane, Level: fails,
		Summary: "The data directory of a local etcd is empty.",
		Remedy:  "move the old data away, or point etcd.local.dataDir at an empty directory",
		Usual:   []string{"DirAvailable--var-lib-etcd"},
	},
	{
		Name: "HTTPProxy", Scope: Node, When: newNode, Level: warns,
		Summary: "The API server is not reached through a proxy.",
		Remedy:  "add the address to NO_PROXY",
	},
	{
		Name: "HTTPProxyCIDR", Scope: Node, When: newControlPlane, Level: warns,
		Summary: "Services and pods are not reached through a proxy.",
		Remedy:  "add the range to NO_PROXY",
	},
	{
		Name: "CRI", Scope: Node, When: "all but reset", Level: fails,
		Summary: "The container runtime answers and is ready. kubeadm misses a dead runtime in 1.31 to 1.34, and on an upgrade before 1.35.",
		Remedy:  "start the runtime with its CRI plugin enabled, or correct nodeRegistration.criSocket",
	},
	{
		Name: "ContainerRuntimeVersion", Scope: Node, When: "all but reset, from 1.35", Level: failsOrWarn,
		Summary: "The runtime has the CRI call RuntimeConfig. It is an error if the runtime cannot be asked.",
		Remedy:  "install containerd 2.0, CRI-O 1.28 or a later one",
	},
	{
		Name: "Swap", Scope: Node, When: newNode, Level: warns,
		Summary: "No swap is in use.",
		Remedy:  "run swapoff -a and remove swap from /etc/fstab, unless the kubelet is set up for swap",
	},
	{
		Name: "FileExisting-<program>", Scope: Node, When: newNode, Level: failsOrWarn,
		Summary: "The programs that the release needs are on PATH.",
		Remedy:  "install the program, or add its directory to PATH",
		Usual: []string{
			"FileExisting-conntrack", "FileExisting-cp", "FileExisting-crictl", "FileExisting-ebtables", "FileExisting-ethtool",
			"FileExisting-getent", "FileExisting-ip", "FileExisting-iptables", "FileExisting-losetup", "FileExisting-mount", "FileExisting-nsenter",
			"FileExisting-socat", "FileExisting-tc", "FileExisting-touch",
		},
	},
	{
		Name: "SystemVerification", Scope: Node, When: "init, join; upgrades from 1.33", Level: failsOrWarn,
		Summary: "The kernel's release, its build options and the cgroup controllers suit the release.",
		Remedy:  "boot a supported kernel with cgroup v2 and the needed controllers",
	},
	{
		Name: "Hostname", Scope: Node, When: newNode, Level: warns,
		Summary: "The node's name is well-formed and resolves.",
		Remedy:  "add the name to /etc/hosts or DNS, or set nodeRegistration.name",
	},
	{
		Name: "KubeletVersion", Scope: Node, When: newNode, Level: fails,
		Summary: "The kubelet is installed, at most three minors behind kubeadm and, on init, not ahead of the control plane.",
		Remedy:  "install the kubelet of the wanted version, in a directory on PATH",
	},
	{
		Name: "Service-Kubelet", Scope: Node, When: newNode, Level: warns,
		Summary: "The kubelet's service is enabled. From 1.35 the name is printed as Service-kubelet.",
		Remedy:  "run systemctl enable kubelet",
	},
	{
		Name: "FileContent-<setting>", Scope: Node, When: "init; join by token to an IP address", Level: fails,
		Summary: "The kernel forwards packets of each IP family in use.",
		Remedy:  "switch forwarding on with sysctl, and keep it in /etc/sysctl.d",
		Usual:   []string{"FileContent--proc-sys-net-ipv4-ip_forward", "FileContent--proc-sys-net-ipv6-conf-default-forwarding"},
	},
	{
		Name: "ExternalEtcdVersion", Scope: Node, When: "init", Level: fails,
		Summary: "Each endpoint of an external etcd answers, with a version that kubeadm supports.",
		Remedy:  "start or upgrade etcd, or correct etcd.external",
	},
	{
		Name: "ExternalEtcdClientCertificates", Scope: Node, When: "init; control-plane join without a certificate key", Level: fails,
		Summary: "The CA, certificate and key for an external etcd exist.",
		Remedy:  "copy the files to the node, or correct etcd.external",
	},
	{
		Name: "ImagePull", Scope: Node, When: "init, control-plane join and upgrade", Level: fails,
		Summary: "The control plane's images can be pulled. It really pulls them, so it runs only with pull_images.",
		Remedy:  "check imageRepository, and the runtime's access to that registry",
	},
	{
		Name: "CoreDNSUnsupportedPlugins", Scope: Cluster, When: clusterUpgrade, Level: fails,
		Summary: "kubeadm can carry every plugin of the Corefile over to the new CoreDNS.",
		Remedy:  "remove the plugin from the Corefile, or manage CoreDNS yourself and ignore the check",
	},
	{
		Name: "CoreDNSMigration", Scope: Cluster, When: clusterUpgrade, Level: fails,
		Summary: "kubeadm can migrate the Corefile.",
		Remedy:  "mend the Corefile, or manage CoreDNS yourself and ignore the check",
	},
	{
		Name: "CreateJob", Scope: Cluster, When: clusterUpgrade, Level: fails,
		Summary: "The cluster can run a Job in kube-system.",
		Remedy:  "make a node ready and schedulable",
	},
	{
		Name: "ControlPlaneNodesReady", Scope: Cluster, When: clusterUpgrade, Level: fails,
		Summary: "Every control-plane node is Ready.",
		Remedy:  "repair or remove the nodes that are not Ready",
	},
	{
		Name: "StaticPodManifest", Scope: Cluster, When: "upgrade-apply", Level: fails,
		Summary: "The manifests of the API server, the controller manager and the scheduler exist.",
		Remedy:  "run the upgrade on a control-plane node, or restore the manifest",
	},
}
