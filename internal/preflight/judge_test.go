package preflight

import (
	"cmp"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"io/fs"
	"maps"
	"net/netip"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/checkname"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
)

const (
	initFile    = "apiVersion: kubeadm.k8s.io/v1beta4\nkind: InitConfiguration\n"
	clusterFile = "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\n"
	joinFile    = "apiVersion: kubeadm.k8s.io/v1beta4\nkind: JoinConfiguration\n"
	kubeletFile = "apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\n"
	withKubelet = initFile + "---\n" + kubeletFile

	kernelConfig = "NAMESPACES NET_NS PID_NS IPC_NS UTS_NS CGROUPS CPUSETS MEMCG INET EXT4_FS PROC_FS FAIR_GROUP_SCHED NETFILTER_XT_MATCH_COMMENT " +
		"IP_NF_TARGET_REDIRECT CGROUP_CPUACCT CGROUP_DEVICE CGROUP_FREEZER CGROUP_PIDS CGROUP_SCHED CGROUP_BPF NF_CONNTRACK NF_NAT NF_TABLES"
)

// scene is a healthy host with cgroup v2, but for what spoil does. want lists the checks that then object, with a ! for each failure.
type scene struct {
	version, operation, file string
	inputs                   func(*Inputs)
	spoil                    func(*Facts)
	want                     string
}

func (s scene) plan() *Plan {
	in := Inputs{Options: DefaultOptions(), Hostname: "node1", Kubeadm: ParseVersion(cmp.Or(s.version, "1.36.8"))}
	in.Kubernetes, in.Operation = in.Kubeadm, cmp.Or(s.operation, Auto)
	if s.file != "" {
		in.File = model.NewView(input.Parse("file", []byte(s.file), ""), version.NewTarget(in.Kubeadm.Release, in.Kubeadm.Release))
	}
	if s.inputs != nil {
		s.inputs(&in)
	}
	return NewPlan(in)
}

func answer[T any](keys []string, fact Fact[T]) map[string]Fact[T] {
	facts := map[string]Fact[T]{}
	for _, key := range keys {
		facts[key] = fact
	}
	return facts
}

func (s scene) facts(plan *Plan) *Facts {
	probes := plan.Probes()
	facts := &Facts{
		CPUs: 2, Now: time.Now(), Synchronised: Fact[bool]{Value: true}, KubeletEnabled: Fact[bool]{Value: true}, Memory: Fact[uint64]{Value: 1700 << 20},
		Kernel:  Fact[Kernel]{Value: Kernel{"Linux", "6.1.0", "\nCONFIG_" + strings.ReplaceAll(kernelConfig, " ", "=y\nCONFIG_") + "=y\n"}},
		Cgroups: Fact[Cgroups]{Value: Cgroups{true, strings.Fields("cpu cpuset memory pids hugetlb io")}},
		Kubelet: Fact[string]{Value: "Kubernetes v" + plan.Kubernetes.Release.String() + ".0"},
		Runtime: Fact[Runtime]{Value: Runtime{Name: "containerd", HasRuntimeConfig: true, TellsDriver: true, CgroupDriver: "systemd"}},
		Network: Fact[Network]{Value: Network{
			[]Address{{Prefix: netip.MustParsePrefix("192.0.2.10/24"), Interface: "eth0"}}, []Route{{netip.MustParsePrefix("0.0.0.0/0"), "eth0"}},
		}},
		Texts: answer(probes.Texts, Fact[string]{Value: "1"}), Paths: answer(probes.Paths, Fact[Path]{Err: fs.ErrNotExist}),
		Disks: answer(probes.Disks, Fact[Disk]{Value: Disk{100 << 30, 50 << 30}}), Programs: answer(probes.Programs, Fact[string]{}),
		Ports: map[string]Fact[string]{}, Lookups: answer(probes.Lookups, Fact[[]string]{}), EtcdVersions: map[string]Fact[string]{},
	}
	facts.Texts[hostResolvConf] = Fact[string]{Value: "nameserver 192.0.2.53\n"}
	if s.spoil != nil {
		s.spoil(facts)
	}
	return facts
}

func cgroupV1(f *Facts) {
	f.Cgroups.Value = Cgroups{false, strings.Fields("cpu cpuacct cpuset devices freezer memory pids hugetlb blkio")}
}

func without(option string, more ...func(*Facts)) func(*Facts) {
	return func(f *Facts) {
		f.Kernel.Value.Config = strings.Replace(f.Kernel.Value.Config, "CONFIG_"+option+"=y", "# CONFIG_"+option+" is not set", 1)
		for _, spoil := range more {
			spoil(f)
		}
	}
}

