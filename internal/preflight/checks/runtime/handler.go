package runtime

import (
	"context"
	"errors"
	"path"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/engine"
)

var handler = &check.Check{
	Name: "RuntimeHandler", Own: true, Severity: finding.Error,
	Summary: "The container runtime can start containers: its default runtime has a runtime_type, and that runtime's shim and program, such as runc, are installed and start. " +
		"The container runtime reports itself ready even without them.",
	Remedy: "install the program in a directory on the PATH of the container runtime's service",
	When:   check.AnyNode,
	Needs:  []check.Need{facts.Runtime, setup, started, facts.Text},
	Judge:  judgeHandler,
}

// setup is the settings that the runtime runs with.
var setup = &check.Fact[engine.Setup]{
	Name: "runtime-setup", Needs: []check.Need{facts.Runtime},
	Derive: func(ctx context.Context, h *check.Host) (engine.Setup, error) {
		return engine.Describe(ctx, facts.Runtime.Value(h))
	},
}

// setupOf skips a check, and returns false, where the runtime's settings are not to be had. It needs facts.Runtime and setup.
func setupOf(h *check.Host) (engine.Setup, bool) {
	if h.LeftToInstaller() {
		return engine.Setup{}, false
	} else if facts.Runtime.Err(h) != nil {
		h.Skip(runtimeIsSilent)
		return engine.Setup{}, false
	}
	found, err := setup.Get(h)
	if errors.Is(err, engine.ErrUnknown) {
		h.Skip("%v", err)
	} else if err != nil {
		h.Skip("the runtime's settings cannot be read: %v", err)
	}
	return found, err == nil
}

// started is what one of the setup's programs prints as its version, by its path.
var started = &check.Keyed[string]{
	Name: "runtime-program", Needs: []check.Need{setup},
	Derive: func(ctx context.Context, h *check.Host, path string) (string, error) {
		for _, program := range setup.Value(h).Programs {
			if program.Path == path {
				return engine.Start(ctx, program)
			}
		}
		return "", nil
	},
}

func judgeHandler(h *check.Host) {
	found, ok := setupOf(h)
	if !ok {
		return
	}
	runtime := facts.Runtime.Value(h)
	switch {
	case found.Type == "":
		h.Fail("the runtime '%s' has no runtime_type, so %s cannot start a pod", found.Handler, runtime.Name).
			Remedy(`set runtime_type = "io.containerd.runc.v2" in that runtime's table of containerd's config.toml, and restart containerd`)
	case found.Programs == nil:
		h.Skip("the process of %s cannot be seen, so it is not known where it looks for programs", runtime.Name)
	}
	for _, option := range found.BadOptions {
		h.Fail("the option %s of the runtime '%s' is neither true nor false, so %s cannot start a pod", option, found.Handler, runtime.Name).
			Remedy("write %s = true or false in containerd's config.toml, without quotes, and restart containerd", option)
	}
	if found.BaseSpec != "" {
		judgeBaseSpec(h, found.BaseSpec)
	}
	for _, program := range found.Programs {
		if program.Path == "" {
			result := h.Fail("%s does not find %s, the %s of its runtime '%s' of the type %s", runtime.Name, program.Name, program.Role, found.Handler, found.Type)
			if program.Role == engine.Shim && runtime.Name == "containerd" && found.Type != "io.containerd.runc.v2" {
				result.Remedy(`install the shim, or set runtime_type = "io.containerd.runc.v2" and restart containerd`)
			}
		} else if program.Role == engine.OCIRuntime || path.Base(program.Path) == "containerd-shim-runc-v2" {
			judgeProgram(h, program)
		}
	}
	if found.Programs != nil {
		h.Pass("%s has the programs of its runtime '%s'", runtime.Name, found.Handler)
	}
}

func judgeProgram(h *check.Host, program engine.Program) {
	printed, err := started.Get(h, program.Path)
	if err != nil {
		h.Fail("the %s %s cannot be started: %v", program.Role, program.Path, err).Remedy("install it again, in a build for this machine's architecture and with the libraries that it needs")
	}
	// From 2.0 a shim answers in JSON, which 1.6 takes for an address.
	// https://github.com/containerd/containerd/blob/v2.2.10/pkg/shim/shim.go
	_, version, _ := strings.Cut(printed, "Version:")
	if own := facts.Runtime.Value(h).Version; program.Role == engine.Shim && hasVersion(own, "1.6.") && hasVersion(version, "2.") {
		h.Fail("containerd %s cannot talk to %s, which belongs to containerd 2", own, program.Path).
			Remedy("remove the shim of the other installation, or restart containerd if it has been upgraded")
	}
}

func hasVersion(text, beginning string) bool {
	return strings.HasPrefix(strings.TrimPrefix(strings.TrimSpace(text), "v"), beginning)
}
