//go:build !linux

package probe

import (
	"context"
	"errors"
	"time"
)

var errNotLinux = errors.New("a node has to run Linux")

// TotalMemory returns the size of the memory in bytes.
func TotalMemory(context.Context) (uint64, error) { return 0, errNotLinux }

// ClockIsSynchronised reports whether a time service steers the clock.
func ClockIsSynchronised(context.Context) (bool, error) { return false, errNotLinux }

// MeasureDisk describes the file system that has a path, or will once it is made.
func MeasureDisk(context.Context, string) (Disk, error) {
	return Disk{}, errNotLinux
}

// TimeSyncs times synced writes.
func TimeSyncs(context.Context, string) ([]time.Duration, error) { return nil, errNotLinux }

// ReadNetwork returns the addresses and routes.
func ReadNetwork(context.Context) (Network, error) { return Network{}, errNotLinux }
