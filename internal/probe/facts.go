package probe

import (
	"context"
	"os"
	"runtime"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
)

// survey gathers the facts of this host.
type survey struct {
	prober
	facts preflight.Facts
}

// beginSurvey starts the probes that need no configuration, the slowest first, so that they run while the files are linted.
func beginSurvey(options preflight.Options) *survey {
	s := &survey{prober: prober{timeout: options.Timeout}}
	p, facts := &s.prober, &s.facts
	facts.UID, facts.CPUs, facts.Now = os.Getuid(), runtime.NumCPU(), time.Now()
	if options.Operation == preflight.Reset {
		return s
	}
	if options.Role != preflight.EtcdOnly {
		start(p, &facts.Kubelet, kubeletVersion)
		start(p, &facts.KubeletEnabled, kubeletIsEnabled)
		start(p, &facts.Firewalld, isActive("firewalld"))
		start(p, &facts.Resolved, isActive("systemd-resolved"))
		start(p, &facts.Kernel, readKernel)
		start(p, &facts.Cgroups, readCgroups)
		start(p, &facts.Memory, totalMemory)
	}
	start(p, &facts.Network, readNetwork)
	start(p, &facts.Synchronised, clockIsSynchronised)
	return s
}

// finish makes the probes that the plan asks for, and waits for all.
func (s *survey) finish(plan *preflight.Plan) *preflight.Facts {
	p, facts, wanted := &s.prober, &s.facts, plan.Probes()
	if wanted.Runtime {
		start(p, &facts.Runtime, func(ctx context.Context) (preflight.Runtime, error) { return describeRuntime(ctx, wanted.Socket) })
	}
	facts.Lookups = startEach(p, wanted.Lookups, lookUp)
	facts.EtcdVersions = startEach(p, wanted.Etcd.Endpoints, etcdVersion(wanted.Etcd))
	facts.Texts = startEach(p, wanted.Texts, readText)
	facts.Paths = startEach(p, wanted.Paths, inspectPath)
	facts.Disks = startEach(p, wanted.Disks, measureDisk)
	facts.Programs = startEach(p, wanted.Programs, findOnPath)
	start(p, &facts.Modules, func(context.Context) (map[string]bool, error) {
		kernel, err := uname()
		if err != nil {
			return nil, err
		}
		return findModules(kernel.Release, wanted.Modules)
	})
	if wanted.SyncDir != "" {
		start(p, &facts.SyncTimes, func(ctx context.Context) ([]time.Duration, error) { return timeSyncs(ctx, wanted.SyncDir) })
	}
	p.Wait()

	facts.Ports = startEach(p, plan.ListenAddresses(facts.Network.Value), tryPort)
	facts.Proxies = startEach(p, plan.ProxiedHosts(facts.Network.Value), proxyFor)
	if wanted.Images != nil && facts.Runtime.Err == nil {
		facts.Images = pullImages(wanted.Images, facts.Runtime.Value.Socket, p.timeout)
	}
	p.Wait()
	return facts
}
