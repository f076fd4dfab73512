package engine

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/cri"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/registry"
)

// crioSettings is the configuration that CRI-O runs with.
// https://github.com/cri-o/cri-o/blob/v1.36.3/pkg/config/config.go
type crioSettings struct {
	Runtime struct {
		Default  string `toml:"default_runtime"`
		Runtimes map[string]struct {
			Type    string `toml:"runtime_type"`
			Path    string `toml:"runtime_path"`
			Monitor string `toml:"monitor_path"`
		}
	}
	Image struct {
		Pause       string   `toml:"pause_image"`
		PauseLogins string   `toml:"pause_image_auth_file"`
		Logins      string   `toml:"global_auth_file"`
		Insecure    []string `toml:"insecure_registries"`
	}
	Network struct {
		ConfDir string   `toml:"network_dir"`
		BinDirs []string `toml:"plugin_dirs"`
	}
}

func describeCRIO(ctx context.Context, runtime cri.Runtime, p *process) (Setup, error) {
	var file struct{ Crio crioSettings }
	text, err := fetchCRIOSettings(ctx, runtime.Socket)
	if err = cmp.Or(err, registry.DecodeTOML(text, &file)); err != nil {
		return Setup{}, fmt.Errorf("CRI-O does not tell its settings: %w", err)
	}
	settings := file.Crio
	handler := settings.Runtime.Runtimes[settings.Runtime.Default]
	setup := Setup{
		Handler: settings.Runtime.Default, Type: cmp.Or(handler.Type, "oci"), SandboxImage: settings.Image.Pause, SandboxSetting: "pause_image",
		Plugins: Plugins{ConfDir: settings.Network.ConfDir, BinDirs: settings.Network.BinDirs},
	}
	if p == nil {
		return setup, nil
	}
	// CRI-O finds both as it starts, but an update of packages may have removed them since.
	setup.Environment, setup.Programs = p.environment, []Program{p.find(OCIRuntime, cmp.Or(handler.Path, setup.Handler))}
	if setup.Type == "vm" {
		setup.Programs[0].Role = Shim
	} else if handler.Monitor != "" {
		setup.Programs = append(setup.Programs, p.find(Monitor, handler.Monitor))
	}
	logins := []string{settings.Image.Logins, settings.Image.PauseLogins, "/run/containers/0/auth.json", cmp.Or(p.environment["HOME"], "/root") + "/.docker/config.json"}
	setup.CRIO = &registry.CRIO{Etc: "/etc", Insecure: settings.Image.Insecure, LoginFiles: slices.DeleteFunc(logins, func(path string) bool { return path == "" })}
	return setup, nil
}

// fetchCRIOSettings asks what `crio status config` does, on the socket of the CRI.
// https://github.com/cri-o/cri-o/blob/v1.36.3/server/inspect.go
func fetchCRIOSettings(ctx context.Context, socket string) ([]byte, error) {
	transport := &http.Transport{DisableKeepAlives: true, DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) { return cri.Dial(ctx, socket) }}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://localhost/config", nil)
	if err != nil {
		return nil, err
	}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("it answers %s", response.Status)
	}
	return io.ReadAll(io.LimitReader(response.Body, 1<<20))
}