func kernel(release string) func(*Facts) {
	return func(f *Facts) {
		f.Kernel.Value.Release, f.Cgroups.Value.Controllers = release, append(f.Cgroups.Value.Controllers, "freezer")
	}
}

func v1WithKubelet(version string) func(*Facts) {
	return func(f *Facts) {
		cgroupV1(f)
		f.Kubelet.Value = "Kubernetes v" + version
	}
}

func noPrograms(f *Facts) {
	f.Programs = answer(slices.Collect(maps.Keys(f.Programs)), Fact[string]{Err: fs.ErrNotExist})
	f.Programs["uname"] = Fact[string]{}
}

func busy(address, holder string) func(*Facts) {
	return func(f *Facts) { f.Ports[address] = Fact[string]{holder, syscall.EADDRINUSE} }
}

func member(in *Inputs) {
	in.Membership, in.HasManifests = Membership{Answer: Registered, Name: "node1", KubeletRuns: true}, true
}

func pluginRoutes(f *Facts) {
	network := &f.Network.Value
	network.Addresses = append(network.Addresses, Address{Prefix: netip.MustParsePrefix("10.96.0.1/32"), Interface: "kube-ipvs0"})
	network.Routes = append(network.Routes, Route{netip.MustParsePrefix("10.244.1.0/24"), "eth0"}, Route{netip.MustParsePrefix("0.0.0.0/1"), "tun0"})
}

func futureCA(f *Facts) {
	public, private, _ := ed25519.GenerateKey(nil)
	ca := &x509.Certificate{NotBefore: f.Now.Add(time.Hour), NotAfter: f.Now.AddDate(10, 0, 0)}
	der, _ := x509.CreateCertificate(rand.Reader, ca, ca, public, private)
	f.Texts["/etc/kubernetes/pki/ca.crt"] = Fact[string]{Value: string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}))}
}

