package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"

	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/cri"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/registry"
)

// containerdStatus is the settings in a verbose status. From 2.0 those of images are not among them.
type containerdStatus struct {
	Containerd struct {
		DefaultRuntimeName, Snapshotter string
		Runtimes                        map[string]containerdHandler
	}
	// StateDir is the CRI plugin's, within containerd's own.
	StateDir string
	CNI      struct {
		BinDir, ConfDir     string
		BinDirs             []string
		UseInternalLoopback bool
	}
	SandboxImage string
	Registry     *registry.Containerd
}

type containerdHandler struct {
	RuntimeType, RuntimePath, BaseRuntimeSpec, Snapshotter string
	Options                                                struct {
		BinaryName                               string
		SystemdCgroup, NoPivotRoot, NoNewKeyring any
	}
}

// firstShim is the runtime type that was built into containerd 1.
const firstShim = "io.containerd.runtime.v1.linux"

func describeContainerd(ctx context.Context, runtime cri.Runtime, p *process) (Setup, error) {
	var status containerdStatus
	if json.Unmarshal([]byte(runtime.Settings), &status) != nil || status.Containerd.DefaultRuntimeName == "" {
		return Setup{}, errors.New("containerd's status does not have its settings")
	}
	handler := status.Containerd.Runtimes[status.Containerd.DefaultRuntimeName]
	setup := Setup{
		Handler: status.Containerd.DefaultRuntimeName, Type: cmp.Or(handler.RuntimeType, handler.RuntimePath),
		SandboxImage: status.SandboxImage, SandboxSetting: "sandbox_image", Containerd: status.Registry,
		Plugins: Plugins{status.CNI.ConfDir, status.CNI.BinDirs, !status.CNI.UseInternalLoopback},
	}
	// https://github.com/containerd/containerd/pull/10028
	if own, err := version.ParseGeneric(runtime.Version); err == nil && status.Registry != nil {
		status.Registry.NeedsHostTable = own.LessThan(version.MustParseGeneric("1.7.32"))
	}
	setup.BadOptions, setup.BaseSpec = handler.badOptions(), handler.BaseRuntimeSpec
	if status.CNI.BinDir != "" {
		setup.Plugins.BinDirs = filepath.SplitList(status.CNI.BinDir)
	}
	if p == nil {
		return setup, nil
	}
	setup.Environment, setup.Programs = p.environment, handler.programs(p, strings.HasPrefix(strings.TrimPrefix(runtime.Version, "v"), "1."))
	setup.Storage = Storage{runtime.Root, strings.TrimSuffix(status.StateDir, "/io.containerd.grpc.v1.cri"), cmp.Or(handler.Snapshotter, status.Containerd.Snapshotter), p.view, p.privateMounts}
	// k3s and others have containerd inside a program of their own, which reads other files.
	if status.Registry == nil && filepath.Base(p.program) == "containerd" {
		return setup, readImageSettings(ctx, p, runtime.Version, &setup)
	}
	return setup, nil
}

// badOptions follows GenerateRuntimeOptions, which reads them only when a pod starts.
// https://github.com/containerd/containerd/blob/v2.2.10/internal/cri/config/config.go
func (h containerdHandler) badOptions() (names []string) {
	for name, value := range map[string]any{"SystemdCgroup": h.Options.SystemdCgroup, "NoPivotRoot": h.Options.NoPivotRoot, "NoNewKeyring": h.Options.NoNewKeyring} {
		if _, isBool := value.(bool); value != nil && !isBool && h.usesRunc() {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func (h containerdHandler) usesRunc() bool {
	return strings.HasPrefix(h.RuntimeType, "io.containerd.runc.")
}

// programs follows resolveRuntimePath.
// https://github.com/containerd/containerd/blob/v2.2.10/core/runtime/v2/shim_manager.go
func (h containerdHandler) programs(p *process, isFirstMajor bool) []Program {
	// The plugin opt puts this on PATH once containerd runs.
	const managed = "/opt/containerd/bin"
	shim, parts := cmp.Or(h.RuntimePath, h.RuntimeType), strings.Split(h.RuntimeType, ".")
	switch {
	case shim == "":
		return nil
	case shim == firstShim && isFirstMajor:
		shim = "containerd-shim"
	case !strings.Contains(shim, "/") && len(parts) > 1:
		shim = "containerd-shim-" + strings.Join(parts[len(parts)-2:], "-")
	}
	programs := []Program{p.find(Shim, shim, managed, filepath.Dir(p.program))}
	if h.usesRunc() {
		programs = append(programs, p.find(OCIRuntime, cmp.Or(h.Options.BinaryName, "runc"), managed))
	}
	return programs
}
