package harness

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// What an isolated test sees of its machine.
const (
	NodeName    = "node1"
	NodeAddress = "192.0.2.10"
)

const isolatedVariable = "KUBEADM_LINT_TEST_ISOLATED"

func isolated() bool { return os.Getenv(isolatedVariable) != "" }

// Isolate runs the calling test or benchmark again in private network, mount, PID and UTS namespaces with no way out.
// There /etc, /var/lib and /var/log are throw-away overlays, /run is empty, and all processes end with the test.
// It returns true in the inner run. The outer run has its verdict by then and must return:
//
//	kubeadm := harness.Program(t, "kubeadm", harness.Reference) // fetch first
//	if !harness.Isolate(t) {
//		return
//	}
func Isolate(tb testing.TB) bool {
	tb.Helper()
	if isolated() {
		if os.Getenv(isolatedVariable) == tb.Name() {
			buildNode(tb)
			check(tb, os.Setenv(isolatedVariable, "ready"))
		}
		return true
	}
	if os.Geteuid() != 0 {
		Unavailable(tb, "needs root for private namespaces")
	}
	Need(tb, "unshare", "ip", "mount")
	self, err := os.Executable()
	check(tb, err)

	selection := []string{"-test.run=" + exactly(tb.Name())}
	benchmark, isBenchmark := tb.(*testing.B)
	if isBenchmark {
		selection = []string{"-test.run=^$", "-test.bench=" + exactly(tb.Name()), "-test.benchtime=" + flag.Lookup("test.benchtime").Value.String()}
	}
	args := []string{"--net", "--mount", "--uts", "--pid", "--fork", "--kill-child", "--mount-proc", self, "-test.v", "-test.timeout=" + flag.Lookup("test.timeout").Value.String()}
	command := exec.Command("unshare", append(args, selection...)...)
	command.Env = append(os.Environ(), isolatedVariable+"="+tb.Name(), toolsVariable+"="+toolsDir())
	for _, proxy := range []string{"http_proxy", "https_proxy", "no_proxy"} {
		command.Env = append(command.Env, proxy+"=", strings.ToUpper(proxy)+"=")
	}
	output, err := command.CombinedOutput()
	switch {
	case err != nil:
		tb.Fatalf("in private namespaces: %v\n%s", err, output)
	case isBenchmark:
		fmt.Printf("%s", output)
		benchmark.SkipNow()
	case strings.Contains(string(output), "--- SKIP: "+tb.Name()+" "):
		tb.Skipf("%s", output)
	case !strings.Contains(string(output), "--- PASS: "+tb.Name()+" "):
		tb.Fatalf("the test did not run in its namespaces:\n%s", output)
	}
	tb.Logf("%s", output)
	return false
}

func exactly(name string) string {
	return "^" + strings.ReplaceAll(regexp.QuoteMeta(name), "/", "$/^") + "$"
}

func buildNode(tb testing.TB) {
	tb.Helper()
	// Both ends of the link stay inside, so the default route leads nowhere.
	for _, line := range []string{
		"link set lo up", "link add eth0 type veth peer name eth1", "addr add " + NodeAddress + "/24 dev eth0",
		"link set eth0 up", "link set eth1 up", "route add default dev eth0",
	} {
		Must(tb, "ip", strings.Fields(line)...)
	}
	Must(tb, "mount", "-t", "tmpfs", "tmpfs", "/run")
	for _, dir := range []string{"/etc", "/var/lib", "/var/log"} {
		Overlay(tb, dir)
	}
	Write(tb, "/proc/sys/kernel/hostname", NodeName)
	for path, content := range map[string]string{
		"/etc/resolv.conf": "nameserver 127.0.0.1\n",
		"/etc/hosts":       "127.0.0.1 localhost\n" + NodeAddress + " " + NodeName + "\n",
	} {
		check(tb, os.RemoveAll(path))
		Write(tb, path, content)
	}
}

// Overlay makes an isolated test's changes to a directory its own.
func Overlay(tb testing.TB, dir string) {
	tb.Helper()
	mustBeIsolated(tb)
	layers, err := os.MkdirTemp("/run", ".overlay")
	check(tb, err)
	upper, work := filepath.Join(layers, "upper"), filepath.Join(layers, "work")
	check(tb, os.Mkdir(upper, 0o755))
	check(tb, os.Mkdir(work, 0o755))
	Must(tb, "mount", "-t", "overlay", "overlay", "-o", "lowerdir="+dir+",upperdir="+upper+",workdir="+work, dir)
}

// ProtectKernel makes /proc/sys and everything under /sys read-only. Call it before a kubelet or kube-proxy starts:
// they change settings that no namespace keeps from the machine.
func ProtectKernel(tb testing.TB) {
	tb.Helper()
	mustBeIsolated(tb)
	Must(tb, "mount", "--bind", "/proc/sys", "/proc/sys")
	for line := range strings.Lines(Read(tb, "/proc/self/mounts")) {
		if point := strings.Fields(line)[1]; point == "/proc/sys" || point == "/sys" || strings.HasPrefix(point, "/sys/") {
			Must(tb, "mount", "-o", "remount,bind,ro", point)
		}
	}
}

func mustBeIsolated(tb testing.TB) {
	tb.Helper()
	if !isolated() {
		tb.Fatal("call Isolate first")
	}
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
