package preflight_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubeadm-lint/kubeadm-lint/internal/checkname"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

type verdicts map[string]preflight.Status

// kubeadmSays runs kubeadm, and gives the worst level of each name that it prints.
func (n *node) kubeadmSays(tb testing.TB, args ...string) (verdicts, string) {
	tb.Helper()
	kubeadm := harness.Start(tb, n.command(n.kubeadm, append(args, "-v=1")...))
	// After its checks, a join waits for a cluster that most tests do not have.
	kubeadm.Await(tb, `requesting info from "192.0.2.1:`, `requesting info from "node1:`)
	kubeadm.Stop()
	said, output := verdicts{}, kubeadm.Log(tb)
	for _, match := range regexp.MustCompile(`\[(ERROR|WARNING) (\S+)\]:`).FindAllStringSubmatch(output, -1) {
		if match[1] == "ERROR" {
			said[match[2]] = preflight.Fail
		} else if said[match[2]] == "" {
			said[match[2]] = preflight.Warn
		}
	}
	return said, output
}

// underKubeadmNames gives our objections as kubeadm would print them, which shows an ignored error as a warning.
func (r result) underKubeadmNames() verdicts {
	said := verdicts{}
	for _, check := range r.Checks {
		switch declared, _ := checkname.Find(check.Name); {
		case declared.Own:
		case check.Objects():
			said[check.Name] = check.Status
		case check.Status == preflight.Ignored:
			said[check.Name] = preflight.Warn
		}
	}
	return said
}

// A fault is provoked by a function that returns kubeadm's file. names are some that kubeadm has to print for it.
type fault struct {
	name, names string
	provoke     func(t *testing.T, n *node) string
}

