package kubeadm_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

// BenchmarkHook times whole processes, as `validate:` starts them, with kubeadm on PATH as it is on a node.
func BenchmarkHook(b *testing.B) {
	ours, kubeadm := installed(b), harness.Program(b, "kubeadm", harness.Reference)
	harness.Need(b, "time")
	full := harness.Read(b, harness.Corpus(b, "real/kubespray-head/hardening-1.34--kubeadm-config.yaml"))
	join := harness.Read(b, harness.Corpus(b, "real/kubespray-head/hardening-1.34--kubeadm-client.yaml"))
	if !harness.Isolate(b) {
		return
	}
	harness.Write(b, "/etc/kubernetes/cluster-info-discovery-kubeconfig.yaml", "")
	var names strings.Builder
	for i := range 10 * len(full) / 32 {
		fmt.Fprintf(&names, "  - node-%05d.rack.example.com\n", i)
	}
	for _, work := range []struct {
		name, text, aim string
		status          int
	}{
		{"kubespray's full config", full, "7x to 10x", 0},
		{"a join file with no version", join, "7x to 10x", 0},
		{"the full config with errors", strings.NewReplacer("certSANs:", "certSans:", "bindPort: 6443", "bindPort: x").Replace(full), "7x to 10x", 1},
		{"a config of ten times the size", strings.Replace(full, "  certSANs:\n", "  certSANs:\n"+names.String(), 1), "", 0},
	} {
		file := harness.Write(b, filepath.Join(b.TempDir(), "source"), work.text)
		commands := [][]string{{ours, file}, {kubeadm, "config", "validate", "--config", file}}
		b.Run(work.name, func(b *testing.B) {
			var contenders []func()
			for _, words := range commands {
				contenders = append(contenders, func() {
					command := onNode(kubeadm, words...)
					if _ = command.Run(); min(command.ProcessState.ExitCode(), 1) != work.status {
						b.Fatalf("%s: %s", command, command.ProcessState)
					}
				})
			}
			times := harness.Race(b, contenders...)
			harness.Record(b, harness.TimeRow("hook: "+work.name, times[0], "`kubeadm config validate`", times[1], work.aim))
			mine, theirs := peakMemory(b, kubeadm, commands[0]), peakMemory(b, kubeadm, commands[1])
			harness.Record(b, harness.Row{
				Work: "its peak memory", Ours: fmt.Sprintf("%.1f MB", mine), Peer: "the same", PeerFigure: fmt.Sprintf("%.1f MB", theirs),
				Ratio: fmt.Sprintf("%.1fx", theirs/mine), Aim: "3x",
			})
		})
	}
}

// installed copies the collection's binary, as the install role does. One that has lain about may be partly out of the page cache.
func installed(b *testing.B) string {
	path := filepath.Join(b.TempDir(), "kubeadm-lint")
	harness.Must(b, "install", harness.CollectionBinary(b), path)
	return path
}

func onNode(kubeadm string, words ...string) *exec.Cmd {
	command := exec.Command(words[0], words[1:]...)
	command.Env = []string{"PATH=/usr/sbin:/usr/bin:" + filepath.Dir(kubeadm)}
	return command
}

// peakMemory asks time(1), because a child of this large process would start with its peak.
func peakMemory(b *testing.B, kubeadm string, words []string) float64 {
	var peaks []int64
	for range 9 {
		lines := strings.Fields(harness.Run(b, onNode(kubeadm, append([]string{"time", "-f", "%M"}, words...)...)).Stderr)
		kibibytes, err := strconv.ParseInt(lines[len(lines)-1], 10, 64)
		if err != nil {
			b.Fatal(err)
		}
		peaks = append(peaks, kibibytes)
	}
	return float64(harness.Median(peaks)) * 1024 / 1e6
}

// BenchmarkOtherWork times the commands and files that the hook's benchmark leaves out. Only migrate has a peer.
func BenchmarkOtherWork(b *testing.B) {
	ours, kubeadm := installed(b), harness.Program(b, "kubeadm", harness.Reference)
	old := harness.Corpus(b, "real/kind/allalpha-noproxy-1.34.3.yaml")
	policy := harness.Corpus(b, "real/kubespray-head/hardening-1.34--apiserver-audit-policy.yaml")
	if !harness.Isolate(b) {
		return
	}
	start := func(words ...string) func() {
		return func() {
			if err := onNode(kubeadm, words...).Run(); err != nil {
				b.Fatalf("%q: %v", words, err)
			}
		}
	}
	times := harness.Race(b,
		start(kubeadm, "config", "migrate", "--old-config", old),
		start(ours, "migrate", "--diff", old),
		start(ours, "fix", "--diff", filepath.Join(harness.Root(), "docs", "examples", "slips.yaml")),
		start(ours, policy),
	)
	harness.Record(b, harness.TimeRow("`migrate --diff`", times[1], "`kubeadm config migrate`", times[0], ""))
	harness.Record(b, harness.Row{Work: "`fix --diff` on a join file", Ours: harness.Milliseconds(times[2])})
	harness.Record(b, harness.Row{Work: "hook: kubespray's audit policy", Ours: harness.Milliseconds(times[3])})
}
