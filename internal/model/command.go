package model

import (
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
	for i := 0; i < len(words); i++ {
		word, holder := words[i], words[i]
		name, value, hasValue, isFlag := cutFlag(word.Text)
		flag, known := component.Flag(Arg{Name: name}.Flag(), catalog.Nearest(component.FlagReleases(Arg{Name: name}.Flag()).Last()))
		switch hasNext := i+1 < len(words); {
		case word.Text == "--" || word.Unknown && !hasValue:
			continue
		case !isFlag, !hasValue && !hasNext && known && !takesNoValue(flag):
			strays = append(strays, node("", word.Text, word.Pos))
			continue
		case hasValue:
		case takesNoValue(flag):
			value = "true"
		case known || hasNext && !strings.HasPrefix(words[i+1].Text, "-"):
			i++
			holder, value = words[i], words[i].Text
			holder.ValuePos = holder.Pos
		}
		word.Pos.Column += len(word.Text) - len(strings.TrimLeft(word.Text, "-"))
		arg := Arg{Name: name, Value: value, NameNode: node(name, name, word.Pos), ValueNode: node(name, value, holder.ValuePos)}
		if arg.Entry = arg.ValueNode; holder.Unknown {
			arg = arg.unknown()
		}
		args = append(args, arg)
	}
	return args, strays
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

// ArgsInWords is ReadWords for the words of a pod's container.
func ArgsInWords(texts []string, component catalog.Component) Args {
	words := make([]systemd.Word, len(texts))
	for i, text := range texts {
		words[i].Text = text
	}
	args, _ := ReadWords(words, component)
	return args
}