func faults(parent *testing.T) []fault {
	plain := func(provoke func(*testing.T, *node)) func(*testing.T, *node) string {
		return func(t *testing.T, n *node) string {
			provoke(t, n)
			return n.initFile("", "")
		}
	}
	etcd := func(version string) func(*testing.T, *node) string {
		return func(t *testing.T, n *node) string {
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintf(w, `{"etcdserver": %q}`, version) }))
			t.Cleanup(server.Close)
			listen(t, ":2379")
			return n.initFile("", "etcd: {external: {endpoints: ['"+server.URL+"']}}\n")
		}
	}
	leftovers := func(t *testing.T, _ *node) {
		for _, file := range []string{"kubelet.conf", "bootstrap-kubelet.conf", "pki/ca.crt", "ssl/ca.crt", "manifests/etcd.yaml",
			"manifests/kube-apiserver.yaml", "manifests/kube-controller-manager.yaml", "manifests/kube-scheduler.yaml"} {
			put(t, "/etc/kubernetes/"+file, "")
		}
		put(t, "/var/lib/etcd/lost+found", "")
		listen(t, ":6443", ":10250", "127.0.0.1:10257", ":10259", ":2379", ":2380")
	}
	noPrograms := func(t *testing.T, _ *node) {
		for name := range strings.FieldsSeq("conntrack cp ebtables ethtool getent ip iptables losetup mount nsenter tc touch uname systemctl") {
			remove(t, binDir+"/"+name)
		}
		script(t, "crictl", "")
		remove(t, binDir+"/socat")
	}
	const proxy = "HTTPS_PROXY=http://proxy.invalid:3128"
	return []fault{
		{"healthy", "", plain(func(*testing.T, *node) {})},
		{"one CPU", "NumCPU", plain(func(_ *testing.T, n *node) { n.wrapper = []string{"taskset", "-c", firstCPU(parent)} })},
		{"leftovers", "Port-6443 Port-10250 Port-2380 DirAvailable--var-lib-etcd FileAvailable--etc-kubernetes-manifests-etcd.yaml", plain(leftovers)},
		{"own port and directory", "Port-8443 DirAvailable--var-lib-data-etcd-", func(t *testing.T, n *node) string {
			listen(t, ":8443", ":6443")
			put(t, "/var/lib/data/etcd/member", "")
			return n.initFile("localAPIEndpoint: {bindPort: 8443}\n", "etcd: {local: {dataDir: /var/lib/data/etcd/}}\n")
		}},
		{"ignored in the file", "Port-6443 Port-10250", func(t *testing.T, n *node) string {
			listen(t, ":6443", ":10250")
			return n.initFile("  ignorePreflightErrors: [port-6443]\n", "")
		}},
		{"no programs", "FileExisting-mount Firewalld", plain(noPrograms)},
		{"no crictl", "", func(t *testing.T, n *node) string {
			remove(t, binDir+"/crictl")
			return n.joinFile("192.0.2.1:6443", "")
		}},
		{"services", "Firewalld", plain(func(t *testing.T, _ *node) { script(t, "systemctl", systemctl("firewalld")+"\n[ $1 != is-enabled ]") })},
		{"swap", "Swap", plain(func(t *testing.T, _ *node) { cover(t, "/proc/swaps", someSwap) })},
		{"no forwarding", "FileContent--proc-sys-net-ipv4-ip_forward", plain(func(t *testing.T, _ *node) { stopForwarding(t) })},
		{"dual stack", "FileContent--proc-sys-net-ipv6-conf-default-forwarding", func(_ *testing.T, n *node) string {
			return n.initFile("", "networking: {podSubnet: '10.244.0.0/16,fd00:1::/56'}\n")
		}},
		{"proxy", "HTTPProxy HTTPProxyCIDR", plain(func(_ *testing.T, n *node) { n.env = []string{proxy} })},
		{"proxy with exceptions", "", plain(func(_ *testing.T, n *node) { n.env = []string{proxy, "NO_PROXY=10.0.0.0/8,192.0.2.10"} })},
		{"unknown name", "Hostname", func(_ *testing.T, n *node) string { return n.initFile("  name: elsewhere\n", "") }},
		{"long name", "Hostname", func(t *testing.T, n *node) string {
			name := strings.Repeat("long.", 13) + "name"
			put(t, "/etc/hosts", "192.0.2.10 "+name+"\n")
			return n.initFile("  name: "+name+"\n", "")
		}},
		{"no kubelet", "KubeletVersion", plain(func(t *testing.T, _ *node) { remove(t, binDir+"/kubelet") })},
		{"old kubelet", "KubeletVersion", plain(func(t *testing.T, n *node) { fakeKubelet(t, n.release()-3, "0-rc.1") })},
		{"oldest kubelet", "", plain(func(t *testing.T, n *node) { fakeKubelet(t, n.release()-3, "0") })},
		{"new kubelet", "KubeletVersion", plain(func(t *testing.T, n *node) { fakeKubelet(t, n.release()+1, "0") })},
		{"later Kubernetes", "KubernetesVersion", func(_ *testing.T, n *node) string {
			return strings.Replace(n.initFile("", ""), n.version, fmt.Sprintf("1.%d.0", n.release()+1), 1)
		}},
		{"earlier Kubernetes", "", func(t *testing.T, n *node) string {
			remove(t, binDir+"/conntrack")
			return strings.Replace(n.initFile("", ""), n.version, fmt.Sprintf("1.%d.0", n.release()-1), 1)
		}},
		{"old kernel", "SystemVerification", plain(func(_ *testing.T, n *node) { n.wrapper = []string{"setarch", "--uname-2.6"} })},
		{"kernel without NET_NS", "SystemVerification", plain(func(t *testing.T, _ *node) { dropKernelOption(t, "NET_NS") })},
		{"kernel without CGROUP_FREEZER", "", plain(func(t *testing.T, _ *node) { dropKernelOption(t, "CGROUP_FREEZER") })},
		{"kernel without CGROUP_BPF", "", plain(func(t *testing.T, _ *node) { dropKernelOption(t, "CGROUP_BPF") })},
		{"no memory controller", "SystemVerification", plain(func(t *testing.T, _ *node) {
			if _, err := os.Stat("/sys/fs/cgroup/cgroup.controllers"); err == nil {
				cover(t, "/sys/fs/cgroup/cgroup.controllers", "cpu cpuset pids\n")
				return
			}
			cover(t, "/proc/cgroups", strings.Replace(harness.Read(t, "/proc/cgroups"), "memory", "other", 1))
		})},
		{"etcd 3.4.12", "ExternalEtcdVersion", etcd("3.4.12")},
		{"etcd 3.5.10", "", etcd("3.5.10")},
		{"etcd 3.5.11", "", etcd("3.5.11")},
		{"etcd 3.5.24", "", etcd("3.5.24")},
		{"no certificates for etcd", "ExternalEtcdVersion ExternalEtcdClientCertificates", func(_ *testing.T, n *node) string {
			return n.initFile("", "etcd: {external: {endpoints: ['https://192.0.2.10:2379'], caFile: /etc/no/ca, certFile: /etc/no/crt, keyFile: /etc/no/key}}\n")
		}},
		{"dead runtime", "", plain(func(t *testing.T, n *node) { n.replaceContainerd(t, parent, "") })},
		{"healthy worker", "", func(_ *testing.T, n *node) string { return n.joinFile("192.0.2.1:6443", "") }},
		{"worker with leftovers", "Port-10250 FileAvailable--etc-kubernetes-kubelet.conf FileAvailable--etc-kubernetes-ssl-ca.crt", func(t *testing.T, n *node) string {
			leftovers(t, n)
			return n.joinFile("192.0.2.1:6443", "caCertPath: /etc/kubernetes/ssl/ca.crt\n")
		}},
		{"worker with no programs", "FileExisting-mount", func(t *testing.T, n *node) string {
			noPrograms(t, n)
			fakeKubelet(t, n.release()+1, "0")
			return n.joinFile("192.0.2.1:6443", "")
		}},
		{"worker by address", "FileContent--proc-sys-net-ipv4-ip_forward HTTPProxy", func(t *testing.T, n *node) string {
			stopForwarding(t)
			n.env = []string{proxy}
			return n.joinFile("192.0.2.1:6443", "")
		}},
		{"worker by name", "", func(t *testing.T, n *node) string {
			stopForwarding(t)
			return n.joinFile("node1:6443", "")
		}},
	}
}

