package preflight_test

import (
	"crypto/sha256"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

const (
	pass, warn, fail = preflight.Pass, preflight.Warn, preflight.Fail
	skip, ignored    = preflight.Skip, preflight.Ignored
)

func TestChecksBeyondKubeadm(t *testing.T) {
	n := newNode(t, harness.Reference)
	if n == nil {
		return
	}
	parent, plain, worker := t, n.initFile("", ""), n.joinFile("node1:6443", "")
	ownFile := func(t *testing.T, settings string) string {
		return "--kubelet-config=" + put(t, "/run/kubelet.yaml", kubeletDocument(settings))
	}
	t.Run("healthy", func(t *testing.T) {
		n.checkFile(t, plain).mustPass(t, "init").expect(t, "CRI", pass, "containerd").expect(t, "CgroupDriver", pass, "systemd").
			expect(t, "ImagePull", skip).expect(t, "EtcdDiskLatency", skip).expect(t, "AdvertiseAddress", pass, harness.NodeAddress)
		n.checkFile(t, worker, "--ignore-preflight-errors=Discovery").mustPass(t, "join").expect(t, "ControlPlaneEndpoint", pass)
		n.check(t).mustPass(t, "init").expect(t, "KubernetesVersion", pass, "1.34")
		n.check(t, "--etcd-latency", "--etcd-data-dir=/run/etcd/new").expect(t, "EtcdDiskLatency", pass, "300 synced writes")
	})
	t.Run("swap", func(t *testing.T) {
		cover(t, "/proc/swaps", someSwap)
		n.checkFile(t, plain).expect(t, "Swap", warn).expect(t, "FailSwapOn", fail, "/swapfile")
		n.checkFile(t, plain, "--ignore-preflight-errors=failswapon").mustPass(t, "init").expect(t, "FailSwapOn", ignored)
		n.checkFile(t, plain+kubeletDocument("failSwapOn: false\n")).expect(t, "FailSwapOn", pass)
		n.checkFile(t, plain+kubeletDocument("failSwapOn: false\n"), ownFile(t, "")).expect(t, "FailSwapOn", fail)
		n.checkFile(t, worker).expect(t, "FailSwapOn", warn)
		put(t, "/run/patches/kubeletconfiguration.yaml", "failSwapOn: false\n")
		n.checkFile(t, n.initFile("patches: {directory: /run/patches}\n", "")).expect(t, "FailSwapOn", pass)
		put(t, "/etc/default/kubelet", `KUBELET_EXTRA_ARGS="--fail-swap-on=false"`)
		n.checkFile(t, plain).expect(t, "FailSwapOn", pass)
	})
	t.Run("cgroups", func(t *testing.T) {
		fakeKubelet(t, 35, "0")
		mountTmpfs(t, "/sys/fs/cgroup")
		cover(t, "/proc/cgroups", strings.ReplaceAll("cpu,cpuacct,cpuset,devices,freezer,memory,pids,hugetlb,blkio,", ",", " 1 1 1\n"))
		n.check(t, "--kubernetes-version=1.35", ownFile(t, "")).expect(t, "FailCgroupV1", fail).expect(t, "SystemVerification", fail, "cgroup v1")
		n.check(t, "--kubernetes-version=1.35", ownFile(t, "failCgroupV1: false\n")).expect(t, "FailCgroupV1", pass).expect(t, "SystemVerification", fail)
		harness.Write(t, "/sys/fs/cgroup/cgroup.controllers", "cpuset cpu io memory hugetlb pids\n")
		n.check(t, "--kubernetes-version=1.35", ownFile(t, "")).expect(t, "FailCgroupV1", pass, "v2").expect(t, "ContainerRuntimeVersion", warn, "RuntimeConfig")
	})
	t.Run("network", func(t *testing.T) {
		harness.Must(t, "ip", "route", "add", "10.244.7.0/24", "dev", "eth0")
		t.Cleanup(func() { harness.Must(t, "ip", "route", "del", "10.244.7.0/24") })
		n.checkFile(t, n.initFile("", "networking: {podSubnet: 10.244.0.0/16}\n")).expect(t, "RangeOverlap", warn, "route to 10.244.7.0/24")
		harness.Must(t, "ip", "route", "replace", "10.244.7.0/24", "via", "192.0.2.7")
		n.checkFile(t, n.initFile("", "networking: {podSubnet: 10.244.0.0/16}\n")).expect(t, "RangeOverlap", pass)
		// A route with several hops names no interface of its own.
		harness.Must(t, "ip", "route", "replace", "default", "nexthop", "via", "192.0.2.1", "nexthop", "via", "192.0.2.2")
		n.check(t).expect(t, "AdvertiseAddress", pass, harness.NodeAddress)
		stopForwarding(t)
		n.checkFile(t, worker).expect(t, "IPForwarding", fail, "net.ipv4.ip_forward is 0")
		mountTmpfs(t, "/proc/sys/net")
		n.checkFile(t, worker).expect(t, "BridgeNetfilter", warn, "br_netfilter")
	})
	t.Run("kernel modules", func(t *testing.T) {
		ipvs := plain + "---\napiVersion: kubeproxy.config.k8s.io/v1alpha1\nkind: KubeProxyConfiguration\nmode: ipvs\nipvs: {scheduler: twos}\n"
		mountTmpfs(t, "/sys/module")
		harness.Overlay(t, "/usr/lib")
		index := "/lib/modules/" + strings.TrimSpace(harness.Read(t, "/proc/sys/kernel/osrelease")) + "/modules.dep"
		installed := "a/nf_conntrack.ko:\na/ip_set.ko.xz:\na/dummy.ko.zst:\na/ip_vs.ko: a/nf_conntrack.ko\n"
		put(t, index, installed)
		n.checkFile(t, ipvs).expect(t, "ProxyModules", warn, "lacks ip_vs_twos")
		put(t, index, installed+"a/ip_vs_twos.ko:\n")
		n.checkFile(t, ipvs).expect(t, "ProxyModules", pass)
	})
	t.Run("named files", func(t *testing.T) {
		flag := "apiServer:\n  extraArgs: [{name: token-auth-file, value: /auth/tokens.csv}]\n"
		mounted := n.initFile("", flag+"  extraVolumes: [{name: auth, hostPath: /run/auth, mountPath: /auth}]\n")
		n.checkFile(t, mounted).expect(t, "NamedFiles", fail, "/run/auth/tokens.csv")
		put(t, "/run/auth/tokens.csv", "")
		n.checkFile(t, mounted).expect(t, "NamedFiles", pass)

		patched := n.initFile("patches: {directory: /run/pod-patches}\n", flag)
		n.checkFile(t, patched).expect(t, "NamedFiles", fail, "/run/pod-patches")
		put(t, "/run/pod-patches/kube-apiserver0.yaml", "metadata: {labels: {a: b}}\n")
		if r := n.checkFile(t, patched); !r.Fails() || len(r.Findings) != 1 || r.Findings[0].Rule != "unmounted-file" {
			t.Errorf("no patch mounts the file: %s", r.text)
		}
		put(t, "/run/pod-patches/kube-apiserver1.yaml", "spec:\n  volumes: [{name: auth, hostPath: {path: /run/auth}}]\n"+
			"  containers: [{name: kube-apiserver, volumeMounts: [{name: auth, mountPath: /auth}]}]\n")
		n.checkFile(t, patched).mustPass(t, "init").expect(t, "NamedFiles", pass)
		must(t, os.Symlink("/run/pod-patches", "/run/linked"))
		n.checkFile(t, n.initFile("patches: {directory: /run/linked}\n", "")).expect(t, "NamedFiles", fail, "is a link")
	})
	t.Run("bare", func(t *testing.T) {
		n.replaceContainerd(t, parent, "")
		stopForwarding(t)
		cover(t, "/proc/swaps", someSwap)
		remove(t, binDir)
		n.check(t, "--stage=bare", "--kubernetes-version=1.34").mustPass(t, "init").expect(t, "CRI", skip).expect(t, "NumCPU", pass)
		if outcome := harness.Run(t, n.command(n.binary, "preflight", "--stage=bare")); outcome.Status != 2 || !strings.Contains(outcome.Stderr, "--kubernetes-version") {
			t.Errorf("with no version: %+v", outcome)
		}
	})
	t.Run("a file for another operation", func(t *testing.T) {
		file := harness.Write(t, filepath.Join(t.TempDir(), "init.yaml"), n.initFile("", ""))
		outcome := harness.Run(t, n.command(n.binary, "preflight", "--operation=join", "--config="+file))
		if outcome.Status != 2 || !strings.Contains(outcome.Stderr, "has no JoinConfiguration") {
			t.Errorf("kubeadm would refuse the file: %+v", outcome)
		}
	})
	t.Run("a fault in the file", func(t *testing.T) {
		r := n.checkFile(t, n.initFile("", "networking: {podSubnets: 10.244.0.0/16}\n")).expect(t, "NumCPU", pass)
		if len(r.Findings) != 1 || !r.Fails() {
			t.Fatal(r.text)
		}
		n.check(t, "--config", configPath, "--ignore-rules", r.Findings[0].Rule).mustPass(t, "init")
	})
	t.Run("images", func(t *testing.T) {
		registry := startRegistry(t)
		pulling := func(repository string) string {
			return strings.Replace(n.initFile("", "imageRepository: "+registry.Listener.Addr().String()+repository+"\n"), "Never", "IfNotPresent", 1)
		}
		n.checkFile(t, pulling("/absent")).expect(t, "ImagePull", fail, "/absent/etcd:", "does not have it")
		n.checkFile(t, pulling("/mirror")).expect(t, "ImagePull", pass, "can pull")
		n.checkFile(t, pulling("/absent"), "--pull-images").expect(t, "ImagePull", fail, "/absent/kube-apiserver:v"+n.version)
		n.checkFile(t, pulling("/mirror"), "--pull-images").expect(t, "ImagePull", pass, "/mirror/pause:", "/mirror/etcd:")
		registry.Close()
		n.checkFile(t, pulling("/mirror"), "--pull-images").expect(t, "ImagePull", pass)
	})
}

// startRegistry serves one tiny image under every name in /mirror.
func startRegistry(t *testing.T) *httptest.Server {
	layer, settings := emptyImage()
	blobs := map[string]string{}
	store := func(mediaType, content string) (digest, descriptor string) {
		digest = fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(content)))
		blobs[digest] = content
		return digest, fmt.Sprintf(`{"mediaType": "application/vnd.oci.image.%s", "digest": %q, "size": %d}`, mediaType, digest, len(content))
	}
	_, layerDescriptor := store("layer.v1.tar", layer)
	_, config := store("config.v1+json", settings)
	manifest, _ := store("", fmt.Sprintf(`{"schemaVersion": 2, "config": %s, "layers": [%s]}`, config, layerDescriptor))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, wanted, isBlob := strings.Cut(r.URL.Path, "/blobs/")
		if !strings.HasPrefix(r.URL.Path, "/v2/mirror/") {
			http.NotFound(w, r)
			return
		} else if !isBlob {
			wanted = manifest
			w.Header().Set("Content-Type", "application/vnd.oci.image.manifest.v1+json")
		}
		w.Header().Set("Docker-Content-Digest", wanted)
		w.Header().Set("Content-Length", strconv.Itoa(len(blobs[wanted])))
		fmt.Fprint(w, blobs[wanted])
	}))
	t.Cleanup(server.Close)
	return server
}

