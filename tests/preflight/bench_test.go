package preflight_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

func mustRun(tb testing.TB, command *exec.Cmd) string {
	tb.Helper()
	outcome := harness.Run(tb, command)
	if outcome.Status != 0 {
		tb.Fatalf("%s: %+v", command, outcome)
	}
	return outcome.Stdout
}

func BenchmarkPreflight(b *testing.B) {
	shipped := harness.CollectionBinary(b)
	n := newNode(b, harness.Reference)
	if n == nil {
		return
	}
	// Both ask the real systemctl.
	n.env = []string{"PATH=" + os.Getenv("PATH") + ":" + binDir}
	harness.Write(b, configPath, n.initFile("", ""))
	times := harness.Race(b,
		func() { mustRun(b, n.command(shipped, "preflight", "--config", configPath)) },
		func() { mustRun(b, n.command(n.kubeadm, "init", "phase", "preflight", "--config", configPath)) },
	)
	harness.Record(b, harness.TimeRow("`preflight` on a node", times[0], "`kubeadm init phase preflight`, pulling nothing", times[1], "2x"))
}

// BenchmarkFleet runs the module's process on copies of a real result, so reading its arguments is part of the time.
func BenchmarkFleet(b *testing.B) {
	n := newNode(b, harness.Reference)
	if n == nil {
		return
	}
	var compact bytes.Buffer
	must(b, json.Compact(&compact, []byte(n.checkFile(b, n.initFile("", "networking: {podSubnet: 10.0.0.0/11}\n")).text)))
	compareAll := func(hosts int) func() {
		reports := make([]string, hosts)
		for i := range reports {
			own := strings.NewReplacer(harness.NodeName, fmt.Sprint("node", i), `"machine_id":"`, fmt.Sprint(`"machine_id":"`, i), `"mac":"`, fmt.Sprint(`"mac":"`, i))
			reports[i] = fmt.Sprintf(`"node%d": {"controller_time": [%d, %d], %s`, i, time.Now().Unix()-60, time.Now().Unix()+1, own.Replace(compact.String()[1:]))
		}
		arguments := `{"_kubeadm_lint_module": "preflight_fleet", "reports": {` + strings.Join(reports, ",") + "}}"
		return func() {
			module := exec.Command(n.binary, "--ansible-module")
			module.Stdin = strings.NewReader(arguments)
			if answer := mustRun(b, module); !strings.Contains(answer, fmt.Sprintf("passed on %d hosts", hosts)) {
				b.Fatalf("%.2000s", answer)
			}
		}
	}
	times := harness.Race(b, compareAll(5000), compareAll(500))
	harness.Record(b, harness.Row{
		Work: "`preflight_fleet` on 5,000 hosts", Ours: harness.Milliseconds(times[0]), Peer: "the same on 500", PeerFigure: harness.Milliseconds(times[1]),
		Ratio: fmt.Sprintf("%.1f times as long", float64(times[0])/float64(times[1])), Aim: "under 1 s, and linear",
	})
}

func BenchmarkTaskOverSSH(b *testing.B) {
	a := harness.NewAnsible(b, harness.NewestAnsible)
	n := newNode(b, harness.Reference)
	if n == nil {
		return
	}
	h := n.startNode(b, "cp1")
	harness.Write(b, h.Path(configPath), n.initFile("", ""))
	a.Inventory = harness.Group("nodes", h)
	const pairs = 5
	play := "- hosts: nodes\n  become: true\n  gather_facts: false\n  tasks:\n    - {name: connect, ansible.builtin.ping: {}}\n" + strings.Repeat(
		"    - {name: ours, kubeadm_lint.core.preflight: {config: "+configPath+"}}\n"+
			"    - {name: theirs, ansible.builtin.command: kubeadm init phase preflight --config "+configPath+"}\n", pairs)

	const compression = "-C -o ControlPath=/run/ssh-compressed "
	cases := []struct {
		work, ssh, aim        string
		installed, pipelining bool
		times                 map[string][]time.Duration
	}{
		{"binary installed", "", "3x", true, true, map[string][]time.Duration{}},
		{"binary sent, kubespray's ssh settings", "", "reported", false, true, map[string][]time.Duration{}},
		{"binary sent, default ssh settings", compression, "0.8x, aiming above 1x", false, false, map[string][]time.Duration{}},
		{"binary sent, default ssh settings with pipelining", compression, "0.8x", false, true, map[string][]time.Duration{}},
	}
	for b.Loop() {
		for _, c := range cases {
			ours := 1
			if h.Install(b); !c.installed {
				h.Shell(b, "rm /usr/local/bin/kubeadm-lint")
				ours = 2
			}
			a.Env = append(a.Env, "ANSIBLE_SSH_ARGS="+c.ssh+harness.SSHArgs, fmt.Sprint("ANSIBLE_PIPELINING=", c.pipelining))
			calls := h.SSHCalls(b)
			for _, result := range a.Play(b, play).MustPass(b).Results {
				c.times[result.Task] = append(c.times[result.Task], result.Time)
			}
			// With pipelining, each of Ansible's own tasks takes one call.
			if calls = h.SSHCalls(b) - calls; c.pipelining && calls != 1+pairs*(1+ours) {
				b.Errorf("%s: %d tasks took %d ssh calls", c.work, 1+2*pairs, calls)
			}
		}
	}
	for _, c := range cases {
		harness.Record(b, harness.TimeRow("a `preflight` task over ssh, "+c.work, harness.Median(c.times["ours"]),
			"`command: kubeadm init phase preflight`", harness.Median(c.times["theirs"]), c.aim))
	}
}
