package probe

import (
	"bufio"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
)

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

// AtLeast compares the kernel's release with a major and a minor number.
func (k Kernel) AtLeast(major, minor int) bool {
	var has [2]int
	_, _ = fmt.Sscanf(k.Release, "%d.%d", &has[0], &has[1]) // an unreadable release counts as 0.0
	return slices.Compare(has[:], []int{major, minor}) >= 0
}

// BuiltWith reports whether the configuration gives an option one of the values.
func (k Kernel) BuiltWith(option string, values ...string) bool {
	return slices.ContainsFunc(values, func(value string) bool { return strings.Contains(k.Config, "\nCONFIG_"+option+"="+value) })
}

// kernelConfig looks where kubeadm does, and gives "" if none of those files exists.
func kernelConfig(release string) (string, error) {
	for _, pattern := range []string{
		"/proc/config.gz", "/boot/config-%", "/usr/src/linux-%/.config", "/usr/src/linux/.config", "/usr/lib/modules/%/config",
		"/usr/lib/ostree-boot/config-%", "/usr/lib/kernel/config-%", "/usr/src/linux-headers-%/.config", "/lib/modules/%/build/.config",
	} {
		if path := strings.Replace(pattern, "%", release, 1); exists(path) {
			return readKernelConfig(path)
		}
	}
	return "", nil
}

func readKernelConfig(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	var stream io.Reader = file
	if filepath.Ext(path) == ".gz" {
		if stream, err = gzip.NewReader(file); err != nil {
			return "", &fs.PathError{Op: "read", Path: path, Err: err}
		}
	}
	text, err := lint.Read(stream)
	// Options are looked up with the line break before them.
	return "\n" + string(text), err
}

const cgroupRoot = "/sys/fs/cgroup"

// ReadCgroups tells the version of the control groups, and their controllers.
func ReadCgroups(context.Context) (Cgroups, error) {
	if controllers, err := os.ReadFile(cgroupRoot + "/cgroup.controllers"); err == nil {
		cgroups := Cgroups{V2: true, Controllers: strings.Fields(string(controllers))}
		// The freezer is no controller on v2, and only groups below the root show it.
		if groups, _ := filepath.Glob(cgroupRoot + "/*/cgroup.freeze"); len(groups) > 0 {
			cgroups.Controllers = append(cgroups.Controllers, "freezer")
		}
		return cgroups, nil
	}
	var cgroups Cgroups
	table, err := os.ReadFile("/proc/cgroups")
	for line := range strings.Lines(string(table)) {
		if columns := strings.Fields(line); len(columns) >= 4 && columns[3] != "0" {
			cgroups.Controllers = append(cgroups.Controllers, columns[0])
		}
	}
	return cgroups, err
}

// FindModules tells which of some kernel modules are loaded, built in or installed.
func FindModules(wanted []string) (map[string]bool, error) {
	kernel, err := uname()
	if err != nil {
		return nil, err
	}
	found := map[string]bool{}
	for _, name := range wanted {
		found[name] = exists("/sys/module/" + name)
	}
	for _, index := range []string{"modules.builtin", "modules.dep"} {
		file, err := os.Open(filepath.Join("/lib/modules", kernel.Release, index))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, err
		}
		lines := bufio.NewScanner(file)
		for lines.Scan() {
			path, _, _ := strings.Cut(lines.Text(), ".ko")
			if name := strings.ReplaceAll(filepath.Base(path), "-", "_"); slices.Contains(wanted, name) {
				found[name] = true
			}
		}
		if err := errors.Join(lines.Err(), file.Close()); err != nil {
			return nil, err
		}
	}
	return found, nil
}

func uname() (Kernel, error) {
	var names unix.Utsname
	err := unix.Uname(&names)
	return Kernel{System: unix.ByteSliceToString(names.Sysname[:]), Release: unix.ByteSliceToString(names.Release[:])}, err
}

// ReadKernel describes the running kernel.
func ReadKernel(context.Context) (Kernel, error) {
	kernel, err := uname()
	if err == nil {
		kernel.Config, err = kernelConfig(kernel.Release)
	}
	return kernel, err
}

// Process is what any program knows of its surroundings.
type Process struct {
	UID, CPUs int
	Hostname  string
	Now       time.Time
}

// DescribeProcess tells who runs this program, where and when.
func DescribeProcess(context.Context) (Process, error) {
	hostname, err := os.Hostname()
	return Process{os.Getuid(), runtime.NumCPU(), hostname, time.Now()}, err
}
