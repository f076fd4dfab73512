package probe

import (
	"bytes"
	"context"
	"debug/elf"
	"fmt"
	"io"
	"os"
	"strconv"
	"syscall"

	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
)

// Starting kubeadm or the kubelet takes longer than all the rest of preflight, so what they would print is read from their constants.

// searchConstants gives a program's constants to a function, which must not keep them.
func searchConstants(path string, search func(constants []byte) string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	program, err := elf.NewFile(file)
	if err != nil {
		return "", err
	}
	section := program.Section(".rodata")
	if section == nil {
		return "", nil
	}
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	for _, segment := range program.Progs {
		if max(segment.Off+segment.Filesz, section.Offset+section.Size) > uint64(info.Size()) {
			return "", io.ErrUnexpectedEOF
		}
	}
	content, err := syscall.Mmap(int(file.Fd()), 0, int(section.Offset+section.Size), syscall.PROT_READ, syscall.MAP_PRIVATE)
	if err != nil {
		return "", err
	}
	defer syscall.Munmap(content) //nolint:errcheck // it fails only for what was not mapped
	return search(content[min(section.Offset, uint64(len(content))):]), nil
}

// stampedVersion returns the version that a Kubernetes program was built with, or "" if only starting it would tell.
func stampedVersion(path string) string {
	stamp, _ := searchConstants(path, findStamp) // the error of starting the program says more
	return stamp
}

// findStamp looks for a version that stands twice between NULs. The build sets it in two packages with the linker's -X,
// whose values end in a NUL, unlike Go's own strings, and lie near the end.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/hack/lib/version.sh
// https://github.com/golang/go/blob/go1.25.5/src/cmd/link/internal/ld/data.go
func findStamp(constants []byte) string {
	var later []byte
	for end := len(constants); ; {
		if end = bytes.LastIndex(constants[:end], []byte("\x00v1.")); end < 0 {
			return ""
		}
		text, _, _ := bytes.Cut(constants[end+1:], []byte{0})
		if _, err := version.ParseWhole(string(text)); err == nil && bytes.Equal(text, later) {
			return string(text)
		} else if err == nil {
			later = text
		}
	}
}

// KubeadmEtcdTag finds the newest tag of one minor of etcd, such as 3.5, in the installed kubeadm. It changes between kubeadm's patches.
func KubeadmEtcdTag(_ context.Context, minor string) (string, error) {
	path, err := FindProgram("kubeadm")
	if err != nil {
		return "", err
	}
	tag, err := searchConstants(path, func(constants []byte) (tag string) {
		newest := -1
		for after := range bytes.SplitSeq(constants, []byte(minor+".")) {
			digits, _, tagged := bytes.Cut(after[:min(len(after), len("999-0"))], []byte("-0"))
			if patch, err := strconv.Atoi(string(digits)); tagged && err == nil && patch > newest {
				newest, tag = patch, fmt.Sprintf("%s.%d-0", minor, patch)
			}
		}
		return tag
	})
	if err == nil && tag == "" {
		err = fmt.Errorf("%s has no tag of etcd %s", path, minor)
	}
	return tag, err
}
