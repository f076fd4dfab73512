package ansible

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

const kubesprayPage = "docs/kubespray.md"

// adoptInKubespray lays out a stand-in for kubespray in the working directory, and follows the page's steps there.
func adoptInKubespray(t *testing.T, a *harness.Ansible) {
	harness.Need(t, "perl")
	for _, file := range txtar.Parse([]byte(play(t, "kubespray.txtar"))).Files {
		harness.Write(t, filepath.Join(a.Dir, file.Name), string(file.Data))
	}
	harness.Write(t, filepath.Join(a.Dir, "playbooks", "good.yaml"), goodJoin)
	harness.Write(t, filepath.Join(a.Dir, "playbooks", "bad.yaml"), badJoin)
	a.Env = append(a.Env, "ANSIBLE_ROLES_PATH="+filepath.Join(a.Dir, "roles"))

	for _, script := range harness.Blocks(t, kubesprayPage, "sh") {
		command := exec.Command("sh", "-ec", script)
		command.Dir = a.Dir
		if outcome := harness.Run(t, command); outcome.Status != 0 {
			t.Fatalf("%s: %s", script, outcome.Stderr)
		}
	}
	patches := filepath.Join(a.Dir, "roles/kubernetes/kubeadm_common/tasks/main.yml")
	harness.Write(t, patches, harness.Read(t, patches)+"    "+harness.Blocks(t, kubesprayPage, "yaml")[0])

	tasks := harness.Must(t, "grep", "-rh", "validate:", filepath.Join(a.Dir, "roles"))
	for line := range strings.Lines(strings.Join(harness.Blocks(t, kubesprayPage, "diff"), "")) {
		if added, ok := strings.CutPrefix(line, "+"); ok && !strings.Contains(tasks, added) {
			t.Errorf("the page's commands do not add %q", added)
		}
	}
}

func TestKubesprayPage(t *testing.T) {
	a := harness.NewAnsible(t, harness.NewestAnsible)
	if !harness.Isolate(t) {
		return
	}
	adoptInKubespray(t, a)
	node := startHost(t, "rhel", rhelSudo+"; mkdir -p /etc/kubernetes")
	inventory := harness.Write(t, filepath.Join(a.Dir, "inventory/mycluster/hosts"),
		harness.Group("kube_control_plane", node)+"[kube_node]\n[etcd]\n[k8s_cluster:children]\nkube_control_plane\n")

	// Whether the checks pass depends on this machine.
	played := a.PlayFile(t, "preflight.yml", "-i", inventory, "-e", "kubeadm_lint_stage=bare")
	played.Result(t, "Check the host", "rhel").Expect(t, "ok", `"operation": "init"`)
	played.Result(t, "Set kubeadm_lint_ignore_preflight_errors", "rhel").Expect(t, "ok", "NumCPU", "Mem")

	played = a.PlayFile(t, "playbooks/cluster.yml", "-i", inventory, "--become", "-e", `{"broken": true}`)
	for task, want := range map[string]string{"kubelet": "maxPod", "audit": "'Meta'", "patch": "priorityClasName", "join": movedTo} {
		played.Result(t, task, "rhel").Expect(t, "failed", want)
	}
	a.PlayFile(t, "playbooks/cluster.yml", "-i", inventory, "--become", "-e", `{"broken": false}`).MustPass(t)
}
