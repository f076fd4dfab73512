// Package ansible tests the installed collection with real Ansible, on localhost and over ssh.
package ansible

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

const (
	goodJoin = `apiVersion: kubeadm.k8s.io/v1beta4
kind: JoinConfiguration
discovery:
  bootstrapToken:
    apiServerEndpoint: 192.0.2.1:6443
    token: ` + token + `
    unsafeSkipCAVerification: true
`
	// badJoin keeps a field where v1beta3 had it, as kubespray once did.
	badJoin = goodJoin + "  timeout: 60s\n"
	// deprecated is a warning on 1.34 and an error on 1.37.
	deprecated = "apiVersion: kubeadm.k8s.io/v1beta3\nkind: ClusterConfiguration\n"

	token       = "q7x2mp.k4v9z1c8b5n3w6rd"
	movedTo     = "moved to timeouts.discovery"
	rhelSudo    = `echo 'Defaults secure_path=/sbin:/bin:/usr/sbin:/usr/bin' > /etc/sudoers.d/path`
	noexecHomes = `mount --bind /run/home /run/home; mount -o remount,bind,noexec /run/home`
)

// onEachVersion runs a test with each version of Ansible. The working directory has good.yaml, bad.yaml and deprecated.yaml.
func onEachVersion(t *testing.T, test func(*testing.T, *harness.Ansible)) {
	for _, version := range harness.AnsibleVersions() {
		t.Run(version, func(t *testing.T) {
			a := harness.NewAnsible(t, version)
			for name, content := range map[string]string{"good.yaml": goodJoin, "bad.yaml": badJoin, "deprecated.yaml": deprecated} {
				harness.Write(t, filepath.Join(a.Dir, name), content)
			}
			test(t, a)
		})
	}
}

// isolatedOnEachVersion is for tests that start hosts.
func isolatedOnEachVersion(t *testing.T, test func(*testing.T, *harness.Ansible)) {
	onEachVersion(t, func(t *testing.T, a *harness.Ansible) {
		if harness.Isolate(t) {
			test(t, a)
		}
	})
}

// startHost starts a host on which the install role can make its link without changing this machine.
func startHost(t testing.TB, name, setup string) *harness.Host {
	h := harness.StartHost(t, name)
	h.Shell(t, `mkdir /run/upper /run/work
mount -t overlay overlay -o lowerdir=/usr/bin,upperdir=/run/upper,workdir=/run/work /usr/bin
`+setup)
	return h
}

// inventoryLine puts a host in the group all, with variables of its own.
func inventoryLine(h *harness.Host, variables string) string {
	return strings.TrimSuffix(harness.Group("all", h), "\n") + " " + variables + "\n"
}

// play reads a playbook from testdata.
func play(t testing.TB, name string) string {
	return harness.Read(t, filepath.Join("testdata", name))
}

func mustRun(t *testing.T, a *harness.Ansible, program string, args ...string) harness.Outcome {
	t.Helper()
	outcome := harness.Run(t, a.Command(program, args...))
	if outcome.Status != 0 {
		t.Fatalf("%s %q: exit %d\n%s%s", program, args, outcome.Status, outcome.Stdout, outcome.Stderr)
	}
	return outcome
}
