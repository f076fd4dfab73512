package ansible

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

// BenchmarkLintTask times single tasks over ssh with become and pipelining, taking turns with the peer in one play.
func BenchmarkLintTask(b *testing.B) {
	kubeadm, a := harness.Program(b, "kubeadm", harness.Reference), harness.NewAnsible(b, harness.NewestAnsible)
	if !harness.Isolate(b) {
		return
	}
	rows := []struct{ host, work, variables, aim string }{
		{"installed", "`lint` task over ssh, binary installed", "", "3x"},
		{"bare", "`lint` task over ssh, binary sent", "", "reported"},
		{"compressed", "`lint` task over ssh, binary sent with compression", "ansible_ssh_common_args=-C", "reported"},
	}
	for _, row := range rows {
		h := harness.StartHost(b, row.host)
		if row.host == "installed" {
			h.Install(b)
		}
		h.Shell(b, `ln -s "$1" /usr/local/bin/kubeadm`, kubeadm)
		a.Inventory += inventoryLine(h, row.variables)
	}
	file := harness.Write(b, filepath.Join(a.Dir, "join.yaml"), goodJoin)
	playbook := `
- hosts: all
  serial: 1
  gather_facts: false
  become: true
  tasks:
    - {name: connect, raw: "true"}` + strings.Repeat(`
    - {name: ours, kubeadm_lint.core.lint: {path: `+file+`}}
    - {name: peer, command: kubeadm config validate --config `+file+`}`, 7)

	times := map[[2]string][]time.Duration{}
	for b.Loop() {
		for _, result := range a.Play(b, playbook).MustPass(b).Results {
			key := [2]string{result.Host, result.Task}
			times[key] = append(times[key], result.Time)
		}
	}
	for _, row := range rows {
		ours, peer := harness.Median(times[[2]string{row.host, "ours"}]), harness.Median(times[[2]string{row.host, "peer"}])
		harness.Record(b, harness.TimeRow(row.work, ours, "`command: kubeadm config validate`", peer, row.aim))
	}
}

// BenchmarkSize puts the sizes that `make collection` limits into the table.
func BenchmarkSize(b *testing.B) {
	megabytes := func(path string) float64 {
		info, err := os.Stat(path)
		if err != nil {
			b.Fatal(err)
		}
		return float64(info.Size()) / 1e6
	}
	tarball, unpacked := makeCollection(b), b.TempDir()
	harness.Must(b, "tar", "-xzf", tarball, "-C", unpacked)
	binaries, _ := filepath.Glob(filepath.Join(unpacked, "libexec", "kubeadm_lint_*"))
	largest := 0.0
	for _, binary := range binaries {
		largest = max(largest, megabytes(binary))
	}
	harness.Record(b, harness.Row{Work: "the largest binary", Ours: fmt.Sprintf("%.1f MB", largest), Aim: "at most 14 MB"})
	harness.Record(b, harness.Row{
		Work: "the tarball", Ours: fmt.Sprintf("%.1f MB", megabytes(tarball)), Peer: "Galaxy's limit", PeerFigure: "20 MB", Aim: "at most 18 MB",
	})
	b.SkipNow() // there is nothing to time
}