func TestWhatHangsBecomesAFinding(t *testing.T) {
	n := newNode(t, harness.Reference)
	if n == nil {
		return
	}
	runtimeSocket, err := net.Listen("unix", "/run/hung.sock")
	must(t, err)
	defer runtimeSocket.Close()
	resolver, err := net.ListenPacket("udp", harness.NodeAddress+":53")
	must(t, err)
	defer resolver.Close()
	listen(t, "127.0.0.1:2379")
	must(t, syscall.Mkfifo("/run/resolv.fifo", 0o644))
	script(t, "systemctl", "sleep 1000")
	script(t, "kubelet", "sleep 1000")

	r := n.checkFile(t, n.initFile("  criSocket: unix:///run/hung.sock\n  name: unlisted\n",
		"controlPlaneEndpoint: api.invalid\netcd: {external: {endpoints: ['http://127.0.0.1:2379']}}\n")+kubeletDocument("resolvConf: /run/resolv.fifo\n"),
		"--timeout=2s", "--ignore-preflight-errors=CRI")
	for name, status := range map[string]preflight.Status{
		"CRI": ignored, "KubeletVersion": fail, "ExternalEtcdVersion": fail, "ControlPlaneEndpoint": fail, "ResolvConf": fail,
		"Hostname": warn, "Service-Kubelet": warn, "Firewalld": warn,
	} {
		r.expect(t, name, status, "timed out after 2s")
	}

	script(t, "kubeadm", "sleep 1000")
	script(t, "systemctl", "")
	script(t, "kubelet", "")
	if asked := harness.Run(t, n.command(n.binary, "preflight", "--timeout=1s")); asked.Status != 2 || !strings.Contains(asked.Stderr, "kubeadm does not tell: timed out after 1s") {
		t.Errorf("with a hung kubeadm and no version: %+v", asked)
	}
	commands, err := filepath.Glob("/proc/[0-9]*/cmdline")
	must(t, err)
	for _, path := range commands {
		if command, _ := os.ReadFile(path); strings.HasPrefix(string(command), "sleep") {
			t.Errorf("a hung program's child is left behind: %s", path)
		}
	}
}

