package preflight_test

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/fleet"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

const (
	playbook = "kubeadm_lint.core.preflight"
	compare  = "Compare the hosts"
	stop     = "Stop the hosts that have failed"
)

// startNode starts a host over ssh on which kubeadm's preflight passes. Ansible finds no Python there.
func (n *node) startNode(tb testing.TB, name string) *harness.Host {
	tb.Helper()
	h := harness.StartHost(tb, name)
	h.Install(tb)
	h.Shell(tb, `mount -t tmpfs tmpfs /usr/local/sbin
touch /usr/local/sbin/kubeadm /usr/local/sbin/kubelet
mount --bind "$1" /usr/local/sbin/kubeadm
mount --bind "$2" /usr/local/sbin/kubelet
echo 1 > `+forwardIPv4, n.kubeadm, n.kubelet)
	startContainerd(tb, h.Command, h.Path(""), containerdConfig)
	return h
}

const noPython = "[all:vars]\nansible_python_interpreter=/nonexistent\n"

func fleetReport(tb testing.TB, played harness.Played) (report fleet.Report) {
	tb.Helper()
	for _, result := range played.Results {
		if strings.HasSuffix(result.Task, compare) {
			report = fleet.Report{}
			result.Decode(tb, &report)
		}
	}
	if report.Checks == nil {
		tb.Fatalf("the hosts were not compared:\n%s", played.Output())
	}
	return report
}

func expectFailures(tb testing.TB, played harness.Played, want map[string][]string) {
	tb.Helper()
	got := map[string][]string{}
	for _, result := range played.Results {
		if strings.HasSuffix(result.Task, stop) && result.Status == "failed" {
			got[result.Host] = fleetReport(tb, played).FailedHosts[result.Host]
		}
		if result.Status == "changed" {
			tb.Errorf("something was changed: %s", result)
		}
	}
	if diff := cmp.Diff(want, got); diff != "" || (played.Status == 0) != (len(want) == 0) {
		tb.Fatalf("exit %d; failed hosts:\n%s%s", played.Status, diff, played.Output())
	}
}

func TestRoleOverSSH(t *testing.T) {
	for _, version := range harness.AnsibleVersions() {
		t.Run(version, func(t *testing.T) {
			a := harness.NewAnsible(t, version)
			n := newNode(t, harness.Reference)
			if n == nil {
				return
			}
			cp1, w1, w2 := n.startNode(t, "cp1"), n.startNode(t, "w1"), n.startNode(t, "w2")
			inventory := harness.Group("kube_control_plane", cp1) + harness.Group("kube_node", w1, w2) + noPython
			a.Inventory = inventory
			duplicate, none := []string{"DuplicateNodeName"}, map[string][]string{}

			w2.Shell(t, "hostname W1")
			played := a.PlayFile(t, playbook, "-e", "kubeadm_lint_report_file="+filepath.Join(a.Dir, "report.json"))
			expectFailures(t, played, map[string][]string{"w1": duplicate, "w2": duplicate})
			if !strings.Contains(strings.Join(strings.Fields(played.Stdout), " "), "fail DuplicateNodeName w1, w2 ") {
				t.Errorf("the table does not group the hosts:\n%s", played.Stdout)
			}
			var written fleet.Report
			must(t, json.Unmarshal([]byte(harness.Read(t, filepath.Join(a.Dir, "report.json"))), &written))
			if diff := cmp.Diff(map[string][]string{"init": {"cp1"}, "join": {"w1", "w2"}}, written.Operations); diff != "" {
				t.Errorf("operations in the report's file:\n%s", diff)
			}
			if slices.ContainsFunc(written.Rows, func(row fleet.Row) bool { return row.Name == "ClockSkew" }) {
				t.Errorf("hosts with one clock have skew: %+v", written.Rows)
			}

			a.Inventory = inventory + "[kube_node]\ngone ansible_host=198.51.100.1 ansible_port=1\n"
			played = a.PlayFile(t, playbook, "--limit", "w2")
			expectFailures(t, played, map[string][]string{"w2": duplicate})
			if absent := fleetReport(t, played).NotCompared; !slices.Equal(absent, []string{"gone"}) {
				t.Errorf("not compared: %v", absent)
			}

			// The play ends with its first batch, which is how the later ones are protected.
			a.Inventory = harness.Group("cluster", w1, cp1, w2) + noPython
			serial := "- {hosts: cluster, serial: 1, become: true, gather_facts: false, roles: [kubeadm_lint.core.preflight]}\n"
			expectFailures(t, a.Play(t, serial), map[string][]string{"w1": duplicate})

			// A host's text must not be run, whether it comes from this batch, an earlier one or a host outside.
			for h, name := range map[*harness.Host]string{cp1: "{{6*7}}", w2: "{{undefined.name}}"} {
				h.Shell(t, `printf %s "$1" > /proc/sys/kernel/hostname`, name)
			}
			before := snapshot(t, cp1.Command) + snapshot(t, w2.Command)
			calls := w2.SSHCalls(t)
			played = a.Play(t, serial, "-e", "kubeadm_lint_network=false kubeadm_ignore_preflight_errors=all")
			if calls = w2.SSHCalls(t) - calls; calls != 2 {
				t.Errorf("w2 was called %d times, not once for the earlier batches and once in its own", calls)
			}
			expectFailures(t, played, none)
			if checked := fleetReport(t, played).Operations["join"]; len(checked) != 3 {
				t.Errorf("the last batch reports on %v", checked)
			}
			if !strings.Contains(played.Stdout, "{{6*7}}") || strings.Contains(played.Stdout, "'42'") {
				t.Errorf("text from a host was run as a template:\n%s", played.Stdout)
			}
			cp1.Shell(t, "hostname cp1")
			w2.Shell(t, "hostname w2")
			a.Inventory = inventory
			expectFailures(t, a.PlayFile(t, playbook, "-e", "kubeadm_lint_etcd_latency=true"), none)
			expectFailures(t, a.PlayFile(t, playbook, "--check"), none)
			if diff := cmp.Diff(before, snapshot(t, cp1.Command)+snapshot(t, w2.Command)); diff != "" || !strings.Contains(before, "/etc/passwd") {
				t.Errorf("the runs changed files:\n%s", diff)
			}
		})
	}
}

