package kubespray

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

// BenchmarkPlaybook runs both parts in the stand-in, on bare hosts that have no binary. TestRealManyHosts times a real checkout.
func BenchmarkPlaybook(b *testing.B) {
	a := harness.NewAnsible(b, harness.NewestAnsible)
	if !harness.Isolate(b) {
		return
	}
	c := standIn(b, a)
	var hosts []*harness.Host
	for i := range 5 {
		hosts = append(hosts, harness.StartHost(b, fmt.Sprint("node", i+1)))
	}
	c.write(b, hostsFile, harness.Group("kube_control_plane", hosts[0])+harness.Group("kube_node", hosts[1:]...)+"[etcd]\nnode1\n")
	var traffic string
	times := harness.Race(b, func() {
		traffic = hosts[4].Traffic(b, func() {
			if result := c.run(b, "-i", hostsFile); len(result.Preflight.Operations["join"]) != 4 {
				b.Fatal(result.played.Output())
			}
		})
	}, func() { c.lint(b).mustPass(b) })
	harness.Record(b, harness.Row{
		Work: "the kubespray playbook on 5 hosts, binary sent", Ours: harness.Seconds(times[0]) + ", " + traffic,
		Peer: "the same with `--tags inventory`", PeerFigure: harness.Seconds(times[1]), Aim: "the binary travels once",
	})
}

// BenchmarkTemplate compares the lint module's template: with Ansible's own rendering and kubeadm's validation, on the controller.
func BenchmarkTemplate(b *testing.B) {
	kubeadm, a := harness.Program(b, "kubeadm", harness.Reference), harness.NewAnsible(b, harness.NewestAnsible)
	if !harness.Isolate(b) {
		return
	}
	harness.Write(b, filepath.Join(a.Dir, "config.j2"), `apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
kubernetesVersion: v`+harness.Reference+`
apiServer:
  certSANs:
{% for i in range(names) %}
  - name{{ i }}.example
{% endfor %}
`)
	a.Inventory = "small names=10\nlarge names=2000\n"
	var playbook strings.Builder
	playbook.WriteString("- hosts: all\n  connection: local\n  serial: 1\n  gather_facts: false\n  vars: {ansible_python_interpreter: '{{ ansible_playbook_python }}'}\n  tasks:")
	for i := range 5 {
		playbook.WriteString(strings.NewReplacer("DEST", fmt.Sprint(a.Dir, "/{{ inventory_hostname }}", i), "KUBEADM", kubeadm).Replace(`
    - {name: ours, kubeadm_lint.core.lint: {template: config.j2}}
    - {name: peer, template: {src: config.j2, dest: "DEST", validate: KUBEADM config validate --config %s}}`))
	}
	times := map[[2]string][]time.Duration{}
	for b.Loop() {
		harness.Must(b, "sh", "-c", `rm -f "$0"/small? "$0"/large?`, a.Dir) // an unchanged file is not validated
		for _, result := range a.Play(b, playbook.String()).MustPass(b).Results {
			key := [2]string{result.Host, result.Task}
			times[key] = append(times[key], result.Time)
		}
	}
	for _, size := range []string{"small", "large"} {
		harness.Record(b, harness.TimeRow("a `lint` task with a "+size+" `template:`", harness.Median(times[[2]string{size, "ours"}]),
			"a `template` task with `validate: kubeadm config validate`", harness.Median(times[[2]string{size, "peer"}]), "reported"))
	}
}
