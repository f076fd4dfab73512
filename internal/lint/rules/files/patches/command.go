package patches

import (
	"path"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rules/flags"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/patched"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

var patchedCommand = &rule.Rule{
	ID:       "patched-command",
	Severity: finding.Error,
	Summary:  "A patch replaces the command of a static pod, or adds a word that is no flag.",
	Detail: "Lists of words are not merged, so kubeadm's flags are lost. With no program as the first word the container cannot start; " +
		"with one, this is a warning. Words under args follow the command, and the component exits on one that is neither a flag nor its value.",
	Bad:  containerExample + "kube-scheduler\n      command: [--v=4]\n",
	Good: containerExample + "kube-scheduler\n      args: [--v=4]\n",
	As:   "kube-scheduler",
}

func (c patching) command(container *yamldoc.Node) {
	const remedy = "add flags under args, with extraArgs, or with a JSON patch that adds to /spec/containers/0/command/-"
	command := container.Get("command")
	words := command.Items()
	switch {
	case len(words) == 0 || strings.HasPrefix(words[0].Str(), "-") || words[0].IsZero():
		c.Report(patchedCommand, command, "the command no longer begins with the program").Remedy(remedy)
	case !slices.ContainsFunc(words, func(word *yamldoc.Node) bool { return !patched.IsOwn(word) }) && c.Patch.Type != input.JSONPatch:
		c.Report(patchedCommand, command, "this replaces all of kubeadm's flags").Remedy(remedy).Warn()
	}
	// Behind a wrapper, the flags may be another program's.
	if !c.Patch.Guessed && len(words) > 0 && path.Base(words[0].Str()) == c.Patch.Target {
		c.arguments(container, catalog.Component(c.Patch.Target))
	}
}

func (c patching) arguments(container *yamldoc.Node, component catalog.Component) {
	args, strays := model.ReadContainer(container, component)
	args.HideReferences()
	flags.CheckAdded(c.Pass, component, args)
	if !c.real && c.insertsWords() {
		return
	}
	for _, stray := range strays {
		// No message quotes the word, which may be a secret that has lost its flag.
		switch word := stray.Text; {
		case word == "" || strings.Contains(word, "$("): // it is passed over, or may expand to a flag
		case strings.HasPrefix(word, "--"):
			c.Report(patchedCommand, stray, "the last flag lacks its value, so %s exits", component).Remedy("write it as --name=value").Unless(c.alone())
		case component == catalog.Etcd && strings.HasPrefix(word, "-"):
			return // etcd takes a flag with one dash too, and the next word may be its value
		default:
			c.Report(patchedCommand, stray, "this word is neither a flag nor a flag's value, so %s exits", component).
				Remedy("write each flag as one item, --name=value; a flag that is true or false needs the '='").HideWords()
		}
	}
}

// insertsWords reports whether a JSON patch puts a word of the command at an index. The order of the words then depends on kubeadm's flags.
func (c patching) insertsWords() bool {
	return slices.ContainsFunc(c.Roots(), func(root *yamldoc.Node) bool {
		return slices.ContainsFunc(root.Items(), func(operation *yamldoc.Node) bool {
			_, index, inCommand := strings.Cut(operation.Get("path").Str(), "/command/")
			return inCommand && index != "-"
		})
	})
}
