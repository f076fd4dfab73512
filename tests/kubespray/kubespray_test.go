package kubespray

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

const (
	playbook  = "kubeadm_lint.core.kubespray"
	inventory = "inventory/mycluster"
	hostsFile = inventory + "/inventory.ini"
	// Nothing answers at these addresses, and node3 and node5 leave their own to a fact.
	fiveHosts = `[kube_control_plane]
node1 ansible_host=192.0.2.11 ip=10.3.0.1
node2 ansible_host=192.0.2.12 ip=10.3.0.2
node3 ansible_host=192.0.2.13

[etcd:children]
kube_control_plane

[kube_node]
node4 ansible_host=192.0.2.14 ip=10.3.0.4
node5 ansible_host=192.0.2.15
`
)

// checkout is a controller whose working directory holds a kubespray, with the sample inventory copied to inventory/mycluster.
type checkout struct{ *harness.Ansible }

// standIn lays out the project's own small tree, which has kubespray's traps.
func standIn(t testing.TB, a *harness.Ansible) checkout {
	unpack(t, a.Dir, archive(t, "standin.txtar"))
	return checkout{a}.withSample(t)
}

func (c checkout) withSample(t testing.TB) checkout {
	// kubespray's ansible.cfg would keep facts in /tmp.
	c.Env = append(c.Env, "ANSIBLE_CACHE_PLUGIN=memory", "GITHUB_ACTIONS=")
	harness.Must(t, "rm", "-rf", c.path(inventory))
	harness.Must(t, "cp", "-aL", c.path("inventory/sample"), c.path(inventory))
	c.write(t, hostsFile, fiveHosts)
	return c
}

func (c checkout) path(name string) string { return filepath.Join(c.Dir, name) }

func (c checkout) write(t testing.TB, name, text string) { harness.Write(t, c.path(name), text) }

// outcome is the playbook's report, with what Ansible printed.
type outcome struct {
	Passed     bool
	Findings   []finding.Finding
	Hosts      int
	NotChecked []string `json:"not_checked"`
	Error      string
	Preflight  struct {
		Operations  map[string][]string
		FailedHosts map[string][]string `json:"failed_hosts"`
	}
	played harness.Played
}

// run runs the playbook, and holds its exit status to its report.
func (c checkout) run(t testing.TB, args ...string) outcome {
	t.Helper()
	c.write(t, "report.json", "")
	result := outcome{played: c.PlayFile(t, playbook, append([]string{"-e", "kubeadm_lint_report_file=report.json"}, args...)...)}
	if err := json.Unmarshal([]byte(harness.Read(t, c.path("report.json"))), &result); err != nil || result.Passed != (result.played.Status == 0) {
		t.Fatalf("the report (%v) does not go with exit status %d:\n%s", err, result.played.Status, result.played.Output())
	}
	return result
}

func (c checkout) lint(t testing.TB, args ...string) outcome {
	t.Helper()
	return c.run(t, append([]string{"-i", hostsFile, "--tags", "inventory"}, args...)...)
}

// placesOf lists findings as marked lists the lines of an inventory.
func placesOf(findings []finding.Finding) (places []string) {
	for _, f := range findings {
		places = append(places, strings.TrimPrefix(placeOf(&f), inventory+"/")+" "+f.Origin.Variable)
	}
	return places
}

func (o outcome) mustPass(t testing.TB) outcome {
	t.Helper()
	if !o.Passed || slices.ContainsFunc(o.Findings, func(f finding.Finding) bool { return f.Origin.File == "" }) {
		t.Errorf("want a pass, with warnings only about the inventory:\n%s", o.played.Output())
	}
	return o
}
