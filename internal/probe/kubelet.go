package probe

import (
	"context"
	"os"
	"os/exec"
	"strings"
)

// KubeletVersion returns what `kubelet --version` prints.
func KubeletVersion(ctx context.Context) (string, error) {
	path, err := FindOnPath(ctx, "kubelet")
	if err != nil {
		return "", err
	}
	return KubeletVersionAt(ctx, path)
}

// KubeletVersionAt is KubeletVersion for a given program.
func KubeletVersionAt(ctx context.Context, path string) (string, error) {
	if stamp := stampedVersion(path); stamp != "" && loads(ctx, path) {
		return "Kubernetes " + stamp, nil
	}
	// A sixth of its work would be to collect the garbage of a program that is about to end.
	return Output(versionCommand(ctx, path, "GOGC=off"))
}

// loads reports whether this host can start a kubelet. As under ldd, the loader stops once it has looked for the libraries.
// https://man7.org/linux/man-pages/man8/ld.so.8.html
func loads(ctx context.Context, path string) bool {
	var complaints strings.Builder
	command := versionCommand(ctx, path, "LD_TRACE_LOADED_OBJECTS=1")
	command.Stderr = &complaints
	libraries, err := Output(command)
	return err == nil && complaints.Len() == 0 && !strings.Contains(libraries, "not found")
}

func versionCommand(ctx context.Context, path, variable string) *exec.Cmd {
	command := exec.CommandContext(ctx, path, "--version")
	command.Env = append(os.Environ(), variable)
	return command
}
