package probe

import (
	"context"
	"fmt"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/cri"
)

// findSocket chooses as kubeadm does: the one known socket that answers, and containerd's if none does.
func findSocket(ctx context.Context) (string, error) {
	known := []string{"unix:///var/run/containerd/containerd.sock", "unix:///var/run/crio/crio.sock", "unix:///var/run/cri-dockerd.sock"}
	var live []string
	for _, socket := range known {
		if connection, err := cri.Dial(ctx, socket); err == nil {
			connection.Close()
			live = append(live, socket)
		}
	}
	if len(live) > 1 {
		return "", fmt.Errorf("several answer (%s), and kubeadm will not choose among them", strings.Join(live, ", "))
	}
	return append(live, known[0])[0], nil
}

// DescribeRuntime asks the runtime at a socket or, given "", the one that kubeadm would find.
func DescribeRuntime(ctx context.Context, socket string) (runtime cri.Runtime, err error) {
	if socket == "" {
		if socket, err = findSocket(ctx); err != nil {
			return runtime, err
		}
	}
	client := cri.New(socket)
	defer client.Close()
	if runtime, err = client.Describe(ctx); err != nil {
		return runtime, fmt.Errorf("%s: %w", socket, err)
	}
	runtime.Socket = socket
	return runtime, nil
}
