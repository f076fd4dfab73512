package preflight

import (
	"errors"
	"io/fs"
	"net/netip"
	"syscall"
	"time"
)

// Fact is what a probe found, or why it found nothing.
type Fact[T any] struct {
	Value T
	Err   error
}

// Missing reports whether the probe found that a file is not there.
func (f Fact[T]) Missing() bool {
	return errors.Is(f.Err, fs.ErrNotExist) || errors.Is(f.Err, syscall.ENOTDIR)
}

// Facts is all that is known of a host. The maps hold what the Probes of a plan ask for.
type Facts struct {
	UID, CPUs int
	Now       time.Time
	// Synchronised tells that a time service steers the clock.
	Synchronised Fact[bool]
	Memory       Fact[uint64]
	Kernel       Fact[Kernel]
	Cgroups      Fact[Cgroups]
	Network      Fact[Network]
	// Kubelet is the output of `kubelet --version`.
	Kubelet Fact[string]
	// KubeletEnabled, Firewalld and Resolved are the init system's answers. The last two tell that the service is active.
	KubeletEnabled, Firewalld, Resolved Fact[bool]
	Runtime                             Fact[Runtime]

	Texts    map[string]Fact[string]
	Paths    map[string]Fact[Path]
	Disks    map[string]Fact[Disk]
	Programs map[string]Fact[string]
	// Ports holds, by listening address, the program that has the port. A free port has no error.
	Ports   map[string]Fact[string]
	Lookups map[string]Fact[[]string]
	// Proxies holds, by host, the proxy that the environment names for it, or "".
	Proxies map[string]Fact[string]
	// Modules tells which kernel modules are loaded or installed.
	Modules Fact[map[string]bool]

	EtcdVersions map[string]Fact[string]
	// SyncTimes are those of writes to etcd's disk.
	SyncTimes Fact[[]time.Duration]
	Images    Fact[[]Image]
}

// Kernel is the running kernel.
type Kernel struct {
	System, Release string
	// Config is the text of its build configuration, or "" if none was found.
	Config string
}

// Cgroups is the host's control groups.
type Cgroups struct {
	V2          bool
	Controllers []string
}

// Path is a file or a directory.
type Path struct {
	Mode fs.FileMode
	// Entries are the first few of a directory.
	Entries []string
}

// Disk is a file system, in bytes.
type Disk struct{ Size, Free uint64 }

// Network is the host's addresses and its main routing table.
type Network struct {
	Addresses []Address
	Routes    []Route
}

// Address is an address with the length of its subnet.
type Address struct {
	Prefix    netip.Prefix
	Interface string
	// MAC is set for a physical interface, and for one with a default route, such as a bond.
	MAC string
}

// Route is one route.
type Route struct {
	To        netip.Prefix
	Interface string
}

// Runtime is what a container runtime says of itself.
type Runtime struct {
	Socket, Name, Version string
	// NotReady is the runtime's reason, if it is not ready.
	NotReady string
	// HasRuntimeConfig tells that it has that call, and TellsDriver that the answer names CgroupDriver.
	HasRuntimeConfig, TellsDriver bool
	// CgroupDriver is "" if the runtime does not say.
	CgroupDriver string
	// Root is where it keeps images, if it says so, and Disk the file system there.
	Root string
	Disk Disk
}

// Image is one image that the control plane needs.
type Image struct {
	Name   string
	Pulled bool
	Err    error
}
