package probe

import (
	"bytes"
	"context"
	"encoding/json"
	"os/exec"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/cri"
)

// ListImages asks the installed kubeadm which images a ClusterConfiguration needs.
func ListImages(ctx context.Context, cluster map[string]any) ([]string, error) {
	kubeadm, err := FindProgram("kubeadm")
	if err != nil {
		return nil, err
	}
	document, err := json.Marshal(cluster)
	if err != nil {
		return nil, err
	}
	command := exec.CommandContext(ctx, kubeadm, "config", "images", "list", "--config", "/dev/stdin")
	command.Stdin = bytes.NewReader(document)
	list, err := Output(command)
	return strings.Fields(list), err
}

// PullImage has the runtime pull an image that it lacks or, with always, any image.
func PullImage(ctx context.Context, socket, image string, always bool) (pulled bool, err error) {
	client := cri.New(socket)
	defer client.Close()
	if present, _ := client.HasImage(ctx, image); present && !always {
		return false, nil
	}
	err = client.Pull(ctx, image)
	return err == nil, err
}

// HasImage asks the runtime at a socket whether an image is on the node.
func HasImage(ctx context.Context, socket, image string) (bool, error) {
	client := cri.New(socket)
	defer client.Close()
	return client.HasImage(ctx, image)
}
