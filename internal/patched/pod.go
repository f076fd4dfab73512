package patched

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Container returns the container of a static pod that runs the target. It is absent if a patch has removed it.
func Container(pod *yamldoc.Node, target string) *yamldoc.Node {
	containers := pod.Get("spec", "containers")
	for _, container := range containers.Items() {
		if container.Get("name").Str() == target {
			return container
		}
	}
	return containers.Instead(yamldoc.Absent, "")
}

// Flags returns the words of a container's command and args that are flags. A value that the word does not show is broken.
func Flags(container *yamldoc.Node) model.Args {
	var args model.Args
	for _, word := range slices.Concat(container.Get("command").Items(), container.Get("args").Items()) {
		flag, isFlag := strings.CutPrefix(word.Str(), "--")
		if !isFlag || flag == "" {
			continue
		}
		name, value, hasValue := strings.Cut(flag, "=")
		arg := model.Arg{Name: name, Value: value, Entry: word, NameNode: word.Instead(yamldoc.String, name), ValueNode: word.Instead(yamldoc.String, value)}
		// The kubelet replaces $(NAME) with a variable of the pod.
		if !hasValue || strings.Contains(value, "$(") {
			arg.Value, arg.ValueNode.Broken = "", true
		}
		args = append(args, arg)
	}
	return args
}
