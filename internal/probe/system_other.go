//go:build !linux

package probe

import (
	"context"
	"errors"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
)

var errNotLinux = errors.New("a node has to run Linux")

func totalMemory(context.Context) (uint64, error) { return 0, errNotLinux }

func clockIsSynchronised(context.Context) (bool, error) { return false, errNotLinux }

func measureDisk(context.Context, string) (preflight.Disk, error) {
	return preflight.Disk{}, errNotLinux
}

func timeSyncs(context.Context, string) ([]time.Duration, error) { return nil, errNotLinux }

func readNetwork(context.Context) (preflight.Network, error) { return preflight.Network{}, errNotLinux }
