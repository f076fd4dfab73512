// Package preflight_test provokes each fault in private namespaces, and holds the verdicts to the real kubeadm's.
package preflight_test

import (
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

const (
	binDir      = "/run/bin"
	configPath  = "/run/kubeadm.yaml"
	forwardIPv4 = "/proc/sys/net/ipv4/ip_forward"
	token       = "abcdef.0123456789abcdef"
)

// node is the isolated machine, set up so that the preflight of one version of kubeadm passes.
type node struct {
	version, binary, kubeadm, kubelet string
	containerd                        *harness.Process
	// wrapper starts both programs, and env is added to their environment.
	wrapper, env []string
}

// newNode returns nil in the outer run of the test.
func newNode(tb testing.TB, version string) *node {
	tb.Helper()
	harness.Need(tb, "containerd", "conntrack", "iptables", "ethtool", "socat")
	n := &node{version: version, binary: harness.Binary(tb), kubeadm: harness.Program(tb, "kubeadm", version), kubelet: harness.Program(tb, "kubelet", version)}
	if !harness.Isolate(tb) {
		return nil
	}
	for name := range strings.FieldsSeq("conntrack cp ethtool getent ip iptables losetup mount nsenter sleep socat tc touch uname") {
		path, err := exec.LookPath(name)
		must(tb, err)
		link(tb, path, name)
	}
	link(tb, n.kubeadm, "kubeadm")
	link(tb, n.kubelet, "kubelet")
	// Debian has no crictl, which kubeadm 1.30 needs. This one tells whether the runtime answers, and pulls nothing.
	script(tb, "crictl", `case "$*" in *info) socat /dev/null UNIX-CONNECT:/run/containerd/containerd.sock;; *) exit 1;; esac`)
	script(tb, "ebtables", "")
	script(tb, "systemctl", systemctl())
	harness.Write(tb, forwardIPv4, "1")
	harness.Write(tb, "/etc/resolv.conf", "nameserver "+harness.NodeAddress+"\n")
	// There is no cluster to join, and this tells so at once.
	harness.Must(tb, "ip", "route", "add", "unreachable", "192.0.2.1")
	harness.Write(tb, "/etc/hosts", harness.Read(tb, "/etc/hosts")+"192.0.2.1 cluster\n")
	cover(tb, "/proc/swaps", noSwap)
	n.packImages(tb)
	n.containerd = startContainerd(tb, exec.Command, "", containerdConfig)
	return n
}

const (
	noSwap   = "Filename\tType\tSize\tUsed\tPriority\n"
	someSwap = noSwap + "/swapfile\tfile\t1048572\t0\t-2\n"
)

// systemctl stands in for a systemd on which the kubelet is enabled and the named services are active.
func systemctl(active ...string) string {
	return fmt.Sprintf(`case "$1" in is-active) case " %s " in *" $2 "*) echo active;; *) echo inactive; exit 3;; esac;; esac`, strings.Join(active, " "))
}

const containerdConfig = `version = 2
root = "/run/containerd-root"
disabled_plugins = ["io.containerd.internal.v1.opt"]
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "` + sandboxImage + `"
[plugins."io.containerd.grpc.v1.cri".containerd]
snapshotter = "native"
[plugins."io.containerd.grpc.v1.cri".containerd.runtimes.runc]
runtime_type = "io.containerd.runc.v2"
options = { SystemdCgroup = true }
`

// startContainerd runs Debian's containerd on the machine whose commands and root are given.
func startContainerd(tb testing.TB, command func(string, ...string) *exec.Cmd, root, config string) *harness.Process {
	tb.Helper()
	harness.Write(tb, root+"/run/containerd.toml", config)
	process := harness.Start(tb, command("containerd", "--config", "/run/containerd.toml")).MustLog(tb, "containerd successfully booted")
	if !strings.Contains(config, `, "io.containerd.grpc.v1.cri"]`) {
		process.MustLog(tb, "Start streaming server")
		loadImages(tb, command)
	}
	return process
}

// replaceContainerd runs containerd with another configuration, or for "" not at all, until the test ends.
func (n *node) replaceContainerd(t *testing.T, parent testing.TB, config string) {
	t.Helper()
	n.containerd.Stop()
	t.Cleanup(func() { n.containerd = startContainerd(parent, exec.Command, "", containerdConfig) })
	if config != "" {
		startContainerd(t, exec.Command, "", config)
	}
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func link(tb testing.TB, target, name string) {
	tb.Helper()
	must(tb, os.MkdirAll(binDir, 0o755))
	must(tb, os.Symlink(target, filepath.Join(binDir, name)))
}

// remove takes a file away until the test ends.
func remove(tb testing.TB, path string) {
	tb.Helper()
	if away := path + "." + rand.Text(); os.Rename(path, away) == nil {
		tb.Cleanup(func() { must(tb, os.Rename(away, path)) })
	}
}

// put creates or replaces a file until the test ends.
func put(tb testing.TB, path, content string) string {
	tb.Helper()
	remove(tb, path)
	tb.Cleanup(func() { must(tb, os.RemoveAll(path)) })
	return harness.Write(tb, path, content)
}

func script(tb testing.TB, name, body string) {
	tb.Helper()
	must(tb, os.Chmod(put(tb, filepath.Join(binDir, name), "#!/bin/sh\n"+body+"\n"), 0o755))
}

// cover gives a file of the kernel other content until the test ends.
func cover(tb testing.TB, path, content string) {
	tb.Helper()
	harness.Must(tb, "mount", "--bind", harness.Write(tb, filepath.Join(tb.TempDir(), "cover"), content), path)
	tb.Cleanup(func() { harness.Must(tb, "umount", path) })
}

func mountTmpfs(tb testing.TB, dir string) {
	tb.Helper()
	must(tb, os.MkdirAll(dir, 0o755))
	harness.Must(tb, "mount", "-t", "tmpfs", "-o", "size=1m", "tmpfs", dir)
	tb.Cleanup(func() { harness.Must(tb, "umount", dir) })
}

func stopForwarding(tb testing.TB) {
	tb.Helper()
	harness.Write(tb, forwardIPv4, "0")
	tb.Cleanup(func() { harness.Write(tb, forwardIPv4, "1") })
}

func listen(tb testing.TB, addresses ...string) {
	tb.Helper()
	for _, address := range addresses {
		listener, err := net.Listen("tcp", address)
		must(tb, err)
		tb.Cleanup(func() { listener.Close() })
	}
}

func (n *node) release() int { return int(harness.Release(n.version)) }

func (n *node) header(kind string) string {
	if n.release() == 30 {
		return "apiVersion: kubeadm.k8s.io/v1beta3\nkind: " + kind + "\n"
	}
	return "apiVersion: kubeadm.k8s.io/v1beta4\nkind: " + kind + "\n"
}

// initFile takes more lines for nodeRegistration or the rest of the InitConfiguration, and for the ClusterConfiguration.
func (n *node) initFile(init, cluster string) string {
	return n.header("InitConfiguration") + "nodeRegistration:\n  imagePullPolicy: Never\n" + init + "---\n" +
		n.header("ClusterConfiguration") + "kubernetesVersion: v" + n.version + "\n" + cluster
}

func (n *node) joinFile(endpoint, more string) string {
	return n.header("JoinConfiguration") + "discovery:\n  bootstrapToken: {apiServerEndpoint: '" + endpoint + "', token: " + token +
		", unsafeSkipCAVerification: true}\n" + more
}

func kubeletDocument(settings string) string {
	return "---\napiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\n" + settings
}

func (n *node) command(program string, args ...string) *exec.Cmd {
	words := slices.Concat(n.wrapper, []string{program}, args)
	command := exec.Command(words[0], words[1:]...)
	command.Env = slices.Concat(os.Environ(), []string{"PATH=" + binDir}, n.env)
	return command
}

// check runs our preflight, and expects its exit status to agree with its report.
func (n *node) check(tb testing.TB, args ...string) result {
	tb.Helper()
	outcome := harness.Run(tb, n.command(n.binary, append([]string{"preflight", "--format=json"}, args...)...))
	r := result{text: outcome.Stdout + outcome.Stderr}
	outcome.Decode(tb, &r.Report)
	if outcome.Status > 1 || (outcome.Status == 1) != r.Fails() {
		tb.Fatalf("exit %d\n%s", outcome.Status, r.text)
	}
	return r
}

func (n *node) checkFile(tb testing.TB, config string, args ...string) result {
	tb.Helper()
	return n.check(tb, append(args, "--config", harness.Write(tb, configPath, config))...)
}

type result struct {
	preflight.Report
	text string
}

// expect looks for a check with a status, and with some texts in its message.
func (r result) expect(tb testing.TB, name string, status preflight.Status, texts ...string) result {
	tb.Helper()
	i := slices.IndexFunc(r.Checks, func(c preflight.Check) bool { return c.Name == name })
	if i < 0 {
		tb.Fatalf("there is no check %s:\n%s", name, r.text)
	}
	check := r.Checks[i]
	if check.Status != status || slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(check.Message, text) }) {
		tb.Errorf("want %s with %q, got %+v", status, texts, check)
	}
	if check.Objects() && check.Remedy == "" {
		tb.Errorf("%s has no remedy", name)
	}
	return r
}

func (r result) mustPass(tb testing.TB, operation string) result {
	tb.Helper()
	if r.Fails() || r.Operation != operation {
		tb.Fatalf("want a pass for %s; got %s, failing %v with %+v:\n%s", operation, r.Operation, r.Failed(), r.Findings, r.text)
	}
	return r
}
