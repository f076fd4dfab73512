package cli_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

// shape is a file that grows by one item, in which %d is the item's number.
type shape struct {
	name, head, item, tail string
	// values is how many an item has.
	values int
}

const (
	sans       = rule.Cluster + "apiServer:\n  certSANs:\n"
	arguments  = rule.Cluster + "apiServer:\n  extraArgs:\n"
	oldCluster = "apiVersion: kubeadm.k8s.io/v1beta3\nkind: ClusterConfiguration\n"
	padding    = "aaaaaaaaaaaaaaaaaaaaaaaa"
)

var shapes = []shape{
	{"wrong-items.yaml", sans, "  - %d\n", "", 1},
	{"wrong-items-in-a-line.yaml", sans + "    [", "1,", "]\n", 1},
	{"sound-items.yaml", sans, "  - h%d." + padding + "\n", "", 1},
	{"commented-items.yaml", sans, "  # a\n  - h%d # " + padding + "\n", "", 1},
	{"ignored-items.yaml", sans, "  - %d # kubeadm-lint: ignore=wrong-type\n", "", 1},
	{"unknown-fields.yaml", rule.Kubelet, "maxPod%d: 1\n", "", 1},
	{"repeated-keys.yaml", rule.Kubelet, "maxPods: %d\n", "", 1},
	{"unknown-gates.yaml", rule.Kubelet + "featureGates:\n", "  Gate%d: true\n", "", 1},
	{"gates-in-a-flag.yaml", arguments + "  - name: feature-gates\n    value: ", "Gate%d=true,", "\n", 1},
	{"unknown-flags.yaml", arguments, "  - {name: flag%d, value: a}\n", "", 3},
	{"repeated-flags.yaml", arguments, "  - {name: tls-sni-cert-key, value: '/a%d,/b'}\n", "", 3},
	{"unquoted-flags.yaml", arguments, "  - {name: v, value: %d}\n", "", 3},
	{"old-flags.yaml", oldCluster + "apiServer:\n  extraArgs:\n", "    flag%d: " + padding + "\n", "", 1},
	{"variables.yaml", rule.Cluster + "clustername: a\napiServer:\n  extraEnvs:\n", "  - {name: A%d, value: me:" + padding + "%[1]d@host}\n", "", 3},
	{"volumes.yaml", rule.Cluster + "apiServer:\n  extraVolumes:\n", "  - {name: v%d, hostPath: /a%[1]d, mountPath: /a%[1]d}\n", "", 4},
	{"tokens.yaml", rule.Init + "bootstrapTokens:\n", "- token: %06d.0123456789abcdef\n", "", 2},
	{"taints.yaml", rule.Init + "nodeRegistration:\n  taints:\n", "  - {key: k%d, effect: NoSchedule}\n", "", 3},
	{"addresses.yaml", rule.Kubelet + "clusterDNS:\n", "- fd00::%x\n", "", 1},
	{"audit-rules.yaml", "apiVersion: audit.k8s.io/v1\nkind: Policy\nrules:\n", "- {level: None, users: [u%d]}\n", "", 4},
	{"resources.yaml", "apiVersion: apiserver.config.k8s.io/v1\nkind: EncryptionConfiguration\nresources:\n", "- {resources: [r%d], providers: [identity: {}]}\n", "", 6},
	{"profiles.yaml", "apiVersion: kubescheduler.config.k8s.io/v1\nkind: KubeSchedulerConfiguration\nprofiles:\n", "- schedulerName: s%d\n", "", 2},
	{"nested.yaml", rule.Kubelet, "k%d: " + strings.Repeat("{a: ", 90) + "1" + strings.Repeat("}", 90) + "\n", "", 91},
	{"aliases.yaml", sans + "  - &a 1\n", "  - *a\n", "", 1},
	{"documents.yaml", "", "---\n" + rule.Kubelet + strings.Repeat("maxpods: %[1]d\n", 99), "", 101},
	{"comments.yaml", rule.Kubelet + "maxpods: 1\n", "# token: %d\n", "", 1},
	{"bad-comments.yaml", rule.Kubelet, "# kubeadm-lint: ignore=rule%d\n", "", 1},
	{"long-text.yaml", rule.Kubelet + "maxpods: 1\ntoken: ", "A%d!" + padding + " ", "\n", 1},
	{"long-key.yaml", rule.Kubelet + "staticPodURLHeader:\n  ? " + strings.Repeat("k", 3<<20) + "\n  :\n", "  - 1\n", "", 1},
	{"items.json", `{"apiVersion": "kubelet.config.k8s.io\/v1beta1", "kind": "KubeletConfiguration", "clusterDNS": [`, "%d.0,", "1]}\n", 1},
	{"etcd+strategic.yaml", "spec:\n  containers:\n  - name: etcd\n    env:\n", "    - {name: A%d, value: b}\n", "", 3},
	{"etcd+json.yaml", "", "- {op: add, path: /metadata/labels/a%d, value: b}\n", "", 4},
}

