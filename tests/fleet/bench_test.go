package fleet

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

// defaultSSH has the compression of Ansible's own settings.
const defaultSSH = "ANSIBLE_SSH_ARGS=-C " + harness.SSHArgs

// BenchmarkRole runs the playbook on sound, bare hosts that have no binary, with Ansible's own settings of five forks and no pipelining.
func BenchmarkRole(b *testing.B) {
	for _, count := range []int{10, 100} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			a := harness.NewAnsible(b, harness.NewestAnsible)
			if !harness.Isolate(b) {
				return
			}
			names := make([]string, count)
			for i := range names {
				names[i] = fmt.Sprint("host", i)
			}
			hosts := startHosts(b, names...)
			a.Env = append(a.Env, defaultSSH, "ANSIBLE_PIPELINING=0")
			a.Inventory = harness.Group("kube_control_plane", hosts[:3]...) + harness.Group("kube_node", hosts[3:]...) + variables +
				"kubeadm_lint_stage=bare\nkube_network_plugin=calico\n"
			a.Play(b, "- {hosts: all, gather_facts: false, tasks: [{raw: 'true'}]}").MustPass(b)
			traffic := map[string]string{}
			run := func(network string) func() {
				return func() {
					traffic[network] = hosts[count-1].Traffic(b, func() {
						expectRows(b, a.PlayFile(b, playbook, "-e", "kubeadm_lint_network="+network).MustPass(b))
					})
				}
			}
			times := harness.Race(b, run("true"), run("false"))
			row := harness.Row{
				Work: fmt.Sprintf("the preflight role on %d hosts, binary sent", count), Ours: harness.Seconds(times[0]) + ", " + traffic["true"],
				Peer: "the same without the network checks", PeerFigure: harness.Seconds(times[1]) + ", " + traffic["false"], Ratio: harness.Seconds(times[0]-times[1]) + " more", Aim: "the binary travels once",
			}
			if count == 10 {
				row.Aim = "at most 10 s more"
			}
			harness.Record(b, row)
		})
	}
}

// standIn takes the place of ssh, and answers at once as a sound host would, so that only the controller's time is left.
const standIn = `#!/bin/sh
for word; do host=$previous previous=$word; done
printf 'kubeadm-lint path /stand-in\n'
case $(cat) in
*first-control-plane*) sed "s/198.51.100.11/$host/g; s/the-host/$host/g; s/\"mac\":\"/&$host/; s/\"machine_id\":\"/&$host/" "$0.init" ;;
*role_check*) sed "s/198.51.100.11/$host/g; s/the-host/$host/g; s/\"mac\":\"/&$host/; s/\"machine_id\":\"/&$host/" "$0.join" ;;
*) echo '{"states": ["listening", "listening"], "lasted": true}' ;;
esac
`

// childrensTime returns the processor time of all programs that this one has run.
func childrensTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_CHILDREN, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func BenchmarkController(b *testing.B) {
	a := harness.NewAnsible(b, harness.NewestAnsible)
	if !harness.Isolate(b) {
		return
	}
	ssh, host := harness.Write(b, filepath.Join(a.Dir, "ssh"), standIn), startHosts(b, "the-host")[0]
	if err := os.Chmod(ssh, 0o755); err != nil {
		b.Fatal(err)
	}
	for operation, role := range map[string]string{"init": "first-control-plane", "join": "worker"} {
		module := host.Command(harness.CollectionBinary(b), "--ansible-module")
		module.Stdin = strings.NewReader(`{"_kubeadm_lint_module": "role_check", "stage": "bare", "kubernetes_version": "1.34", "orders": {"role": "` + role + `"}}`)
		harness.Write(b, ssh+"."+operation, harness.Run(b, module).Stdout)
	}
	a.Env = append(a.Env, "ANSIBLE_SSH_EXECUTABLE="+ssh)
	used := map[int]time.Duration{}
	run := func(count int) func() {
		var workers strings.Builder
		for i := range count - 1 {
			fmt.Fprintf(&workers, "10.0.%d.%d\n", 1+i/250, 1+i%250)
		}
		return func() {
			// The hosts' clocks stand still, so they do not compare.
			a.Inventory = "[kube_control_plane]\n10.0.0.1\n[kube_node]\n" + workers.String() + variables + "ansible_become=false\nkubeadm_ignore_preflight_errors=ClockSkew\n"
			before := childrensTime(b)
			played := a.PlayFile(b, playbook).MustPass(b)
			if used[count] = childrensTime(b) - before; !strings.Contains(played.Stdout, fmt.Sprintf("passed on %d hosts", count)) || strings.Contains(played.Stdout, "NotTried") {
				b.Fatal(played.Stdout)
			}
			b.Logf("%d hosts: %s", count, harness.Seconds(used[count]))
		}
	}
	harness.Race(b, run(50), run(500))
	harness.Record(b, harness.Row{
		Work: "the preflight role's processor time on the controller, for 500 hosts", Ours: harness.Seconds(used[500]), Peer: "the same for 50", PeerFigure: harness.Seconds(used[50]),
		Ratio: fmt.Sprintf("%.1f times as long", float64(used[500])/float64(used[50])), Aim: "linear",
	})
}

// BenchmarkInstall times the install role where nothing changes, beside one Python module that does nothing.
func BenchmarkInstall(b *testing.B) {
	a := harness.NewAnsible(b, harness.NewestAnsible)
	if !harness.Isolate(b) {
		return
	}
	host := startHosts(b, "node")[0]
	host.Install(b)
	a.Env, a.Inventory = append(a.Env, defaultSSH, "ANSIBLE_PIPELINING=0"), harness.Group("nodes", host)
	const start = "- {hosts: all, become: true, gather_facts: false, "
	calls := map[string]int{}
	run := func(play string) func() {
		return func() {
			before := host.SSHCalls(b)
			a.Play(b, start+play).MustPass(b)
			calls[play] = host.SSHCalls(b) - before
		}
	}
	const ours, theirs = "vars: {ansible_python_interpreter: /nonexistent}, roles: [kubeadm_lint.core.install]}", "tasks: [{ping: {}}]}"
	times := harness.Race(b, run(ours), run(theirs))
	harness.Record(b, harness.Row{
		Work: "a play of the `install` role that changes nothing", Ours: fmt.Sprintf("%s, %d ssh call", harness.Seconds(times[0]), calls[ours]),
		Peer: "a play of one `ping`", PeerFigure: fmt.Sprintf("%s, %d ssh calls", harness.Seconds(times[1]), calls[theirs]), Aim: "one ssh call, and no Python",
	})
}