func scenes() map[string]scene {
	const (
		system       = "SystemVerification"
		externalEtcd = clusterFile + "etcd: {external: {endpoints: ['https://a'], httpEndpoints: ['https://b']}}\n"
		pods         = clusterFile + "networking: {podSubnet: 10.244.0.0/16}\n"
		advertised   = initFile + "localAPIEndpoint: {advertiseAddress: 192.0.2.10}\n"
	)
	etcd := func(f *Facts) { f.EtcdVersions["https://b"] = Fact[string]{Value: "3.5.21"} }
	dead := func(f *Facts) { f.Runtime = Fact[Runtime]{Err: errors.New("no socket")} }
	cgroupfs := func(f *Facts) { f.Runtime.Value.CgroupDriver = "cgroupfs" }
	syncs := func(slow int) func(*Facts) {
		return func(f *Facts) {
			f.SyncTimes.Value = append(make([]time.Duration, 100-slow), slices.Repeat([]time.Duration{time.Second}, slow)...)
		}
	}
	noRoutes := func(f *Facts) { f.Network.Value.Routes = nil }
	timed := func(in *Inputs) { in.EtcdLatency = true }
	return map[string]scene{
		"healthy":              {},
		"little memory":        {spoil: func(f *Facts) { f.Memory.Value-- }, want: "Mem!"},
		"a small worker":       {file: joinFile, spoil: func(f *Facts) { f.Memory.Value, f.CPUs = 1, 1 }},
		"unreadable memory":    {spoil: func(f *Facts) { f.Memory.Err = fs.ErrPermission }, want: "Mem!"},
		"kubelet service 1.35": {version: "1.35.0", spoil: func(f *Facts) { f.KubeletEnabled.Value = false }, want: "Service-kubelet"},

		"programs 1.30.6":  {version: "1.30.6", spoil: noPrograms, want: "FileExisting-crictl! FileExisting-conntrack! FileExisting-mount! FileExisting-ip! FileExisting-iptables! FileExisting-nsenter! FileExisting-ethtool FileExisting-tc FileExisting-touch"},
		"socat 1.31.1":     {version: "1.31.1", spoil: func(f *Facts) { f.Programs["socat"] = Fact[string]{Err: fs.ErrNotExist} }, want: "FileExisting-socat"},
		"socat 1.31.2":     {version: "1.31.2", spoil: func(f *Facts) { f.Programs["socat"] = Fact[string]{Err: fs.ErrNotExist} }},
		"programs 1.37":    {version: "1.37.3", spoil: noPrograms, want: "FileExisting-mount! FileExisting-cp! FileExisting-losetup!"},
		"programs 1.38":    {version: "1.38.0", spoil: noPrograms, want: "FileExisting-mount! FileExisting-cp! FileExisting-losetup! FileExisting-getent"},
		"etcd 1.33.5":      {version: "1.33.5", file: externalEtcd, spoil: etcd},
		"etcd 1.33.6":      {version: "1.33.6", file: externalEtcd, spoil: etcd, want: "ExternalEtcdVersion!"},
		"4.18 on 1.31":     {version: "1.31.4", spoil: kernel("4.18.0-553.el8")},
		"4.18 on 1.33":     {version: "1.33.4", spoil: kernel("4.18.0-553.el8"), want: system + "!"},
		"5.14 on 1.34":     {version: "1.34.3", spoil: kernel("5.14.0-427.el9"), want: system},
		"5.15 on 1.36":     {spoil: kernel("5.15.0-91-generic")},
		"no freezer on v2": {version: "1.33.4", spoil: func(f *Facts) { f.Kernel.Value.Release = "4.19.0" }, want: system + "!"},
		"BPF 1.34.1":       {version: "1.34.1", spoil: without("CGROUP_BPF"), want: system + "!"},
		"BPF 1.34.2":       {version: "1.34.2", spoil: without("CGROUP_BPF")},
		"BPF 1.35 v2":      {version: "1.35.0", spoil: without("CGROUP_BPF"), want: system + "!"},
		"devices 1.35 v2":  {version: "1.35.0", spoil: without("CGROUP_DEVICE")},
		"devices 1.35 v1":  {version: "1.35.0", spoil: without("CGROUP_DEVICE", v1WithKubelet("1.34.0")), want: system + "!"},
		"v2 without io":    {spoil: func(f *Facts) { f.Cgroups.Value.Controllers = f.Cgroups.Value.Controllers[:5] }, want: system},
		"v2 without cpu":   {spoil: func(f *Facts) { f.Cgroups.Value.Controllers = f.Cgroups.Value.Controllers[1:] }, want: system + "!"},
		"no kernel config": {spoil: func(f *Facts) { f.Kernel.Value.Config = "" }, want: system + "!"},

		"v1 on 1.31":              {version: "1.31.4", spoil: cgroupV1},
		"v1 refused on 1.31":      {version: "1.31.4", file: withKubelet + "failCgroupV1: true\n", spoil: cgroupV1, want: "FailCgroupV1!"},
		"v1 on 1.35":              {version: "1.35.0", file: initFile, spoil: v1WithKubelet("1.35.0-rc.0"), want: system + "! FailCgroupV1!"},
		"v1 allowed on 1.35":      {version: "1.35.0", file: withKubelet + "failCgroupV1: false\n", spoil: cgroupV1, want: system + "!"},
		"v1 with a 1.34 kubelet":  {version: "1.35.0", file: initFile, spoil: v1WithKubelet("1.34.3"), want: system},
		"v1 on a join":            {file: joinFile, spoil: cgroupV1, want: system + "! FailCgroupV1"},
		"v1 upgraded from 1.34":   {version: "1.35.0", operation: UpgradeNode, spoil: v1WithKubelet("1.34.3"), want: system + "! FailCgroupV1"},
		"v1 upgraded from 1.33":   {version: "1.35.0", operation: UpgradeNode, spoil: v1WithKubelet("1.33.3"), want: system + " FailCgroupV1"},
		"upgrade before 1.33":     {version: "1.32.3", operation: UpgradeNode, spoil: without("NET_NS")},
		"no kubelet on 1.35":      {version: "1.35.0", spoil: func(f *Facts) { f.Kubelet.Value = "" }, want: "KubeletVersion! " + system + "!"},
		"dead runtime on 1.36":    {spoil: dead, want: "CRI! ContainerRuntimeVersion!"},
		"dead runtime, upgrading": {version: "1.32.3", operation: UpgradeNode, spoil: dead, want: "CRI!"},
		"unready runtime":         {spoil: func(f *Facts) { f.Runtime.Value.NotReady = "down" }, want: "CRI!"},
		"driver from the runtime": {version: "1.31.4", file: initFile, spoil: cgroupfs},
		"driver on 1.30":          {version: "1.30.3", file: initFile, spoil: cgroupfs, want: "CgroupDriver!"},
		"driver with gate off":    {version: "1.33.4", file: withKubelet + "featureGates: {KubeletCgroupDriverFromCRI: false}\n", spoil: cgroupfs, want: "CgroupDriver!"},

		"etcd's port on 1.36":    {file: advertised, spoil: busy(":2379", ""), want: "Port-2379!"},
		"etcd's port on 1.37":    {version: "1.37.0", file: advertised, spoil: busy("192.0.2.10:2379", ""), want: "Port-2379!"},
		"chosen address on 1.37": {version: "1.37.0", spoil: busy("192.0.2.10:2380", ""), want: "Port-2380!"},
		"bind-address on 1.37":   {version: "1.37.0", file: clusterFile + "scheduler: {extraArgs: [{name: bind-address, value: '::1'}]}\n", spoil: busy("[::1]:10259", ""), want: "Port-10259!"},
		"etcd beside a joiner":   {file: joinFile + "controlPlane: {certificateKey: a}\n", spoil: busy(":2379", "etcd (pid 7)"), want: "Port-2379"},
		"other beside a joiner":  {file: joinFile + "controlPlane: {certificateKey: a}\n", spoil: busy(":2379", "nc (pid 7)"), want: "Port-2379!"},
		"a joiner's address":     {file: joinFile + "controlPlane: {certificateKey: a, localAPIEndpoint: {advertiseAddress: 192.0.2.11}}\n", want: "AdvertiseAddress"},
		"no shared certificates": {file: joinFile + "controlPlane: {}\n---\n" + clusterFile, operation: Join, want: "NamedFiles!"},
		"the cluster's own CA": {file: joinFile + "controlPlane: {certificateKey: a}\n", inputs: func(in *Inputs) {
			in.Kubelet.Flags = map[string]string{"client-ca-file": "/etc/kubernetes/ssl/ca.crt"}
		}},
		"no route and no file":     {spoil: noRoutes, want: "AdvertiseAddress"},
		"no route to choose by":    {file: initFile, spoil: noRoutes, want: "AdvertiseAddress!"},
		"no route, but an address": {file: advertised, spoil: noRoutes},
		"a member":                 {file: pods, inputs: member, spoil: pluginRoutes},
		"a member's init":          {file: pods, operation: Init, inputs: member, spoil: pluginRoutes, want: "RangeOverlap"},
		"a member without CRI":     {version: "1.34.3", inputs: member, spoil: dead, want: "CRI!"},
		"a clock in the past":      {spoil: futureCA, want: "Clock!"},
		"a loose clock":            {spoil: func(f *Facts) { f.Synchronised.Value = false }, want: "Clock"},
		"one slow write":           {inputs: timed, spoil: syncs(1)},
		"two slow writes":          {inputs: timed, spoil: syncs(2), want: "EtcdDiskLatency"},
		"a full disk for etcd":     {spoil: func(f *Facts) { f.Disks["/var/lib/etcd"] = Fact[Disk]{Value: Disk{4 << 30, 1 << 30}} }, want: "DiskSpace"},
		"a tiny, empty disk":       {spoil: func(f *Facts) { f.Disks["/var/lib/kubelet"] = Fact[Disk]{Value: Disk{64 << 20, 64 << 20}} }, want: "DiskSpace"},
		"nftables on 5.10":         {inputs: func(in *Inputs) { in.Assumed.ProxyMode = "nftables" }, spoil: kernel("5.10.0"), want: "ProxyModules"},
		"no discovery file":        {file: joinFile + "discovery: {file: {kubeConfigPath: /etc/info}}\n", want: "NamedFiles!"},
		"no serving cert":          {file: withKubelet + "tlsCertFile: /etc/kubelet.crt\n", want: "NamedFiles!"},
		"no volume":                {file: clusterFile + "scheduler: {extraVolumes: [{name: a, hostPath: /a, mountPath: /a, pathType: File}]}\n", want: "NamedFiles!"},
		"kubeadm's own CA":         {file: clusterFile + "apiServer: {extraArgs: [{name: oidc-ca-file, value: /etc/kubernetes/pki/ca.crt}]}\n"},
	}
}

