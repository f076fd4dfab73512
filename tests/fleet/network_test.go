package fleet

import (
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

const (
	dropAPI     = "iptables -I INPUT ! -i lo -p tcp --dport 6443 -j DROP"
	dropOverlay = `nft 'add table inet site; add chain inet site in { type filter hook input priority 0; }; add rule inet site in udp dport 8472 drop'`
)

func TestMoreHostsThanForks(t *testing.T) {
	onEachVersion(t, func(t *testing.T, a *harness.Ansible) {
		hosts := startHosts(t, "cp1", "cp2", "w1", "w2", "w3")
		a.Inventory = harness.Group("kube_control_plane", hosts[:2]...) + harness.Group("kube_node", hosts[2:]...) + variables + "kube_network_plugin=flannel\n"
		hosts[0].Shell(t, dropAPI)
		hosts[1].Shell(t, "iptables -I INPUT -p tcp --dport 2380 -j REJECT")
		hosts[3].Shell(t, dropOverlay)
		// This host gets the binary by Ansible's usual way, which keeps a directory of its own.
		terminal := hosts[4]
		terminal.Shell(t, "echo 'Defaults requiretty' > /etc/sudoers.d/tty; install -d -o deploy /run/home/deploy/.ansible /run/home/deploy/.ansible/tmp")
		a.Inventory += "[kube_node]\nw3 ansible_pipelining=false\n"
		before := files(t, hosts)

		played := a.PlayFile(t, playbook, "--forks=3", "--check", "-e", "kubeadm_lint_extra_ports=179,ipip")
		expectRows(t, played,
			"fail PortReachable cp1: 6443/tcp (the API server) at 198.51.100.11 cannot be reached from cp2, w1, w2, w3: the packets are dropped, and the firewall of cp1 (iptables)",
			"fail PortReachable cp2: 2380/tcp (etcd's peers) at 198.51.100.12 cannot be reached from cp1: the connection is refused",
			"fail PortReachable w2: 8472/udp (flannel) at 198.51.100.14 cannot be reached from w1, w3: the packets are dropped, and the firewall of w2 (nftables)",
		)
		binary, err := os.Stat(harness.CollectionBinary(t))
		if err != nil {
			t.Fatal(err)
		}
		for _, h := range hosts {
			// The packed binary has about two fifths of the size.
			calls, bytes := h.SSHCalls(t), h.Received(t)
			if h != terminal && (calls != 5 || bytes > int(binary.Size())*3/5) || bytes > int(binary.Size())*3/2 {
				t.Errorf("%s has had %d ssh calls and %d bytes, where the binary should travel once", h.Name, calls, bytes)
			}
		}
		if diff := cmp.Diff(before, files(t, hosts)); diff != "" || len(listeners()) > 0 {
			t.Errorf("the run has left %q and these files:\n%s", listeners(), diff)
		}
	})
}

func TestLimitAndSerial(t *testing.T) {
	onEachVersion(t, func(t *testing.T, a *harness.Ansible) {
		hosts := startHosts(t, "cp1", "w1", "w2")
		for _, h := range hosts {
			h.Install(t)
		}
		// The second address is only in the inventory, so it shows whether a host outside the batch is judged by its own variables.
		hosts[0].Shell(t, "ip address add 198.51.100.111/24 dev eth0; iptables -I INPUT -d 198.51.100.111 -p tcp --dport 6443 -j REJECT")
		hosts[2].Shell(t, "iptables -I INPUT -p tcp --dport 10250 -j REJECT")
		a.Inventory = harness.Group("kube_control_plane", hosts[0]) + harness.Group("kube_node", hosts[1:]...) + variables +
			"[kube_control_plane:vars]\nip=198.51.100.111\n"

		played := a.PlayFile(t, playbook, "--limit=w1")
		expectRows(t, played, "fail PortReachable cp1: 6443/tcp (the API server) at 198.51.100.111 cannot be reached from w1")
		played.Result(t, stop, "w1").Expect(t, "failed", "PortReachable")

		hosts[0].Shell(t, "iptables -F")
		played = a.Play(t, "- {hosts: all, serial: 1, become: true, gather_facts: false, vars: {kubeadm_lint_report_only: true}, roles: [kubeadm_lint.core.preflight]}")
		expectRows(t, played.MustPass(t), "fail PortReachable w2: 10250/tcp (the kubelet) at 198.51.100.13 cannot be reached from cp1, w1")
		for host, failed := range reportOf(t, played).FailedHosts {
			if slices.Contains(failed, "PortReachable") != (host == "w2") {
				t.Errorf("%s fails %q", host, failed)
			}
		}
		if left := listeners(); len(left) > 0 {
			t.Errorf("the runs have left %q", left)
		}
	})
}

func TestKilledPlayLeavesNothing(t *testing.T) {
	t.Parallel()
	a := harness.NewAnsible(t, harness.NewestAnsible)
	if !harness.Isolate(t) {
		return
	}
	hosts := startHosts(t, "cp1", "w1", "w2")
	hosts[0].Shell(t, "cp /bin/sleep /usr/local/bin/kubeadm")
	hosts[0].Shell(t, dropAPI) // the play then stays at its step of connecting
	before := files(t, hosts)
	inventory := harness.Write(t, a.Dir+"/hosts.ini", harness.Group("kube_control_plane", hosts[0])+harness.Group("kube_node", hosts[1:]...)+variables)
	command := a.Command("ansible-playbook", "-i", inventory, playbook)
	command.Env = append(command.Env, "ANSIBLE_CALLBACK_PLUGINS=")
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	harness.Start(t, command).MustLog(t, "Connect to the other hosts")
	if err := syscall.Kill(-command.Process.Pid, syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}

	listening := func(h *harness.Host) string {
		return strings.Join(strings.Fields(h.Shell(t, "ss -Hltn 'sport != 22' | awk '{ print $4 }' | sort")), " ")
	}
	if got, want := listening(hosts[0]), "198.51.100.11:10250 198.51.100.11:6443"; got != want {
		t.Errorf("cp1 listens on %q, not on %q", got, want)
	}
	// kubeadm writes this before it starts the kubelet.
	harness.Write(t, hosts[1].Path("/var/lib/kubelet/config.yaml"), "")
	hosts[0].Shell(t, "/usr/local/bin/kubeadm 2")
	for h, want := range map[*harness.Host]string{hosts[0]: "", hosts[1]: "", hosts[2]: "198.51.100.13:10250"} {
		if got := listening(h); got != want {
			t.Errorf("with kubeadm started on cp1 and a kubelet on w1, %s listens on %q", h.Name, got)
		}
	}
	hosts[1].Shell(t, "rm -r /var/lib/kubelet")

	for end := time.Now().Add(3 * time.Minute); len(listeners()) > 0; time.Sleep(200 * time.Millisecond) {
		if time.Now().After(end) {
			t.Fatalf("%q is still running", listeners())
		}
	}
	if diff := cmp.Diff(before, files(t, hosts)); diff != "" {
		t.Errorf("files are left:\n%s", diff)
	}
}