func TestRoleTakesKubespraysVariables(t *testing.T) {
	a := harness.NewAnsible(t, harness.OldestAnsible)
	n := newNode(t, harness.Reference)
	if n == nil {
		return
	}
	cp1, w1, e1 := harness.StartHost(t, "cp1"), harness.StartHost(t, "w1"), harness.StartHost(t, "e1")
	for _, h := range []*harness.Host{cp1, w1, e1} {
		h.Install(t)
	}
	a.Inventory = harness.Group("kube_control_plane", cp1) + harness.Group("kube_node", w1) + harness.Group("etcd", cp1, e1) + noPython
	if played := a.PlayFile(t, playbook, "-e", "kubeadm_lint_stage=bare", "--limit=w1"); played.Status == 0 || !strings.Contains(played.Output(), "kube_version") {
		t.Errorf("the role does not ask for a version:\n%s", played.Output())
	}

	harness.Write(t, cp1.Path("/var/lib/etcd/member"), "")
	harness.Write(t, w1.Path("/etc/kubernetes/kubelet.conf"), "")
	played := a.PlayFile(t, playbook, "-e", `{"kubeadm_lint_stage": "bare", "kube_version": 1.30, "kube_pods_subnet": "10.233.64.0/24",
		"kube_network_node_prefix": 24, "kubeadm_ignore_preflight_errors": [["", "fileavailable--etc-kubernetes-kubelet.conf"], "NumCPUs,", []]}`)
	small := []string{"PodRangeSize"}
	expectFailures(t, played, map[string][]string{"cp1": small, "w1": small, "e1": small})
	report := fleetReport(t, played)
	if diff := cmp.Diff(map[string][]string{"init": {"cp1"}, "join": {"w1"}, "etcd": {"e1"}}, report.Operations); diff != "" {
		t.Errorf("operations:\n%s", diff)
	}
	if !slices.Equal(report.UnusedIgnores, []string{"NumCPUs"}) || !strings.Contains(played.Stdout, "did you mean 'NumCPU'?") {
		t.Errorf("unused entries are %v:\n%s", report.UnusedIgnores, played.Stdout)
	}
}

