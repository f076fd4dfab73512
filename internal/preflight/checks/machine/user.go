package machine

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

var privilegedUser = &check.Check{
	Name: "IsPrivilegedUser", Severity: finding.Error,
	Summary: "The user is root.",
	Remedy:  "run as root; in Ansible, set become: true",
	When:    check.Always,
	Needs:   []check.Need{facts.Process},
	Judge:   judgePrivilegedUser,
}

func judgePrivilegedUser(h *check.Host) {
	if uid := facts.Process.Value(h).UID; uid != 0 {
		h.Fail("the user ID is %d, and root is needed", uid)
		return
	}
	h.Pass("the user is root")
}
