package engine

import (
	"context"
	"errors"
	"os/exec"

	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

// Start has a runtime's program print its version. The error is for one that cannot be started at all, not for a wrapper that lacks the option.
func Start(ctx context.Context, program Program) (string, error) {
	option := "--version"
	if program.Role == Shim {
		option = "-v"
	}
	printed, err := probe.Output(exec.CommandContext(ctx, program.Path, option))
	// The loader ends with 127 for a missing library, and so does a script for a missing program.
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() && exit.ExitCode() < 126 || ctx.Err() != nil {
		return printed, nil
	}
	return printed, err
}