// w2 is outside the limit and takes its name from the file that the play names, which w3 does not have.
func TestRoleBeforeAnUpgrade(t *testing.T) {
	a := harness.NewAnsible(t, harness.OldestAnsible)
	n := newNode(t, harness.Reference)
	if n == nil {
		return
	}
	cp1, w1, w2, w3 := harness.StartHost(t, "cp1"), harness.StartHost(t, "w1"), harness.StartHost(t, "w2"), harness.StartHost(t, "w3")
	for h, name := range map[*harness.Host]string{cp1: "cp1", w1: "w1", w2: "w1"} {
		h.Install(t)
		harness.Write(t, h.Path(configPath), n.initFile("  name: "+name+"\n", ""))
	}
	w3.Install(t)
	a.Inventory = harness.Group("kube_control_plane", cp1) + harness.Group("kube_node", w1, w2, w3) + "gone ansible_host=198.51.100.1 ansible_port=1\n" + noPython +
		"[kube_control_plane:vars]\nkubeadm_ignore_preflight_errors=all\n[kube_node:vars]\nkubeadm_ignore_preflight_errors=CRI\n"
	played := a.Play(t, `
- hosts: all
  become: true
  gather_facts: false
  any_errors_fatal: true
  vars: {kubeadm_lint_operation: upgrade, kube_version: 1.34.3, kubeadm_lint_config: `+configPath+`}
  roles: [kubeadm_lint.core.preflight]
`, "--limit=cp1,w1", "--check")
	// The worker has never joined, so it also lacks what an upgrade works from.
	expectFailures(t, played, map[string][]string{"w1": {"DuplicateNodeName", "KubeletFiles", "StoredConfiguration"}})
	report := fleetReport(t, played)
	if diff := cmp.Diff(map[string][]string{"upgrade-apply": {"cp1"}, "upgrade-node": {"w1"}}, report.Operations); diff != "" {
		t.Errorf("operations:\n%s", diff)
	}
	if !slices.Equal(report.NotCompared, []string{"gone"}) {
		t.Errorf("not compared: %v", report.NotCompared)
	}
}

func TestRolePassesWithKubespraysFiles(t *testing.T) {
	corpus := harness.Corpus(t, "real/kubespray-head")
	a := harness.NewAnsible(t, harness.NewestAnsible)
	n := newNode(t, harness.Reference)
	if n == nil {
		return
	}
	n.startExternalEtcd(t)
	// Kubespray sets these before it renders a kubelet's file with protectKernelDefaults.
	for name, value := range map[string]string{
		"vm/overcommit_memory": "1", "vm/panic_on_oom": "0", "kernel/panic": "10", "kernel/panic_on_oops": "1",
		"kernel/keys/root_maxkeys": "1000000", "kernel/keys/root_maxbytes": "25000000",
	} {
		cover(t, "/proc/sys/"+name, value+"\n")
	}
	harness.Write(t, "/etc/kubernetes/kubescheduler-config.yaml", harness.Read(t, corpus+"/default-1.34--kubescheduler-config.yaml"))
	render := func(files ...string) {
		for i := 0; i < len(files); i += 2 {
			// LimitedSwap needs cgroup v2, which the test's machine may lack.
			harness.Write(t, "/etc/kubernetes/"+files[i], strings.ReplaceAll(harness.Read(t, corpus+"/"+files[i+1]+".yaml"), "LimitedSwap", "NoSwap"))
		}
	}
	a.Inventory = "[kube_control_plane]\nnode1 ansible_connection=local\n[kube_node]\nnode1\n[etcd]\nnode1\n[all:vars]\nansible_become=false\nkube_version=1.34.3\n"
	a.Env = append(a.Env, "PATH="+binDir+":"+os.Getenv("PATH"))

	render("kubeadm-config.yaml", "default-1.34--kubeadm-config", "kubelet-config.yaml", "default-1.34--kubelet-config")
	expectFailures(t, a.PlayFile(t, playbook), map[string][]string{})
	cover(t, "/proc/swaps", someSwap)
	n.check(t, "--config-dir=/etc/kubernetes").expect(t, "FailSwapOn", fail).expect(t, "ExternalEtcdVersion", pass, "192.0.2.12")

	render("kubeadm-config.yaml", "swap-1.34--kubeadm-config", "kubelet-config.yaml", "swap-1.34--kubelet-config")
	expectFailures(t, a.PlayFile(t, playbook), map[string][]string{})
	// The document in kubeadm's file counts unless the kubelet is told to read its own.
	n.check(t, "--config=/etc/kubernetes/kubeadm-config.yaml").expect(t, "FailSwapOn", fail)
	put(t, "/etc/default/kubelet", "KUBELET_EXTRA_ARGS=--config=/etc/kubernetes/kubelet-config.yaml")
	n.check(t, "--config=/etc/kubernetes/kubeadm-config.yaml").mustPass(t, "init").expect(t, "FailSwapOn", pass)

	render("kubeadm-controlplane.yaml", "default-1.34--kubeadm-controlplane", "kubeadm-client.conf", "default-1.34--kubeadm-client")
	n.check(t, "--config-dir=/etc/kubernetes", "--role=control-plane", "--ignore-preflight-errors=Discovery").mustPass(t, "join").expect(t, "AdvertiseAddress", pass, "192.0.2.11")
	n.check(t, "--config-dir=/etc/kubernetes", "--role=worker", "--ignore-preflight-errors=Discovery").mustPass(t, "join").expect(t, "FileAvailable--etc-kubernetes-ssl-ca.crt", pass)
}

