// Package fleet tests the preflight role and its network checks, with real Ansible and hosts in namespaces.
package fleet

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/fleet"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

const (
	playbook = "kubeadm_lint.core.preflight"
	stop     = "Stop the hosts that have failed"
	// The hosts have nothing of Kubernetes, and no Python.
	variables = "[all:vars]\nansible_python_interpreter=/nonexistent\nkube_version=1.34.3\n"
)

// onEachVersion runs an isolated test with each version of Ansible.
func onEachVersion(t *testing.T, test func(*testing.T, *harness.Ansible)) {
	t.Parallel()
	for _, version := range harness.AnsibleVersions() {
		t.Run(version, func(t *testing.T) {
			if a := harness.NewAnsible(t, version); harness.Isolate(t) {
				test(t, a)
			}
		})
	}
}

// startHosts starts hosts that have their own temporary directories and machine IDs.
func startHosts(tb testing.TB, names ...string) (hosts []*harness.Host) {
	for _, name := range names {
		h := harness.StartHost(tb, name)
		h.Shell(tb, `mount -t tmpfs tmpfs /tmp; mount -t tmpfs tmpfs /var/tmp; rm -f /etc/machine-id; echo "$1" > /etc/machine-id`, name)
		hosts = append(hosts, h)
	}
	return hosts
}

func reportOf(tb testing.TB, played harness.Played) (report fleet.Report) {
	tb.Helper()
	for _, result := range slices.Backward(played.Results) {
		if result.Task == "Compare the hosts" {
			result.Decode(tb, &report)
			return report
		}
	}
	tb.Fatalf("the hosts were not compared:\n%s", played.Output())
	return report
}

// expectRows compares the rows of the checks between hosts. Each is wanted as "STATUS CHECK HOSTS: a part of the message or remedy".
func expectRows(tb testing.TB, played harness.Played, want ...string) {
	tb.Helper()
	var got []string
	for _, row := range reportOf(tb, played).Rows {
		isOurs := slices.ContainsFunc(fleet.Checks(), func(c *fleet.Check) bool { return c.Name == row.Name })
		// All hosts are one machine, with one product UUID.
		if isOurs && row.Name != "DuplicateProductUUID" {
			got = append(got, fmt.Sprintf("%s %s %s: %s; %s", row.Status, row.Name, strings.Join(row.Hosts, ","), row.Message, row.Remedy))
		}
	}
	if !slices.EqualFunc(got, want, func(got, want string) bool {
		head, part, _ := strings.Cut(want, ": ")
		return strings.HasPrefix(got, head+": ") && strings.Contains(got, part)
	}) {
		tb.Errorf("the rows are\n%s\nand should be\n%s\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"), played.Stderr)
	}
}

// listeners returns the processes of kubeadm-lint that run on any host.
func listeners() (found []string) {
	files, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, file := range files {
		if line, _ := os.ReadFile(file); strings.Contains(string(line), "--ansible-") {
			found = append(found, strings.ReplaceAll(string(line), "\x00", " "))
		}
	}
	return found
}

// files lists what a host has in the places where a run could leave something.
func files(tb testing.TB, hosts []*harness.Host) (list string) {
	for _, h := range hosts {
		list += h.Shell(tb, "find /tmp /var/tmp /run/home /usr/local/bin /var/lib /etc/kubernetes 2>/dev/null | sort")
	}
	return list
}