// text repeats the item as often as the size allows, and at most count times.
func (s shape) text(count int) string {
	text := []byte(s.head)
	for i := 0; i < count && len(text) < yamldoc.MaxSize-4096; i++ {
		if strings.Contains(s.item, "%") {
			text = fmt.Appendf(text, s.item, i)
		} else {
			text = append(text, s.item...)
		}
	}
	return string(text) + s.tail
}

// cost runs the binary, and returns its peak memory in MB and the processor time that it took.
func cost(tb testing.TB, stdin string, args ...string) (int64, time.Duration) {
	tb.Helper()
	// The kernel counts this process's peak in that of its child, so it is set back first.
	debug.FreeOSMemory()
	if err := os.WriteFile("/proc/self/clear_refs", []byte("5"), 0); err != nil {
		tb.Fatal(err)
	}
	command := exec.Command(harness.Binary(tb), args...)
	command.Stdin, command.Env = strings.NewReader(stdin), []string{"PATH=/nonexistent"}
	var stderr strings.Builder
	command.Stderr = &stderr
	if err := command.Run(); command.ProcessState == nil || strings.Contains(stderr.String(), "goroutine ") {
		tb.Fatalf("%v: %v: %.2000s", args, err, stderr.String())
	}
	usage, _ := command.ProcessState.SysUsage().(*syscall.Rusage)
	return usage.Maxrss >> 10, command.ProcessState.UserTime() + command.ProcessState.SystemTime()
}

// worstCost tries every command and format on a file or a directory. No version is given, so every release is tried.
func worstCost(tb testing.TB, path string) (peak int64, longest time.Duration) {
	tb.Helper()
	module, _ := json.Marshal(map[string]string{"_kubeadm_lint_module": "lint", "path": path}) // strings always can be
	for _, args := range [][]string{{"--format", "sarif", path}, {"--ansible-module"}, {"fix", "--diff", "--format", "json", path}, {"migrate", "--diff", path}} {
		memory, took := cost(tb, string(module), args...)
		tb.Logf("%4d MB %5.2f s %s", memory, took.Seconds(), args[0])
		peak, longest = max(peak, memory), max(longest, took)
	}
	return peak, longest
}

const mostMemory = 256

func TestHugeFilesStayWithinTheirMemory(t *testing.T) {
	for i, s := range shapes {
		if !harness.Full() && i > 1 {
			break
		}
		for size, count := range map[string]int{"at the limit": yamldoc.MaxValues/s.values - 20, "past it": yamldoc.MaxSize} {
			t.Run(s.name+" "+size, func(t *testing.T) {
				if peak, _ := worstCost(t, harness.Write(t, filepath.Join(t.TempDir(), s.name), s.text(count))); peak > mostMemory {
					t.Errorf("it took %d MB", peak)
				}
			})
		}
	}
}

func TestHugeDirectoriesAndArgumentsStayWithinTheirMemory(t *testing.T) {
	dir := t.TempDir()
	for i := range 8 {
		harness.Write(t, filepath.Join(dir, fmt.Sprintf("%d.yaml", i)), shapes[0].text(yamldoc.MaxValues-20))
		harness.Write(t, filepath.Join(dir, fmt.Sprintf("patches/etcd%d.yaml", i)), shape{head: "metadata:\n  labels:\n", item: "    a%d: b\n"}.text(yamldoc.MaxValues-20))
	}
	if peak, _ := cost(t, "", "--kubernetes-version", "1.34", "--format", "sarif", dir); peak > mostMemory {
		t.Errorf("the directory took %d MB", peak)
	}
	for _, content := range []string{`{"a": [` + strings.Repeat("1,", 1<<20) + `1]}`, `"` + strings.Repeat("a", 60<<20) + `"`} {
		if peak, _ := cost(t, `{"_kubeadm_lint_module": "lint", "content": `+content+"}", "--ansible-module"); peak > mostMemory {
			t.Errorf("the content %.10s took %d MB", content, peak)
		}
	}
}

func BenchmarkHugeFiles(b *testing.B) {
	for _, s := range shapes {
		// Past rule.MostReports a pass stops early, so a file just below that may take the longest.
		for _, count := range []int{min(rule.MostReports, yamldoc.MaxValues/s.values) - 30, yamldoc.MaxValues/s.values - 20} {
			b.Run(fmt.Sprint(s.name, "/", count), func(b *testing.B) {
				path := harness.Write(b, filepath.Join(b.TempDir(), s.name), s.text(count))
				for b.Loop() {
					peak, longest := worstCost(b, path)
					b.ReportMetric(float64(peak), "MB")
					b.ReportMetric(longest.Seconds(), "CPU-seconds")
				}
			})
		}
	}
}
