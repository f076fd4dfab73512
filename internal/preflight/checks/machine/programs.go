package machine

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/preflight/checks_linux.go

var programs = &check.Check{
	Name: "FileExisting-<program>", Severity: finding.ErrorOrWarning,
	Summary: "The programs that this release of kubeadm looks for are on PATH. A missing one fails or warns as it does in kubeadm.",
	Remedy:  "install the program, or add its directory to root's PATH",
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
			h.Report(program.absent, "the program %s is not on PATH, and kubeadm looks for it", program.name)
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
func programsOf(v version.Version, wanted catalog.Release) []program {
	var all []program
	add := func(applies bool, absent preflight.Status, names ...string) {
		for _, name := range names {
			if applies {
				all = append(all, program{name, absent})
			}
		}
	}
	add(!v.Has(&catalog.CrictlIsOptional), preflight.Fail, "crictl")
	add(v.Has(&catalog.CrictlIsOptional) && !v.Has(&catalog.NoCrictl), preflight.Warn, "crictl")
	add(!v.Has(&catalog.NoConntrack) || wanted != 0 && !catalog.NoConntrack.In(wanted), preflight.Fail, "conntrack")
	add(true, preflight.Fail, "mount")
	add(!v.Has(&catalog.FewerPrograms), preflight.Fail, "ip", "iptables", "nsenter")
	add(!v.Has(&catalog.FewerPrograms), preflight.Warn, "ethtool", "tc", "touch")
	add(!v.Has(&catalog.NoSocat), preflight.Warn, "ebtables", "socat")
	add(v.Has(&catalog.FewerPrograms), preflight.Fail, "cp", "losetup")
	add(v.Has(&catalog.GetentIsWanted), preflight.Warn, "getent")
	return all
}
