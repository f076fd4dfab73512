package engine

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// process is the runtime's own. Its environment is the one that it started with, whatever its unit says by now.
type process struct {
	program     string
	arguments   []string
	environment map[string]string
	started     time.Time
	// view is its root as we can reach it, if it has a mount namespace of its own, and else "".
	view          string
	privateMounts bool
}

// inspect returns nil for a process that cannot be seen, that sees other files than we do, or that is systemd holding the socket.
func inspect(pid int) *process {
	dir := "/proc/" + strconv.Itoa(pid)
	own, _ := os.Stat("/")
	root, err := os.Stat(dir + "/root")
	if pid <= 1 || err != nil || !os.SameFile(own, root) {
		return nil
	}
	variables, err := os.ReadFile(dir + "/environ")
	if err != nil {
		return nil
	}
	p := &process{environment: map[string]string{}, started: startOf(dir)}
	p.readMounts(dir)
	for variable := range strings.SplitSeq(string(variables), "\x00") {
		if name, value, ok := strings.Cut(variable, "="); ok {
			p.environment[name] = value
		}
	}
	arguments, _ := os.ReadFile(dir + "/cmdline")
	p.arguments = strings.Split(string(arguments), "\x00")
	p.program, _ = os.Readlink(dir + "/exe")
	p.program = strings.TrimSuffix(p.program, " (deleted)")
	return p
}

// readMounts finds a mount namespace that is neither the host's nor ours. One with no shared and no slave mount gets none of the host's new mounts.
// https://github.com/torvalds/linux/blob/v6.1/Documentation/filesystems/sharedsubtree.rst
func (p *process) readMounts(dir string) {
	own, _ := os.Readlink(dir + "/ns/mnt")
	ours, _ := os.Readlink("/proc/self/ns/mnt")
	if hosts, err := os.Readlink("/proc/1/ns/mnt"); err == nil && own != hosts && own != ours {
		mounts, err := os.ReadFile(dir + "/mountinfo")
		p.view, p.privateMounts = dir+"/root", err == nil && !bytes.Contains(mounts, []byte(" shared:")) && !bytes.Contains(mounts, []byte(" master:"))
	}
}

// startOf works out a process's start from its age, which the kernel gives in hundredths of a second. It is the present if that fails.
func startOf(dir string) time.Time {
	const startField = 19 // of those after the name, in proc_pid_stat(5)
	stat, _ := os.ReadFile(dir + "/stat")
	uptime, _ := os.ReadFile("/proc/uptime")
	fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
	seconds, _, _ := strings.Cut(string(uptime), " ")
	up, err := time.ParseDuration(seconds + "s")
	if err != nil || len(fields) <= startField {
		return time.Now()
	}
	ticks, _ := strconv.ParseInt(fields[startField], 10, 64)
	return time.Now().Add(time.Duration(ticks)*10*time.Millisecond - up)
}

// flag returns the value of an option that has any of some names, or "".
func (p *process) flag(names ...string) (value string) {
	for i, word := range p.arguments {
		for _, name := range names {
			if bare := strings.TrimLeft(word, "-"); bare == word {
				continue
			} else if rest, ok := strings.CutPrefix(bare, name+"="); ok {
				value = rest
			} else if bare == name && i+1 < len(p.arguments) {
				value = p.arguments[i+1]
			}
		}
	}
	return value
}

// find looks for a program on the process's PATH, and in some more directories.
func (p *process) find(role Role, name string, more ...string) Program {
	program := Program{Name: name, Role: role}
	if strings.Contains(name, "/") {
		if _, err := os.Stat(name); err == nil {
			program.Path = name
		}
		return program
	}
	for _, dir := range append(filepath.SplitList(p.environment["PATH"]), more...) {
		if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil {
			program.Path = path
			break
		}
	}
	return program
}
