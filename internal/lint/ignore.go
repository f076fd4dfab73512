package lint

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// ignoreList maps a rule's ID to the paths at which it is off. The path "" stands for everywhere.
type ignoreList map[string][]string

// Every report is compared with each path of its rule.
const mostPaths = 200

func splitEntries(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}

// add takes an entry of the form RULE or RULE@PATH.
func (l ignoreList) add(entry string) error {
	id, path, hasPath := strings.Cut(entry, "@")
	if !isRule(id) {
		_, err := Find(id)
		return err
	}
	if path = strings.TrimLeft(path, "-."); hasPath && path == "" {
		return fmt.Errorf("the '@' after %s must be followed by a field's path, or by the name of a flag or a feature gate", id)
	}
	if slices.Contains(l[id], path) {
		return nil
	}
	if len(l[id]) == mostPaths {
		return fmt.Errorf("one list may switch %s off at %d paths; name a path above them", id, mostPaths)
	}
	l[id] = append(l[id], path)
	return nil
}

// withPaths returns the entries that name their own place. At the top of a document they hold for all of it.
func (l ignoreList) withPaths() ignoreList {
	narrow := ignoreList{}
	for id, paths := range l {
		narrow[id] = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return path == "" })
	}
	return narrow
}

// has reports whether an entry leads to a report's node or to one above it, or names its flag or gate.
func (l ignoreList) has(report *rule.Report) bool {
	paths := l[report.Rule]
	if len(paths) == 0 || slices.Contains(paths, "") || slices.Contains(paths, report.Subject) {
		return len(paths) > 0
	}
	var steps []*yamldoc.Node
	for n := report.Node; n != nil && n.Parent != nil; n = n.Parent {
		if name := flagOrGate(n); name != "" && slices.ContainsFunc(paths, func(path string) bool { return sameFlag(name, path) }) {
			return true
		}
		steps = append(steps, n)
	}
	slices.Reverse(steps)
	return slices.ContainsFunc(paths, func(path string) bool { return leadsAlong("."+path, steps, report.Subject) })
}

// leadsAlong follows a path down the steps. A list item is given by [index], [*], .name, or not at all.
func leadsAlong(path string, steps []*yamldoc.Node, subject string) bool {
	if path == "" || len(steps) == 0 {
		return path == "" || path == "."+subject
	}
	n := steps[0]
	spellings := []string{"." + n.Name}
	if n.Parent.Kind == yamldoc.List {
		index := "[" + strconv.Itoa(n.Index) + "]"
		spellings = []string{index, "." + index, "[*]", "." + itemName(n), ""}
	}
	for _, spelling := range spellings {
		if rest, ok := strings.CutPrefix(path, spelling); ok && (rest == "" || rest[0] == '.' || rest[0] == '[') && leadsAlong(rest, steps[1:], subject) {
			return true
		}
	}
	// An argument's gate follows the flag's name, with no ".value" between.
	return n.Name == "value" && path == "."+subject
}

// flagOrGate returns the name of the flag or feature gate that a node sets, or "".
func flagOrGate(n *yamldoc.Node) string {
	if flag, isFlag := strings.CutPrefix(n.Text, "--"); isFlag {
		name, _, _ := strings.Cut(flag, "=")
		return name
	}
	switch list := n.Parent.Name; {
	case list != "featureGates" && !strings.HasSuffix(list, "xtraArgs"):
		return ""
	case n.Parent.Kind == yamldoc.List:
		return itemName(n)
	}
	return n.Name
}

// itemName reads the name also where a rule has marked it as broken.
func itemName(item *yamldoc.Node) string {
	for _, entry := range item.Children {
		if entry.Name == "name" {
			return entry.Text
		}
	}
	return ""
}

// sameFlag compares names as the components do, which take _ for -.
func sameFlag(a, b string) bool {
	return strings.ReplaceAll(strings.TrimLeft(a, "-"), "_", "-") == strings.ReplaceAll(b, "_", "-")
}
