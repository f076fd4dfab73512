package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/version"

	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/registry"
)

// containerdFile is what containerd 2 keeps out of its status. `containerd config dump` has it too, but takes as long as all of preflight.
type containerdFile struct {
	Version int
	Imports []string
	Plugins struct {
		// Former is the table of a file of version 2, which counts only there.
		Former struct {
			imageSettings
			SandboxImage string `toml:"sandbox_image"`
			Containerd   imageSettings
		} `toml:"io.containerd.grpc.v1.cri"`
		Images struct {
			imageSettings
			Pinned struct{ Sandbox string } `toml:"pinned_images"`
		} `toml:"io.containerd.cri.v1.images"`
	}
}

type imageSettings struct {
	Registry    *registry.Containerd
	Snapshotter string
	// Any of these makes containerd pull by itself, in place of its transfer service.
	Local       bool  `toml:"use_local_image_pull"`
	Discard     bool  `toml:"discard_unpacked_layers"`
	Sync        bool  `toml:"image_pull_with_sync_fs"`
	Downloads   *int  `toml:"max_concurrent_downloads"`
	Unannotated *bool `toml:"disable_snapshot_annotations"`
}

func (s imageSettings) pullsLocally() bool {
	return s.Local || s.Discard || s.Sync || s.Downloads != nil && *s.Downloads != 3 || s.Unannotated != nil && !*s.Unannotated ||
		s.Registry != nil && len(s.Registry.Configs)+len(s.Registry.Auths) > 0
}

// readImageSettings follows LoadConfig, and the migration of the images plugin.
// https://github.com/containerd/containerd/blob/v2.2.10/plugins/cri/images/plugin.go
func readImageSettings(ctx context.Context, p *process, release string, setup *Setup) error {
	file, outdated, err := loadContainerdFile(cmp.Or(p.flag("config", "c"), "/etc/containerd/config.toml"), p.started)
	if err != nil {
		return err
	}
	images, former := file.Plugins.Images, file.Plugins.Former
	setup.Outdated, setup.SandboxImage, setup.SandboxSetting = outdated, images.Pinned.Sandbox, "pinned_images.sandbox"
	local := images.pullsLocally()
	if file.Version == 2 {
		setup.SandboxImage, setup.SandboxSetting = cmp.Or(former.SandboxImage, setup.SandboxImage), "sandbox_image"
		images.Registry, local = cmp.Or(former.Registry, images.Registry), local || former.pullsLocally() || former.Containerd.pullsLocally()
		images.Snapshotter = cmp.Or(former.Containerd.Snapshotter, images.Snapshotter)
	}
	setup.Storage.Snapshotter = cmp.Or(setup.Storage.Snapshotter, images.Snapshotter, "overlayfs")
	setup.Containerd = cmp.Or(images.Registry, new(registry.Containerd))
	setup.Containerd.ConfigPath = cmp.Or(setup.Containerd.ConfigPath, "/etc/containerd/certs.d:/etc/docker/certs.d")
	// The transfer service of 2.2 takes a list of directories, the default too, for the name of one.
	// https://github.com/containerd/containerd/blob/v2.2.10/core/transfer/registry/registry.go
	if parsed, err := version.ParseGeneric(release); err == nil && parsed.Minor() == 2 {
		setup.Containerd.OnePath = !local
	}
	if setup.SandboxImage != "" {
		return nil
	}
	defaults, err := probe.Output(exec.CommandContext(ctx, p.program, "config", "default"))
	if err = cmp.Or(err, registry.DecodeTOML([]byte(defaults), &file)); err != nil {
		return fmt.Errorf("containerd does not tell its default sandbox image: %w", err)
	}
	setup.SandboxImage = file.Plugins.Images.Pinned.Sandbox
	return nil
}

// loadContainerdFile lays each imported file over those before it. It also returns one that is newer than a time.
func loadContainerdFile(main string, started time.Time) (merged containerdFile, outdated string, err error) {
	pending := []string{main}
	for i := 0; i < len(pending); i++ {
		path := pending[i]
		text, err := os.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) || slices.Index(pending, path) < i {
			continue
		}
		merged.Imports = nil
		if err = cmp.Or(err, registry.DecodeTOML(text, &merged)); err != nil {
			return merged, "", fmt.Errorf("%s cannot be read: %w", path, err)
		}
		// The start is known only to a tick of the kernel's clock.
		if info, err := os.Stat(path); err == nil && info.ModTime().After(started.Add(50*time.Millisecond)) {
			outdated = path
		}
		for _, pattern := range merged.Imports {
			if !filepath.IsAbs(pattern) {
				pattern = filepath.Join(filepath.Dir(path), pattern)
			}
			matches, _ := filepath.Glob(pattern) // containerd would not have started with a bad pattern
			pending = append(pending, matches...)
		}
	}
	return merged, outdated, nil
}
