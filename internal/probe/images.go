package probe

import (
	"bytes"
	"cmp"
	"context"
	"debug/elf"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"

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

// KubeadmEtcdTag finds the newest tag of one minor, such as 3.5, among the installed kubeadm's strings.
// The tag changes between kubeadm's patches, and starting kubeadm to ask takes as long as all of preflight.
func KubeadmEtcdTag(_ context.Context, minor string) (string, error) {
	path, err := FindProgram("kubeadm")
	if err != nil {
		return "", err
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	program, err := elf.NewFile(file)
	if err != nil {
		return "", err
	}
	constants := cmp.Or(program.Section(".rodata"), new(elf.Section))
	info, err := file.Stat()
	if err != nil || constants.Offset+constants.Size > uint64(info.Size()) {
		return "", cmp.Or(err, io.ErrUnexpectedEOF)
	}
	content, err := syscall.Mmap(int(file.Fd()), 0, int(constants.Offset+constants.Size), syscall.PROT_READ, syscall.MAP_PRIVATE)
	if err != nil {
		return "", err
	}
	defer syscall.Munmap(content) //nolint:errcheck // it fails only for what was not mapped
	newest := -1
	for after := range bytes.SplitSeq(content[constants.Offset:], []byte(minor+".")) {
		digits, _, tagged := bytes.Cut(after[:min(len(after), len("999-0"))], []byte("-0"))
		if patch, err := strconv.Atoi(string(digits)); tagged && err == nil {
			newest = max(newest, patch)
		}
	}
	if newest < 0 {
		return "", fmt.Errorf("%s has no tag of etcd %s", path, minor)
	}
	return fmt.Sprintf("%s.%d-0", minor, newest), nil
}
