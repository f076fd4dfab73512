package model

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/systemd"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// ReadWords reads a component's command line as pflag does. Each argument lies where its word is written, and has its name for a path.
// strays are the words that make no argument: what is no flag, and a last flag that lacks its value.
func ReadWords(words []systemd.Word, component catalog.Component) (args Args, strays []*yamldoc.Node) {
	root := &yamldoc.Node{Kind: yamldoc.Map}
	node := func(name, text string, pos yamldoc.Position) *yamldoc.Node {
		return &yamldoc.Node{Kind: yamldoc.String, Name: name, Text: text, Parent: root, Pos: pos, KeyPos: pos}
	}
	flags, others := splitFlags(words, component)
	for _, flag := range flags {
		word, holder := words[flag.nameAt], words[flag.valueAt]
		if flag.valueAt != flag.nameAt {
			holder.ValuePos = holder.Pos
		}
		word.Pos.Column += len(word.Text) - len(strings.TrimLeft(word.Text, "-"))
		value := node(flag.name, flag.value, holder.ValuePos)
		arg := Arg{flag.name, flag.value, value, node(flag.name, flag.name, word.Pos), value}
		if holder.Unknown {
			arg = arg.unknown()
		}
		args = append(args, arg)
	}
	for _, i := range others {
		strays = append(strays, node("", words[i].Text, words[i].Pos))
	}
	return args, strays
}

// ArgsInWords is ReadWords for words that have no place in a file.
func ArgsInWords(texts []string, component catalog.Component) Args {
	words := make([]systemd.Word, len(texts))
	for i, text := range texts {
		words[i].Text = text
	}
	args, _ := ReadWords(words, component)
	return args
}

// ReadContainer is ReadWords for the command and args of a pod's container. Each argument's Entry is the item with its name.
// The program is not among the strays.
func ReadContainer(container *yamldoc.Node, component catalog.Component) (args Args, strays []*yamldoc.Node) {
	items := slices.Concat(container.Get("command").Items(), container.Get("args").Items())
	words := make([]systemd.Word, len(items))
	for i, item := range items {
		words[i] = systemd.Word{Text: item.Str(), Unknown: item.Broken}
	}
	flags, others := splitFlags(words, component)
	for _, flag := range flags {
		item, holder := items[flag.nameAt], items[flag.valueAt]
		arg := Arg{flag.name, flag.value, item, item.Instead(yamldoc.String, flag.name), holder.Instead(yamldoc.String, flag.value)}
		arg.ValueNode.Broken = holder.Broken
		args = append(args, arg)
	}
	for _, i := range others {
		if i > 0 {
			strays = append(strays, items[i])
		}
	}
	return args, strays
}

// flagWords is one flag of a command line, with the indexes of the words that hold its name and its value.
type flagWords struct {
	name, value     string
	nameAt, valueAt int
}

func splitFlags(words []systemd.Word, component catalog.Component) (flags []flagWords, strays []int) {
	for i := 0; i < len(words); i++ {
		name, value, hasValue, isFlag := cutFlag(words[i].Text)
		found, usual := flagWords{name, value, i, i}, Arg{Name: name}.Flag()
		flag, known := component.Flag(usual, catalog.Nearest(component.FlagReleases(usual).Last()))
		switch hasNext := i+1 < len(words); {
		case words[i].Text == "--" || words[i].Unknown && !hasValue:
			continue
		case !isFlag, !hasValue && !hasNext && known && !takesNoValue(flag):
			strays = append(strays, i)
			continue
		case hasValue:
		case takesNoValue(flag):
			found.value = "true"
		case known || hasNext && !strings.HasPrefix(words[i+1].Text, "-"):
			i++
			found.value, found.valueAt = words[i].Text, i
		}
		flags = append(flags, found)
	}
	return flags, strays
}

// cutFlag takes apart --name=value. The components' only short flag is -v.
func cutFlag(word string) (name, value string, hasValue, isFlag bool) {
	if long, ok := strings.CutPrefix(word, "--"); ok {
		name, value, hasValue = strings.Cut(long, "=")
		return name, value, hasValue, name != ""
	}
	if level, ok := strings.CutPrefix(word, "-v"); ok {
		return "v", strings.TrimPrefix(level, "="), level != "", true
	}
	return "", "", false, false
}

func takesNoValue(flag catalog.Flag) bool { return flag.Type == "bool" || flag.Type == "version" }