func firstCPU(tb testing.TB) string {
	return regexp.MustCompile(`Cpus_allowed_list:\s*(\d+)`).FindStringSubmatch(harness.Read(tb, "/proc/self/status"))[1]
}

func fakeKubelet(tb testing.TB, minor int, patch string) {
	script(tb, "kubelet", fmt.Sprintf("echo Kubernetes v1.%d.%s", minor, patch))
}

// dropKernelOption edits the configuration that both programs find first.
func dropKernelOption(tb testing.TB, option string) {
	drop := func(text string) string { return strings.Replace(text, "\nCONFIG_"+option+"=", "\nCONFIG_OTHER=", 1) }
	packed, err := os.ReadFile("/proc/config.gz")
	if err != nil {
		path := "/boot/config-" + strings.TrimSpace(harness.Read(tb, "/proc/sys/kernel/osrelease"))
		cover(tb, path, drop(harness.Read(tb, path)))
		return
	}
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	must(tb, err)
	text, err := io.ReadAll(reader)
	must(tb, err)
	var edited strings.Builder
	writer := gzip.NewWriter(&edited)
	fmt.Fprint(writer, drop(string(text)))
	must(tb, writer.Close())
	cover(tb, "/proc/config.gz", edited.String())
}

func versions() []string {
	if harness.Full() {
		return slices.Concat(harness.Packaged, harness.Built)
	}
	return harness.Packaged
}

func TestNamesAndLevelsAreKubeadms(t *testing.T) {
	for _, version := range versions() {
		t.Run(version, func(t *testing.T) {
			n := newNode(t, version)
			if n == nil {
				return
			}
			for _, f := range faults(t) {
				t.Run(f.name, func(t *testing.T) {
					n.wrapper, n.env = nil, nil
					config, operation := f.provoke(t, n), "init"
					if strings.Contains(config, "JoinConfiguration") {
						operation = "join"
					}
					ours := n.checkFile(t, config, "--operation", operation).underKubeadmNames()
					theirs, output := n.kubeadmSays(t, operation, "phase", "preflight", "--config", configPath)
					if f.name == "dead runtime" && n.release() >= 31 && n.release() <= 34 {
						theirs["CRI"] = preflight.Fail // these only log it
					}
					if diff := cmp.Diff(theirs, ours); diff != "" {
						t.Errorf("-kubeadm +ours:\n%s%s", diff, output)
					}
					for name := range strings.FieldsSeq(f.names) {
						if theirs[name] == "" {
							t.Errorf("%s was not provoked:\n%s", name, output)
						}
					}
				})
			}
			n.wrapper, n.env = []string{"setpriv", "--ruid=65534"}, nil
			ours := n.check(t, "--operation=reset").underKubeadmNames()
			if theirs, output := n.kubeadmSays(t, "reset", "phase", "preflight", "--force"); len(theirs) != 1 || !cmp.Equal(theirs, ours) {
				t.Errorf("a reset without root gives %v, and kubeadm says:\n%s", ours, output)
			}
		})
	}
}

// The list that we return has to get kubeadm past the failures that we ignored, and never have `all` beside a name.
func TestKubeadmTakesTheCleanList(t *testing.T) {
	n := newNode(t, harness.Reference)
	if n == nil {
		return
	}
	listen(t, ":6443", ":10250")
	for inFile, given := range map[string]string{"[]": "all,Swap,", "[Port-6443]": "ALL", "[all]": "Swap", "[Port-10250]": ` port-6443 ,,"x`} {
		r := n.checkFile(t, n.initFile("  ignorePreflightErrors: "+inFile+"\n", ""), "--ignore-preflight-errors", given).
			mustPass(t, "init").expect(t, "Port-6443", preflight.Ignored, "in use by")
		flag := "--ignore-preflight-errors=" + strings.Join(r.IgnorePreflightErrors, ",")
		if outcome := harness.Run(t, n.command(n.kubeadm, "init", "phase", "preflight", "--config", configPath, flag)); outcome.Status != 0 {
			t.Errorf("with %s in the file, kubeadm refuses %s:\n%s", inFile, flag, outcome.Stderr)
		}
	}
}