func TestJudge(t *testing.T) {
	for name, s := range scenes() {
		t.Run(name, func(t *testing.T) {
			plan := s.plan()
			checks := Judge(plan, s.facts(plan))
			var got []string
			for _, check := range checks {
				declared, known := checkname.Find(check.Name)
				level := map[Status]string{Fail: "error", Warn: "warning"}[check.Status]
				if !known || check.Message == "" || check.Objects() && (check.Remedy == "" || declared.Own && !strings.Contains(declared.Level, level)) {
					t.Errorf("%+v does not fit its declaration", check)
				}
				if check.Objects() {
					got = append(got, check.Name+map[Status]string{Fail: "!"}[check.Status])
				}
			}
			if strings.Join(got, " ") != s.want {
				t.Errorf("got %q, want %q\n%+v", got, s.want, slices.DeleteFunc(checks, func(c Check) bool { return !c.Objects() }))
			}
		})
	}
}

func TestKubeadmIsAskedOnlyIfItsPatchMatters(t *testing.T) {
	for name, want := range map[string]bool{"socat 1.31.1": true, "etcd 1.33.5": true, "BPF 1.34.1": true, "healthy": false, "5.14 on 1.34": false} {
		s := scenes()[name]
		if plan := s.plan(); DependsOnPatch(plan, s.facts(plan)) != want {
			t.Errorf("%s: want %t", name, want)
		}
	}
}

