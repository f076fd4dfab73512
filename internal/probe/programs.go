package probe

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// FindOnPath looks where kubeadm does. Installers such as kubespray put their own directory on PATH only when they run kubeadm,
// so the programs that they bring are looked for there too.
func FindOnPath(_ context.Context, name string) (string, error) {
	path, err := exec.LookPath(name)
	if err != nil && (name == "kubelet" || name == "crictl") {
		return FindProgram(name)
	}
	return path, err
}

var errNoInitSystem = errors.New("neither systemd nor OpenRC is installed")

// askInitSystem runs the command of the init system that kubeadm would use. An exit status is an answer, not an error.
func askInitSystem(ctx context.Context, systemd, openRC []string) (answer string, succeeded, isSystemd bool, err error) {
	words := systemd
	if _, err = exec.LookPath("systemctl"); err != nil {
		if _, err = exec.LookPath("openrc"); err != nil {
			return "", false, false, errNoInitSystem
		}
		words = openRC
	}
	answer, err = Output(exec.CommandContext(ctx, words[0], words[1:]...))
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() {
		return answer, false, words[0] == "systemctl", nil
	}
	return answer, err == nil, words[0] == "systemctl", err
}

// KubeletIsEnabled reports whether the init system starts the kubelet at boot.
func KubeletIsEnabled(ctx context.Context) (bool, error) {
	// Starting systemctl takes longer than all the reading of a run, and the usual link already tells.
	if exists("/etc/systemd/system/multi-user.target.wants/kubelet.service") {
		return true, nil
	}
	answer, succeeded, isSystemd, err := askInitSystem(ctx, []string{"systemctl", "is-enabled", "kubelet"}, []string{"rc-update", "show", "default"})
	return succeeded && (isSystemd || slices.Contains(strings.Fields(answer), "kubelet")), err
}

// IsActive reports whether a service runs or is starting.
func IsActive(ctx context.Context, service string) (bool, error) {
	// systemd keeps a link for each unit that runs, so there is no need to ask about one that has none.
	const running = "/run/systemd/units"
	if _, err := os.Lstat(running + "/invocation:" + service + ".service"); IsMissing(err) && exists(running) {
		return false, nil
	}
	answer, succeeded, isSystemd, err := askInitSystem(ctx, []string{"systemctl", "is-active", service}, []string{"rc-service", service, "status"})
	return answer == "active" || answer == "activating" || succeeded && !isSystemd, err
}

// Output runs a program that has a context, at whose end all that it has started is killed too. Its error has the first line of stderr.
func Output(command *exec.Cmd) (string, error) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
	command.WaitDelay = grace / 2
	stdout, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		line, _, _ := strings.Cut(strings.TrimSpace(string(exit.Stderr)), "\n")
		err = fmt.Errorf("%w: %s", err, line)
	}
	return strings.TrimSpace(string(stdout)), err
}

// FindProgram looks beside this binary, where installers put Kubernetes programs too, and then on PATH.
// An Ansible module is told of the directories instead: its binary may lie in /tmp, where any user can put a kubeadm.
func FindProgram(name string) (string, error) {
	dirs := filepath.SplitList(os.Getenv("KUBEADM_LINT_BIN_DIR"))
	if self, err := os.Executable(); err == nil && len(dirs) == 0 {
		dirs = []string{filepath.Dir(self)}
	}
	for _, dir := range dirs {
		if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil {
			return path, nil
		}
	}
	return exec.LookPath(name)
}
