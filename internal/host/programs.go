package host

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// findOnPath looks where kubeadm does. Installers such as kubespray put their own directory on PATH only when they run kubeadm,
// so the programs that they bring are looked for there too.
func findOnPath(_ context.Context, name string) (string, error) {
	path, err := exec.LookPath(name)
	if err != nil && (name == "kubelet" || name == "crictl") {
		return FindProgram(name)
	}
	return path, err
}

func kubeletVersion(ctx context.Context) (string, error) {
	path, err := findOnPath(ctx, "kubelet")
	if err != nil {
		return "", err
	}
	command := exec.CommandContext(ctx, path, "--version")
	// This is the slowest probe, and a third of its work is collecting the garbage of a program that is about to end.
	command.Env = append(os.Environ(), "GOGC=off")
	return output(command)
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
	answer, err = output(exec.CommandContext(ctx, words[0], words[1:]...))
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() {
		return answer, false, words[0] == "systemctl", nil
	}
	return answer, err == nil, words[0] == "systemctl", err
}

func kubeletIsEnabled(ctx context.Context) (bool, error) {
	answer, succeeded, isSystemd, err := askInitSystem(ctx, []string{"systemctl", "is-enabled", "kubelet"}, []string{"rc-update", "show", "default"})
	return succeeded && (isSystemd || slices.Contains(strings.Fields(answer), "kubelet")), err
}

func isActive(service string) func(context.Context) (bool, error) {
	return func(ctx context.Context) (bool, error) {
		answer, succeeded, isSystemd, err := askInitSystem(ctx, []string{"systemctl", "is-active", service}, []string{"rc-service", service, "status"})
		return answer == "active" || answer == "activating" || succeeded && !isSystemd, err
	}
}
