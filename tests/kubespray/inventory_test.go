package kubespray

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

// onStandIn runs a test in private namespaces, where no host of the inventory can be reached.
func onStandIn(t *testing.T, test func(*testing.T, checkout)) {
	onEachAnsible(t, func(t *testing.T, a *harness.Ansible) {
		if harness.Isolate(t) {
			test(t, standIn(t, a))
		}
	})
}

func TestEachCauseIsOneFindingAtItsLine(t *testing.T) {
	onStandIn(t, func(t *testing.T, c checkout) {
		c.lint(t).mustPass(t)

		slips := archive(t, "together.txtar")
		unpack(t, c.path(inventory), slips)
		result := c.lint(t, "-e", "kubeadm_lint_sarif_file=out.sarif", "-e", "kubeadm_lint_annotations=true")
		expectSame(t, placesOf(result.Findings), marked(slips))

		hosts := map[string]string{}
		for _, f := range result.Findings {
			hosts[f.Origin.Variable] = strings.Join(f.Hosts, " ")
		}
		// node4's kubelet has no file, since one of its variables is undefined.
		for variable, want := range map[string]string{
			"kube_feature_gates": "node1 node2 node3 node5", "kubelet_max_pods": "node5", "kubeadm_patches": "node1 node2 node3 node4 node5",
		} {
			if hosts[variable] != want {
				t.Errorf("%s: want the hosts %q, got %q", variable, want, hosts[variable])
			}
		}
		for _, want := range []string{
			"\n::error file=inventory/mycluster/host_vars/node5.yml,line=1,title=kubelet-value::kubelet_max_pods: -5 ",
			"remove it here, and set kubelet_max_parallel_image_pulls instead",
			"remove it here, and set event_ttl_duration instead",
			"make this true: kube_network_plugin in ['cni', 'calico']",
			"write the variable as a mapping",
		} {
			if !strings.Contains(result.played.Stdout, want) {
				t.Errorf("want %q in:\n%s", want, result.played.Stdout)
			}
		}
		if sarif := harness.Read(t, c.path("out.sarif")); !strings.Contains(sarif, `"uri": "inventory/mycluster/host_vars/node5.yml"`) {
			t.Errorf("the inventory's file is not in:\n%s", sarif)
		}
		if _, err := os.Stat(c.path(inventory + "/credentials")); err == nil {
			t.Error("the playbook has made credentials")
		}
	})
}

func TestFactsCauseNoFinding(t *testing.T) {
	onStandIn(t, func(t *testing.T, c checkout) {
		c.write(t, inventory+"/host_vars/node3.yml", `ip: "{{ ansible_eth1.ipv4.address }}"`)
		c.write(t, inventory+"/group_vars/kube_node.yml", `
kubelet_max_pods: "{{ ansible_processor_vcpus | default(0) * 10 - 1 }}"
kube_override_hostname: "{{ ansible_hostname | replace('-', '_') }}"
kube_cpu_reserved: "{{ hostvars[inventory_hostname]['ansible_' + 'processor_vcpus'] * 10 }}m"
`)
		result := c.lint(t).mustPass(t)
		expectSame(t, result.NotChecked, []string{"the value of ip, which needs a host's facts", "the value of kube_cpu_reserved, which needs a host's facts"})
	})
}

func TestWhatCannotBeCheckedFails(t *testing.T) {
	onStandIn(t, func(t *testing.T, c checkout) {
		expect := func(result outcome, want string) {
			t.Helper()
			if result.Passed || !strings.Contains(result.Error, want) || !strings.Contains(result.played.Stdout, "Nothing was checked") {
				t.Errorf("want %q, got:\n%s", want, result.played.Output())
			}
		}
		expect(c.run(t, "-i", inventory), "give -i the file and not its directory")
		if limited := c.PlayFile(t, playbook, "-i", inventory, "--limit", "node1"); limited.Status == 0 || !strings.Contains(limited.Output(), "found no host") {
			t.Errorf("want a failure, got:\n%s", limited.Output())
		}
		expect(c.lint(t, "-e", "kubespray_dir=inventory"), "found no kubespray")
		c.write(t, inventory+"/group_vars/k8s_cluster/broken.yml", "a: [\n")
		expect(c.lint(t), "YAML")
	})
}

func TestKubesprayIsFoundAsACollection(t *testing.T) {
	a := harness.NewAnsible(t, harness.NewestAnsible)
	if !harness.Isolate(t) {
		return
	}
	c := standIn(t, a)
	collection := "collections/ansible_collections/kubernetes_sigs/kubespray"
	harness.Must(t, "mkdir", "-p", c.path(collection))
	harness.Must(t, "mv", c.path("roles"), c.path("meta"), c.path(collection))
	c.Env = append(c.Env, "ANSIBLE_COLLECTIONS_PATH="+harness.Collections(t)+":"+c.path("collections"))
	slip := []txtar.File{{Name: "group_vars/all/zz.yml", Data: []byte("kube_version: v1.33.4 # <- kube_version\n")}}
	unpack(t, c.path(inventory), slip)
	result := c.lint(t, "--limit", "node4")
	expectSame(t, placesOf(result.Findings), marked(slip))
	if result.Hosts != 1 || !slices.Equal(result.Findings[0].Hosts, []string{"node4"}) {
		t.Errorf("want node4 alone, got:\n%s", result.played.Stdout)
	}
}
