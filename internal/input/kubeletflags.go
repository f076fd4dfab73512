package input

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/secret"
	"github.com/kubeadm-lint/kubeadm-lint/internal/systemd"
)

// OfService makes a file of a unit or an environment file that starts the kubelet. Like Parse, it hides the file's secrets from then on.
func OfService(file *systemd.File) *File {
	secret.Remember(file.Source)
	return ofService(file)
}

func ofService(file *systemd.File) *File {
	return &File{Name: file.Path, As: AsKubeletFlags, Source: file.Source, Service: file}
}

// KubeletWords returns the kubelet's arguments in an environment file, where no unit says which variables hold them:
// the words of those that begin with a flag, or have a name such as KUBELET_EXTRA_ARGS.
func KubeletWords(file *systemd.File) []systemd.Word {
	last := map[string]int{}
	for i, variable := range file.Variables {
		last[variable.Name] = i
	}
	var all [][]systemd.Word
	for i, variable := range file.Variables {
		if last[variable.Name] == i && HoldsKubeletFlags(variable) {
			all = append(all, variable.Words())
		}
	}
	return slices.Concat(all...)
}

// HoldsKubeletFlags reports whether a variable is meant for the kubelet's command line, as opposed to PATH or a proxy.
func HoldsKubeletFlags(variable systemd.Variable) bool {
	words := variable.Words()
	named := strings.HasPrefix(variable.Name, "KUBELET_") && strings.HasSuffix(variable.Name, "_ARGS")
	return len(words) > 0 && (named || strings.HasPrefix(words[0].Text, "--"))
}
