// Package engine finds out what a running container runtime is set up with: its programs, its sandbox image, its registries and its network plugins.
package engine

import (
	"context"
	"errors"

	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/cri"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/registry"
)

// Setup is a runtime's settings. It holds credentials, and is never shown.
type Setup struct {
	// Handler is the name of the default runtime, and Type its runtime_type.
	Handler, Type string
	// Programs are those that the handler starts for each pod. They are nil if it is not known where the runtime looks.
	Programs []Program
	// BadOptions are those of the handler's that have to be true or false, and are something else.
	BadOptions []string
	// BaseSpec is the file from which the handler's containers get their limits, or "".
	BaseSpec string
	// Storage is zero unless the runtime is a containerd that sees the same files as we do.
	Storage Storage

	SandboxImage string
	// SandboxSetting names the setting of the sandbox image.
	SandboxSetting string
	// Outdated is a file that the settings were read from, and that has changed since the runtime started.
	Outdated string

	Plugins Plugins

	// Environment is that of the runtime's process, or nil if that cannot be seen.
	Environment map[string]string
	Containerd  *registry.Containerd
	CRIO        *registry.CRIO
}

// Storage is where and how containerd makes the file systems of containers.
type Storage struct {
	Root, State, Snapshotter string
	// View is what to put before a path to see it as containerd does, whose unit may make it read-only.
	View string
	// PrivateMounts tells that nothing which the host mounts reaches it.
	PrivateMounts bool
}

// Program is one that a runtime starts.
type Program struct {
	// Name is what the settings call it. Path is "" if it is not found.
	Name, Path string
	Role       Role
}

// Role is what a program does.
type Role string

// The roles.
const (
	Shim       Role = "shim"
	OCIRuntime Role = "OCI runtime"
	Monitor    Role = "monitor"
)

// Plugins is where a runtime looks for the pod network.
type Plugins struct {
	ConfDir string
	BinDirs []string
	// NeedsLoopback tells that it starts the plugin loopback for each pod.
	NeedsLoopback bool
}

// ErrUnknown is the answer for a runtime other than containerd and CRI-O.
var ErrUnknown = errors.New("only the settings of containerd and CRI-O are known")

// Describe reads the settings that a runtime runs with.
func Describe(ctx context.Context, runtime cri.Runtime) (Setup, error) {
	switch runtime.Name {
	case "containerd":
		return describeContainerd(ctx, runtime, inspect(runtime.PID))
	case "cri-o":
		return describeCRIO(ctx, runtime, inspect(runtime.PID))
	}
	return Setup{}, ErrUnknown
}

// Registries returns the settings of registries, or nil if the way that the runtime takes to one is not known.
func (s Setup) Registries() registry.Settings {
	switch {
	case s.Environment == nil:
	case s.Containerd != nil:
		return s.Containerd
	case s.CRIO != nil:
		return s.CRIO
	}
	return nil
}
