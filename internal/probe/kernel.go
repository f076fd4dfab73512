package probe

import (
	"bufio"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
)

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

func readCgroups(context.Context) (preflight.Cgroups, error) {
	if controllers, err := os.ReadFile(cgroupRoot + "/cgroup.controllers"); err == nil {
		cgroups := preflight.Cgroups{V2: true, Controllers: strings.Fields(string(controllers))}
		// The freezer is no controller on v2, and only groups below the root show it.
		if groups, _ := filepath.Glob(cgroupRoot + "/*/cgroup.freeze"); len(groups) > 0 {
			cgroups.Controllers = append(cgroups.Controllers, "freezer")
		}
		return cgroups, nil
	}
	var cgroups preflight.Cgroups
	table, err := os.ReadFile("/proc/cgroups")
	for line := range strings.Lines(string(table)) {
		if columns := strings.Fields(line); len(columns) >= 4 && columns[3] != "0" {
			cgroups.Controllers = append(cgroups.Controllers, columns[0])
		}
	}
	return cgroups, err
}

// findModules tells which of some kernel modules are loaded, built in or installed.
func findModules(release string, wanted []string) (map[string]bool, error) {
	found := map[string]bool{}
	for _, name := range wanted {
		found[name] = exists("/sys/module/" + name)
	}
	for _, index := range []string{"modules.builtin", "modules.dep"} {
		file, err := os.Open(filepath.Join("/lib/modules", release, index))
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

func uname() (preflight.Kernel, error) {
	var names unix.Utsname
	err := unix.Uname(&names)
	return preflight.Kernel{System: unix.ByteSliceToString(names.Sysname[:]), Release: unix.ByteSliceToString(names.Release[:])}, err
}

func readKernel(context.Context) (preflight.Kernel, error) {
	kernel, err := uname()
	if err == nil {
		kernel.Config, err = kernelConfig(kernel.Release)
	}
	return kernel, err
}