// startExternalEtcd answers for the three members that kubespray's files name, with certificates from kubeadm.
func (n *node) startExternalEtcd(t *testing.T) {
	addresses := []string{"192.0.2.10", "192.0.2.11", "192.0.2.12"}
	harness.Write(t, configPath, n.initFile("", "certificatesDir: /run/pki\netcd: {local: {serverCertSANs: ["+strings.Join(addresses, ", ")+"]}}\n"))
	for _, phase := range []string{"etcd-ca", "etcd-server"} {
		harness.Must(t, n.kubeadm, "init", "phase", "certs", phase, "--config", configPath)
	}
	for name, source := range map[string]string{"ca.pem": "ca.crt", "node-node1.pem": "server.crt", "node-node1-key.pem": "server.key"} {
		harness.Write(t, "/etc/ssl/etcd/ssl/"+name, harness.Read(t, "/run/pki/etcd/"+source))
	}
	for _, address := range addresses[1:] {
		harness.Must(t, "ip", "address", "add", address+"/24", "dev", "eth0")
	}
	listener, err := net.Listen("tcp", ":2379")
	must(t, err)
	server := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"etcdserver": "3.5.25"}`) })}
	go server.ServeTLS(listener, "/run/pki/etcd/server.crt", "/run/pki/etcd/server.key") //nolint:errcheck // it ends with the test
	t.Cleanup(func() { server.Close() })
}

// The page's examples run on this machine, as the only host of kubespray's groups.
func TestModuleAndTheManualsExamples(t *testing.T) {
	a := harness.NewAnsible(t, harness.NewestAnsible)
	n := newNode(t, harness.Reference)
	if n == nil {
		return
	}
	a.Inventory = "[kube_control_plane]\nnode1 ansible_connection=local ansible_become=false\n[kube_node]\nnode1\n"
	a.Env = append(a.Env, "PATH="+binDir+":"+os.Getenv("PATH"))
	harness.Write(t, "/etc/kubernetes/kubeadm-config.yaml", n.initFile("", ""))
	a.Play(t, strings.Join(slices.Concat(harness.Blocks(t, "docs/role.md", "yaml"), harness.Blocks(t, "docs/preflight.md", "yaml")), "\n")).MustPass(t)

	n.mustShell(t, slices.Concat(harness.Blocks(t, "docs/preflight.md", "sh"), harness.Blocks(t, "docs/node.md", "sh")), "preflight for init passed")
	harness.Write(t, a.Dir+"/inventory", a.Inventory)
	for _, block := range harness.Blocks(t, "docs/role.md", "sh") {
		if got := a.Shell(t, a.Dir, block); got.Status != 0 || !strings.Contains(got.Stdout, "preflight passed on 1 host") {
			t.Errorf("%s%+v", block, got)
		}
	}

	listen(t, ":6443", ":10250")
	played := a.Play(t, `
- hosts: all
  gather_facts: false
  tasks:
    - {name: strict, kubeadm_lint.core.preflight: {}, ignore_errors: true}
    - {name: lenient, kubeadm_lint.core.preflight: {ignore_preflight_errors: [[""], "ALL, Swap"], pull_images: true}}
`, "--check").MustPass(t)
	played.Result(t, "strict", "node1").Expect(t, "failed", "failed: Port-6443, Port-10250")
	// A run that pulls takes kubeadm's default images, so this skip shows that check mode has pulled nothing.
	played.Result(t, "lenient", "node1").Expect(t, "ok", "these names would do: Port-6443,Port-10250", "and so neither are its images")
}