func TestWhoseResolverIsShared(t *testing.T) {
	for version, want := range map[string]string{
		"1.31.4": model.ResolvedResolvConf, "1.35.8": model.ResolvedResolvConf, "1.35.9": "", "1.36.4": model.ResolvedResolvConf, "1.37.1": "",
	} {
		s := scene{version: version, file: initFile, spoil: func(f *Facts) { f.Resolved.Value = true }}
		plan := s.plan()
		if got := *NewProfile(plan, s.facts(plan)).SharesResolvConf; got != want {
			t.Errorf("%s shares %q, want %q", version, got, want)
		}
	}
}

func TestMaskedNamesStayApart(t *testing.T) {
	profile := func(hostname string) Profile {
		s := scene{inputs: func(in *Inputs) { in.Hostname = hostname }}
		return NewProfile(s.plan(), s.facts(s.plan()))
	}
	if a, b := profile(strings.Repeat("a1", 16)).NodeName, profile(strings.Repeat("b2", 16)).NodeName; a == b {
		t.Errorf("both are %s", a)
	}
}

func TestEachOperationReadsItsOwnIgnoreList(t *testing.T) {
	const header = "---\napiVersion: kubeadm.k8s.io/v1beta4\nkind: "
	file := initFile + "nodeRegistration: {ignorePreflightErrors: [init]}\n" + header + "JoinConfiguration\nnodeRegistration: {ignorePreflightErrors: [join]}\n" +
		header + "ResetConfiguration\nignorePreflightErrors: [reset]\n" +
		header + "UpgradeConfiguration\napply: {ignorePreflightErrors: [upgrade-apply]}\nnode: {ignorePreflightErrors: [upgrade-node]}\n"
	for _, operation := range Operations()[1:] {
		if got := (scene{operation: operation, file: file}).plan().IgnoreList().entries; !slices.Equal(got, []string{operation}) {
			t.Errorf("%s ignores %v", operation, got)
		}
	}
}

func TestKubeletFlags(t *testing.T) {
	got := KubeletFlags(`# ARGS=--cgroup-driver=cgroupfs
Environment="ARGS=--config=/etc/kubelet.yaml --fail_swap_on"
ARGS="--v 2 \
--resolv-conf='/etc/other' --node-labels= --v=3"`)
	want := map[string]string{"config": "/etc/kubelet.yaml", "fail-swap-on": "true", "v": "3", "resolv-conf": "/etc/other", "node-labels": ""}
	if !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestParseVersion(t *testing.T) {
	for text, patch := range map[string]int{"v1.34.3": 3, "1.34.0-rc.1": 0, "1.34.12+k3s1": 12, "1.34": LatestPatch, "stable-1.34": LatestPatch, "ci/v1.34.2-alpha.1": 2} {
		if got := ParseVersion(text); got.Release != 34 || got.Patch != patch {
			t.Errorf("%s gives %+v", text, got)
		}
	}
}

func TestAnExplicitOperationNeedsItsKind(t *testing.T) {
	for _, c := range [][3]string{{Init, joinFile, input.InitKind}, {Join, clusterFile, input.JoinKind}, {Init, clusterFile, ""}, {Auto, joinFile, ""}} {
		s := scene{operation: c[0], file: c[1], inputs: func(in *Inputs) { in.Config = "file" }}
		if got := s.plan().LackingKind(); got != c[2] {
			t.Errorf("%s lacks %q, want %q", c[0], got, c[2])
		}
	}
}