func TestSecretsAreInNoOutput(t *testing.T) {
	a := harness.NewAnsible(t, harness.NewestAnsible)
	n := newNode(t, harness.Reference)
	if n == nil {
		return
	}
	const key, password = "0f1e2d3c4b5a69780f1e2d3c4b5a69780f1e2d3c4b5a69780f1e2d3c4b5a6978", "hunter2hunter2"
	harness.Write(t, "/run/init.yaml", n.initFile("certificateKey: "+key+"\nbootstrapTokens: [{tokn: "+token+"}]\n",
		"etcd: {external: {endpoints: ['http://etcd:"+password+"@127.0.0.1:1']}}\n"))
	harness.Write(t, "/run/join.yaml", n.joinFile("192.0.2.1:6443", "controlPlane: {certificateKey: "+key+"}\nnodeRegistration: {name: "+token+"}\n"))
	harness.Write(t, "/run/broken.yaml", n.header("JoinConfiguration")+"discovery: {tlsBootstrapToken: \""+token+"\n")
	put(t, "/etc/kubernetes/kubelet.conf", "users: [{user: {token: \""+password+"\n")
	script(t, "kubelet", "echo bad flag --token="+token+" >&2; exit 1")

	var output strings.Builder
	for _, proxy := range []string{"http://me:" + password + "@proxy:3128", "me:" + password + "@proxy:3128", "http://me:" + password + "/#%@proxy"} {
		n.env = []string{"HTTPS_PROXY=" + proxy}
		for _, file := range []string{"init", "join", "broken"} {
			for _, format := range []string{"text", "json"} {
				outcome := harness.Run(t, n.command(n.binary, "preflight", "--config=/run/"+file+".yaml", "--format", format, "--ignore-preflight-errors", token))
				output.WriteString(outcome.Stdout + outcome.Stderr)
			}
		}
	}
	a.Env = append(a.Env, "HTTPS_PROXY=http://me:"+password+"@proxy:3128", "PATH="+binDir+":"+os.Getenv("PATH"))
	output.WriteString(a.Play(t, `
- hosts: localhost
  gather_facts: false
  tasks:
    - kubeadm_lint.core.preflight: {config: "/run/{{ item }}.yaml"}
      loop: [init, join, broken]
      register: runs
      ignore_errors: true
    - kubeadm_lint.core.preflight_fleet: {reports: "{{ dict(runs.results | map(attribute='item') | zip(runs.results)) }}"}
`, "-v").Output())
	for _, shown := range []string{"proxy:3128", "ExternalEtcdVersion", "bad flag", "STATUS"} {
		if !strings.Contains(output.String(), shown) {
			t.Errorf("the output lacks %q", shown)
		}
	}
	for line := range strings.Lines(output.String()) {
		if strings.Contains(line, key) || strings.Contains(line, password) || strings.Contains(line, token[7:]) {
			t.Errorf("a secret is shown: %s", line)
		}
	}
}

// snapshot lists everything that a run might write to, with its mode, size and time.
func snapshot(tb testing.TB, command func(string, ...string) *exec.Cmd) string {
	tb.Helper()
	return harness.Run(tb, command("find", "/etc", "/var/lib", "/run", "/usr/local", "-xdev", "(", "-name", ".overlay*", "-o", "-name", "sudo", "-o", "-name", "sshd.log", ")",
		"-prune", "-o", "-printf", `%p %m %U %s %T@\n`)).Stdout
}
