package cri

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/rpc"
)

// The field numbers, from k8s.io/cri-api/pkg/apis/runtime/v1/api.proto.
const (
	versionName, versionNumber              = 2, 3
	requestVerbose                          = 1
	replyStatus, replyInfo                  = 1, 2
	statusConditions                        = 1
	conditionType, conditionTrue            = 1, 2
	conditionReason, conditionMessage       = 3, 4
	entryKey, entryValue                    = 1, 2
	configLinux, linuxCgroupDriver          = 1, 1
	requestImageSpec, specImage, replyImage = 1, 1, 1
)

// Runtime is what a container runtime says of itself.
type Runtime struct {
	Socket, Name, Version string
	// NotReady is the runtime's reason, if it is not ready.
	NotReady string
	// HasRuntimeConfig tells that it has that call, and TellsDriver that the answer names CgroupDriver.
	HasRuntimeConfig, TellsDriver bool
	// CgroupDriver is "" if the runtime does not say.
	CgroupDriver string
	// Root is where it keeps images, if it says so.
	Root string
	// PID is its process, or 0. Settings is the JSON of its status, which may hold credentials.
	PID      int
	Settings string
}

// Describe asks the runtime what it is, whether it is ready, and which cgroup driver it uses.
func (c *Client) Describe(ctx context.Context) (Runtime, error) {
	// Version comes first: "unimplemented" from it means no CRI at all, and from RuntimeConfig only an older runtime.
	version, err := c.call(ctx, "RuntimeService/Version", nil)
	if errors.Is(err, rpc.ErrUnimplemented) {
		err = errors.New("it does not serve CRI v1; containerd's cri plugin may be in disabled_plugins, or have failed to load")
	}
	if err != nil {
		return Runtime{}, err
	}
	runtime := Runtime{Name: version.Text(versionName), Version: version.Text(versionNumber), PID: int(c.peer.Load())}

	status, err := c.call(ctx, "RuntimeService/Status", rpc.TrueField(requestVerbose))
	if err = cmp.Or(err, readStatus(status, &runtime)); err != nil {
		return runtime, err
	}
	settings, err := c.call(ctx, "RuntimeService/RuntimeConfig", nil)
	if errors.Is(err, rpc.ErrUnimplemented) {
		return runtime, nil
	}
	return runtime, cmp.Or(err, readRuntimeConfig(settings, &runtime))
}

func readStatus(reply rpc.Message, runtime *Runtime) error {
	conditions, err := reply.Messages(replyStatus, statusConditions)
	if err != nil {
		return err
	}
	for _, condition := range conditions {
		// The network is not ready before a plugin is installed, which comes after kubeadm.
		if condition.Text(conditionType) == "RuntimeReady" && condition.Number(conditionTrue) == 0 {
			runtime.NotReady = cmp.Or(condition.Text(conditionMessage), condition.Text(conditionReason), "it gives no reason")
		}
	}
	info, err := reply.Messages(replyInfo)
	for _, entry := range info {
		if entry.Text(entryKey) == "config" {
			runtime.Settings = entry.Text(entryValue)
			readContainerdConfig(runtime)
		}
	}
	return err
}

// readContainerdConfig reads the settings that containerd runs with, which its file may no longer show. Other runtimes have other keys.
func readContainerdConfig(runtime *Runtime) {
	var settings struct {
		ContainerdRootDir string
		Containerd        struct {
			DefaultRuntimeName string
			Runtimes           map[string]struct {
				RuntimeType string
				Options     struct{ SystemdCgroup bool }
			}
		}
	}
	if json.Unmarshal([]byte(runtime.Settings), &settings) != nil {
		return
	}
	runtime.Root = settings.ContainerdRootDir
	switch handler := settings.Containerd.Runtimes[settings.Containerd.DefaultRuntimeName]; {
	case !strings.HasPrefix(handler.RuntimeType, "io.containerd.runc."):
	case handler.Options.SystemdCgroup:
		runtime.CgroupDriver = "systemd"
	default:
		runtime.CgroupDriver = "cgroupfs"
	}
}

func readRuntimeConfig(reply rpc.Message, runtime *Runtime) error {
	runtime.HasRuntimeConfig = true
	sections, err := reply.Messages(configLinux)
	for _, linux := range sections {
		runtime.TellsDriver, runtime.CgroupDriver = true, "systemd"
		if linux.Number(linuxCgroupDriver) != 0 {
			runtime.CgroupDriver = "cgroupfs"
		}
	}
	return err
}

func imageRequest(name string) []byte {
	return rpc.BytesField(requestImageSpec, rpc.BytesField(specImage, []byte(name)))
}

// HasImage reports whether an image is on the node.
func (c *Client) HasImage(ctx context.Context, name string) (bool, error) {
	reply, err := c.call(ctx, "ImageService/ImageStatus", imageRequest(name))
	if err != nil {
		return false, err
	}
	images, err := reply.Messages(replyImage)
	return len(images) > 0, err
}

// Pull has the runtime pull an image.
func (c *Client) Pull(ctx context.Context, name string) error {
	_, err := c.call(ctx, "ImageService/PullImage", imageRequest(name))
	return err
}
