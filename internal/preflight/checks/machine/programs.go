package machine

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

var programs = &check.Check{
	Name: "FileExisting-<program>", Severity: finding.ErrorOrWarning,
	Summary: "The programs that the release needs are on PATH.",
	Remedy:  "install the program, or add its directory to PATH",
	Usual: []string{
		"FileExisting-conntrack", "FileExisting-cp", "FileExisting-crictl", "FileExisting-ebtables", "FileExisting-ethtool",
		"FileExisting-getent", "FileExisting-ip", "FileExisting-iptables", "FileExisting-losetup", "FileExisting-mount", "FileExisting-nsenter",
		"FileExisting-socat", "FileExisting-tc", "FileExisting-touch",
	},
	When:  check.InitOrJoin,
	Needs: []check.Need{facts.Program},
	Judge: judgePrograms,
}

func judgePrograms(h *check.Host) {
	wanted := h.Kubernetes.Release
	if h.Step != preflight.Init {
		wanted = 0
	}
	for _, program := range programsOf(h.Kubeadm, wanted) {
		h := h.Named("FileExisting-" + program.name)
		switch path, err := facts.Program.Get(h, program.name); {
		case h.LeftToInstaller():
		case err != nil:
			h.Report(program.absent, "%s is not on PATH", program.name)
		default:
			h.Pass("found %s", path)
		}
	}
}

// program is one that kubeadm wants on PATH, with the status that its absence gives.
type program struct {
	name   string
	absent preflight.Status
}

// programsOf lists what kubeadm looks for. wanted is zero on a join, where kubeadm does not know the cluster's version yet.
func programsOf(v preflight.Version, wanted catalog.Release) []program {
	var all []program
	add := func(applies bool, absent preflight.Status, names ...string) {
		for _, name := range names {
			if applies {
				all = append(all, program{name, absent})
			}
		}
	}
	add(v.Release <= 30, preflight.Fail, "crictl")
	add(v.Release == 31, preflight.Warn, "crictl")
	add(v.Release <= 31 || wanted != 0 && wanted <= 31, preflight.Fail, "conntrack")
	add(true, preflight.Fail, "mount")
	add(v.Release <= 32, preflight.Fail, "ip", "iptables", "nsenter")
	add(v.Release <= 32, preflight.Warn, "ethtool", "tc", "touch")
	add(v.Before(30, 6) || v.Release == 31 && v.Patch < 2, preflight.Warn, "ebtables", "socat")
	add(v.Release >= 33, preflight.Fail, "cp", "losetup")
	add(v.Release >= 38, preflight.Warn, "getent")
	return all
}
