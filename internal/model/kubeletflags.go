package model

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubelet/app/server.go

// SplitAsSystemd returns what becomes of an argument's value on its way to the kubelet: the value, and any stray words after it.
// kubeadm writes all arguments into one variable, which systemd splits at spaces while it removes quotes and backslashes.
// open tells that a quote or backslash runs on into the next argument.
func SplitAsSystemd(value string) (words []string, open bool) {
	if !strings.ContainsAny(value, ` "'\`) {
		return []string{value}, false
	}
	var (
		word    []byte
		quote   byte
		escaped bool
		begun   = true // the flag's name stands before the value
	)
	for _, c := range []byte(value) {
		switch {
		case escaped:
			word, escaped = append(word, c), false
		case c == '\\':
			escaped = true
		case quote != 0 && c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case quote == 0 && c == ' ':
			if begun {
				words, word, begun = append(words, string(word)), word[:0], false
			}
			continue
		default:
			word = append(word, c)
		}
		begun = true
	}
	if begun {
		words = append(words, string(word))
	}
	return words, escaped || quote != 0
}

// KubeletArgs returns the kubeletExtraArgs of a document that registers a node, with their values as the kubelet gets them.
func KubeletArgs(node *Document) Args {
	args := ArgsOf(node.Get("nodeRegistration.kubeletExtraArgs"))
	for i, arg := range args {
		if words, open := SplitAsSystemd(arg.Value); len(words) == 1 && !open {
			args[i].Value = words[0]
		}
	}
	return args
}

func (k *KubeletSettings) readArgs(args Args) {
	if len(args) == 0 {
		return
	}
	byFlag := map[string]Args{}
	for _, arg := range args {
		byFlag[arg.Flag()] = append(byFlag[arg.Flag()], arg)
	}
	k.Args, k.overrides = args, map[string]*yamldoc.Node{}
	for name, given := range byFlag {
		if flag, ok := catalog.Kubelet.Flag(name, k.view.Release); ok && flag.Field != "" {
			k.overrides[flag.Field] = flagValue(flag, given)
		}
	}
}

// Flag returns a flag's value in the shape that a document would give it. It is absent if the flag is not given.
func (k *KubeletSettings) Flag(name string) *yamldoc.Node {
	if given := k.Args.All(name); len(given) > 0 {
		if flag, ok := catalog.Kubelet.Flag(name, k.view.Release); ok {
			if n := flagValue(flag, given); n != nil {
				return n
			}
		}
	}
	return new(yamldoc.Node)
}

// flagValue gives the arguments of one flag the shape of its field. A value that has none comes back broken,
// and one that leaves the field alone as nil.
func flagValue(flag catalog.Flag, args Args) *yamldoc.Node {
	if flag.Type == "ip" || flag.Type == "reserved-memory" {
		if args = slices.DeleteFunc(args, func(arg Arg) bool { return arg.Value == "" && !arg.ValueNode.Broken }); len(args) == 0 {
			return nil
		}
	}
	last := args[len(args)-1]
	n := last.ValueNode.Instead(yamldoc.String, last.Value)
	switch {
	case flag.Type == "string" && last.ValueNode.Kind == yamldoc.String && last.Value == last.ValueNode.Text:
		return last.ValueNode
	case flag.Type == "bool":
		on, err := strconv.ParseBool(last.Value)
		n.Kind, n.Text, n.Broken = yamldoc.Bool, strconv.FormatBool(on), err != nil
	case catalog.Type(flag.Type).IsInteger() || flag.Type == "Level":
		_, err := strconv.ParseInt(last.Value, 0, 64)
		n.Kind, n.Broken = yamldoc.Int, err != nil
	case flag.Type == "stringSlice":
		gather(n, yamldoc.List, args, addItems)
	case flag.Type == "mapStringString":
		gather(n, yamldoc.Map, args, addPairs)
	case flag.Type == "reserved-memory":
		gather(n, yamldoc.List, args, addReservations)
	case flag.Field == "featureGates" || flag.Field == "registerWithTaints" || flag.Field == "staticPodURLHeader":
		n.Broken = true
	}
	n.Broken = n.Broken || last.ValueNode.Broken
	return n
}

// gather makes n a collection of the members of all the arguments, each at the place of its own.
func gather(n *yamldoc.Node, kind yamldoc.Kind, args Args, add func(*yamldoc.Node, Arg) bool) {
	n.Kind, n.Text = kind, ""
	for _, arg := range args {
		members := arg.ValueNode.Instead(kind, "")
		n.Broken = !add(members, arg) || arg.ValueNode.Broken || n.Broken
		n.Children = append(n.Children, members.Children...)
	}
	if kind == yamldoc.Map {
		latest := map[string]*yamldoc.Node{}
		for _, entry := range n.Children {
			latest[entry.Name] = entry
		}
		n.Children = slices.DeleteFunc(n.Children, func(entry *yamldoc.Node) bool { return latest[entry.Name] != entry })
	}
}

func addItems(list *yamldoc.Node, arg Arg) bool {
	if arg.Value != "" {
		for item := range strings.SplitSeq(arg.Value, ",") {
			list.Add("", yamldoc.String, item)
		}
	}
	return true
}

func addPairs(mapping *yamldoc.Node, arg Arg) bool {
	pairs, separator := strings.Split(arg.Value, ","), "="
	switch arg.Flag() {
	case "eviction-hard", "eviction-soft":
		separator = "<"
	case "cpu-manager-policy-options":
		// This flag takes one pair at a time.
		pairs = []string{arg.Value}
	}
	for _, pair := range pairs {
		// A label's value may be left out.
		if name, value, isPair := strings.Cut(pair, separator); isPair || pair != "" && arg.Flag() == "node-labels" {
			mapping.Add(strings.TrimSpace(name), yamldoc.String, strings.TrimSpace(value))
		} else if pair != "" {
			return false
		}
	}
	return true
}

// addReservations reads "0:memory=1Gi,hugepages-1Gi=2Gi;1:memory=2Gi".
func addReservations(list *yamldoc.Node, arg Arg) bool {
	for text := range strings.SplitSeq(arg.Value, ";") {
		node, pairs, _ := strings.Cut(text, ":")
		number, err := strconv.Atoi(node)
		if err != nil {
			return false
		}
		reservation := list.Add("", yamldoc.Map, "")
		reservation.Add("numaNode", yamldoc.Int, strconv.Itoa(number))
		limits := reservation.Add("limits", yamldoc.Map, "")
		for pair := range strings.SplitSeq(pairs, ",") {
			name, value, isPair := strings.Cut(pair, "=")
			if !isPair {
				return false
			}
			limits.Add(name, yamldoc.String, value)
		}
	}
	return true
}
