package probe

import (
	"context"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// TotalMemory returns the size of the memory in bytes.
func TotalMemory(context.Context) (uint64, error) {
	var info unix.Sysinfo_t
	err := unix.Sysinfo(&info)
	return uint64(info.Totalram) * uint64(info.Unit), err //nolint:unconvert // 32-bit platforms have narrower fields
}

// ClockIsSynchronised reports whether a time service steers the clock.
func ClockIsSynchronised(context.Context) (bool, error) {
	state, err := unix.Adjtimex(new(unix.Timex)) // with no mode set, it only reads
	return state != unix.TIME_ERROR, err
}

// MeasureDisk describes the file system that has a path, or will once it is made.
func MeasureDisk(_ context.Context, path string) (Disk, error) {
	var stat unix.Statfs_t
	err := unix.Statfs(nearestDirectory(path), &stat)
	return Disk{
		Size: stat.Blocks * uint64(stat.Frsize), Free: stat.Bavail * uint64(stat.Frsize), Inodes: stat.Files, FreeInodes: stat.Ffree,
		Overlay: stat.Type == unix.OVERLAYFS_SUPER_MAGIC,
	}, err
}

// TimeSyncs appends and syncs as etcd's log does, for at most half the time that is left. Its file never has a name.
func TimeSyncs(ctx context.Context, dir string) ([]time.Duration, error) {
	const writes, entrySize = 300, 2300
	file, err := os.OpenFile(nearestDirectory(dir), os.O_WRONLY|unix.O_TMPFILE, 0o600)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	deadline, _ := ctx.Deadline()
	stop, entry := time.Now().Add(time.Until(deadline)/2), make([]byte, entrySize)
	var times []time.Duration
	for len(times) == 0 || len(times) < writes && time.Now().Before(stop) {
		if _, err := file.Write(entry); err != nil {
			return nil, err
		}
		began := time.Now()
		if err := unix.Fdatasync(int(file.Fd())); err != nil {
			return nil, err
		}
		times = append(times, time.Since(began))
	}
	return times, nil
}
