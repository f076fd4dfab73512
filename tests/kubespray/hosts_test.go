package kubespray

import (
	"slices"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

func TestNewHosts(t *testing.T) {
	if a := harness.NewAnsible(t, harness.OldestAnsible); harness.Isolate(t) {
		checkNewHosts(t, standIn(t, a))
	}
}

// checkNewHosts has hosts with only sshd. The lab's scenes kubespray-* have real nodes.
func checkNewHosts(t *testing.T, c checkout) {
	first, worker := harness.StartHost(t, "node1"), harness.StartHost(t, "node2")
	c.write(t, hostsFile, harness.Group("kube_control_plane", first)+harness.Group("kube_node", worker)+"[etcd]\nnode1\n")
	// Only the group k8s_cluster has the address, and only a host's facts give it.
	c.write(t, inventory+"/group_vars/k8s_cluster/zz.yml", `ip: "{{ ansible_eth0.ipv4.address }}"`)
	expect := func(result outcome, operations int, notChecked string) {
		t.Helper()
		got := result.Preflight.Operations
		if !slices.Equal(got["join"], []string{"node2"}) || len(got) != operations || strings.Join(result.NotChecked, "") != notChecked {
			t.Errorf("got %v and %q:\n%s", got, result.NotChecked, result.played.Output())
		}
		if strings.Contains(result.played.Output(), "198.18.") {
			t.Errorf("a stand-in has reached a host:\n%s", result.played.Output())
		}
	}
	// Only the fresh file has this port, and sshd has it too.
	c.write(t, inventory+"/group_vars/k8s_cluster/port.yml", "kube_apiserver_port: 22")
	result := c.run(t, "-i", hostsFile)
	if expect(result, 2, ""); result.Passed || !slices.Contains(result.Preflight.FailedHosts["node1"], "Port-22") {
		t.Errorf("want Port-22 to fail:\n%s", result.played.Output())
	}
	expect(c.run(t, "-i", hostsFile, "--limit", "node2"), 1, "")

	c.write(t, inventory+"/group_vars/k8s_cluster/zz.yml", `kubelet_max_pods: "{{ ansible_hostname }}"`)
	if result = c.run(t, "-i", hostsFile); !slices.Contains(placesOf(result.Findings), "group_vars/k8s_cluster/zz.yml:1 kubelet_max_pods") {
		t.Errorf("want the variable that uses the fact:\n%s", result.played.Output())
	}

	c.write(t, inventory+"/group_vars/k8s_cluster/zz.yml", "ansible_python_interpreter: /no/python")
	expect(c.run(t, "-i", hostsFile), 2, "hosts by their new files: set ip for each host that gives no facts, as one without Python")
}
