package files

import (
	"fmt"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/checkname"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

var dirAvailable = &check.Check{
	Name: "DirAvailable-<path>", Severity: finding.Error,
	Summary: "The data directory of a local etcd is empty.",
	Remedy:  "move the old data away, or point etcd.local.dataDir at an empty directory",
	Usual:   []string{"DirAvailable--var-lib-etcd"},
	When: check.When{Text: "init, control-plane join", Holds: func(p *preflight.Plan) bool {
		return check.InitOrJoin.Holds(p) && p.HasLocalEtcd()
	}},
	Needs: []check.Need{facts.Path, facts.Port},
	Judge: judgeDirAvailable,
}

func judgeDirAvailable(h *check.Host) {
	dir := h.EtcdDataDir()
	h = h.Named(checkname.ForPath("DirAvailable", dir))
	switch found, err := facts.Path.Get(h, dir); {
	case h.OnlyForNewNodes():
	case probe.IsMissing(err) || err == nil && found.Mode.IsDir() && len(found.Entries) == 0:
		h.Pass("%s is empty or does not exist", dir)
	case h.Unknown(preflight.Fail, err):
	case !found.Mode.IsDir():
		h.Fail("%s is a file, and etcd needs an empty directory", dir)
	default:
		facts.InEtcdsWay(h, fmt.Sprintf("%s holds %s, and etcd needs it empty", dir, strings.Join(found.Entries, ", ")))
	}
}
