// Package facts declares the facts that several checks need, and what follows from them. Any other is declared beside its check.
package facts

import (
	"context"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/cri"
)

// The machine.
var (
	Process = &check.Fact[probe.Process]{Name: "process", Read: probe.DescribeProcess}
	Memory  = &check.Fact[uint64]{Name: "memory", Read: probe.TotalMemory}
	Kernel  = &check.Fact[probe.Kernel]{Name: "kernel", Read: probe.ReadKernel}
	Cgroups = &check.Fact[probe.Cgroups]{Name: "cgroups", Read: probe.ReadCgroups}
	Network = &check.Fact[probe.Network]{Name: "network", Read: probe.ReadNetwork}
)

// Files, by their paths.
var (
	Text = &check.Keyed[string]{Name: "text", Read: probe.ReadText}
	Path = &check.Keyed[probe.Path]{Name: "path", Read: probe.InspectPath}
	// Files are those in and below a directory.
	Files = &check.Keyed[[]string]{Name: "files", Read: probe.ListFiles}
	Disk  = &check.Keyed[probe.Disk]{Name: "disk", Read: probe.MeasureDisk}
	// Obstruction says why root cannot make a directory or write in it, or is "".
	Obstruction = &check.Keyed[string]{Name: "obstruction", Read: probe.Obstruction}
)

var (
	// Program is where PATH has a program.
	Program = &check.Keyed[string]{Name: "program", Read: probe.FindOnPath}
	// Active tells whether a service runs.
	Active = &check.Keyed[bool]{Name: "active", Read: probe.IsActive}
	// Lookup is the addresses of a name.
	Lookup = &check.Keyed[[]string]{Name: "lookup", Read: probe.LookUp}
	// Proxy is the one that the environment names for a host, or "".
	Proxy = &check.Keyed[string]{Name: "proxy", Read: probe.ProxyFor}
	// Port names the program that has a listening address. A free one has no error.
	Port = &check.Keyed[string]{Name: "port", Read: probe.TryPort}
)

// Modules tells which kernel modules, of those that the key lists with spaces between, are loaded or installed.
var Modules = &check.Keyed[map[string]bool]{Name: "modules", Read: func(_ context.Context, names string) (map[string]bool, error) {
	return probe.FindModules(strings.Fields(names))
}}

// Runtime is what the container runtime at the plan's socket says of itself.
var Runtime = &check.Fact[cri.Runtime]{Name: "runtime", Derive: func(ctx context.Context, h *check.Host) (cri.Runtime, error) {
	return probe.DescribeRuntime(ctx, h.Socket())
}}

// Exists reports whether a path leads to something. It needs Path.
func Exists(h *check.Host, path string) bool { return Path.Err(h, path) == nil }

// IsOn reports whether a file in /proc/sys says 1. It needs Text.
func IsOn(h *check.Host, sysctl string) bool { return strings.HasPrefix(Text.Value(h, sysctl), "1") }
