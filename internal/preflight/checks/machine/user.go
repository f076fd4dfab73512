package machine

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

var privilegedUser = &check.Check{
	Name: "IsPrivilegedUser", Severity: finding.Error,
	Summary: "Preflight runs as root, as kubeadm has to.",
	Remedy:  "run as root; in Ansible, set become: true",
	When:    check.Always,
	Needs:   []check.Need{facts.Process},
	Judge:   judgePrivilegedUser,
}

func judgePrivilegedUser(h *check.Host) {
	if uid := facts.Process.Value(h).UID; uid != 0 {
		h.Fail("preflight runs with the user ID %d, and like kubeadm it needs root", uid)
		return
	}
	h.Pass("the user is root")
}
