package probe

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/cri"
)

// pullDeadline bounds the pull of one image.
const pullDeadline = 10 * time.Minute

// pullImages asks the installed kubeadm for the list, since the tags of etcd, CoreDNS and pause change between its patches.
func pullImages(order *preflight.ImageOrder, socket string, timeout time.Duration) preflight.Fact[[]preflight.Image] {
	list := within(timeout, func(ctx context.Context) (string, error) {
		kubeadm, err := FindProgram("kubeadm")
		if err != nil {
			return "", err
		}
		documents, err := json.Marshal(order.Cluster)
		if err != nil {
			return "", err
		}
		command := exec.CommandContext(ctx, kubeadm, "config", "images", "list", "--config", "/dev/stdin")
		command.Stdin = bytes.NewReader(documents)
		return output(command)
	})
	if list.Err != nil {
		return preflight.Fact[[]preflight.Image]{Err: fmt.Errorf("kubeadm cannot list the images: %w", list.Err)}
	}
	client := cri.New(socket)
	defer client.Close()
	var images []preflight.Image
	for name := range strings.FieldsSeq(list.Value) {
		pull := within(pullDeadline, func(ctx context.Context) (pulled bool, err error) {
			if present, _ := client.HasImage(ctx, name); present && !order.Always {
				return false, nil
			}
			err = client.Pull(ctx, name)
			return err == nil, err
		})
		images = append(images, preflight.Image{Name: name, Pulled: pull.Value, Err: pull.Err})
	}
	return preflight.Fact[[]preflight.Image]{Value: images}
}
