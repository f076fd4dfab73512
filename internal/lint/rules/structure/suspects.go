package structure

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

var suspectValue = &rule.Rule{
	ID:       "suspect-value",
	Severity: finding.Warning,
	Summary:  "A value is accepted, but looks like a slip of the template.",
	Detail: "It holds Python's `None`, a `$VARIABLE`, a `$(NAME)` that nothing defines or a `<placeholder>`, is an empty list printed as text, a URL without a host " +
		"or a list item with several comma-separated values, or has white space or a second pair of quotes around it.",
	Bad:  rule.Cluster + "clusterName: None\n",
	Good: rule.Cluster + "clusterName: production\n",
}

// checkSuspectValues names the likely cause where another rule has refused the value, and warns where none has.
func checkSuspectValues(p *rule.Pass) {
	reported := make(map[yamldoc.Position]*rule.Report, len(p.Reports))
	for _, report := range p.Reports {
		reported[p.Source.At(report.Line, report.Column)] = report
	}
	hasPatches := p.HasPatches()
	for _, d := range p.Documents {
		if d.Type == "" {
			continue
		}
		visitStrings(d.Root, func(n *yamldoc.Node) {
			fault, remedy := suspicion(n, p.ByKubeadm || d == p.Kubelet || d == p.Proxy, hasPatches)
			if fault == "" {
				return
			}
			switch report := reported[n.Pos]; {
			case report == nil:
				p.Report(suspectValue, n, "%s %s", words.Show(n), fault).Remedy("%s", remedy)
			case report.Rule == wrongType.ID || report.Rule == templateResidue.ID || report.Edit != nil:
			case fault != hasWhiteSpace:
				report.Remedy("%s", remedy)
			case !report.Opaque:
				// The value may be wrong without it too. Text that is too free to show, such as a certificate, may have it.
				report.Remedy("%s; %s", report.Hint, remedy)
			}
		})
	}
}

// visitStrings passes over what lies below a broken node.
func visitStrings(n *yamldoc.Node, visit func(*yamldoc.Node)) {
	if n.Kind == yamldoc.String {
		visit(n)
	} else if !n.Broken {
		for _, child := range n.Children {
			visitStrings(child, visit)
		}
	}
}

const hasWhiteSpace = "has white space around it"

func suspicion(n *yamldoc.Node, plainLists, patched bool) (fault, remedy string) {
	text := n.Text
	switch {
	case text == "None" && !takesNone(n):
		return "is Python's null", noneRemedy
	case text == "[]" || text == "{}":
		return "is an empty Python value printed as text", "use join(','), or leave the field out when the variable is empty"
	case isHostless(text):
		return "is a URL without a host", "write the host; in a template, give its variable a value"
	case strings.Contains(text, ",") && plainLists && n.Parent != nil && n.Parent.Kind == yamldoc.List && !strings.Contains(n.Path(), "Header"):
		return "holds several values in one item", "write each comma-separated part as an item of its own"
	case text != "None" && holdsNone(text) && !isFreeText(n):
		return "holds Python's null", noneRemedy
	case holdsPlaceholder(text) && !isFreeText(n) && !input.MayBeScript(n):
		return "holds a placeholder", "write the value in its place: nothing expands a variable here"
	case holdsOpenReference(n, patched) && !isFreeText(n) && !input.MayBeScript(n):
		return "holds a placeholder", "write the value in its place: only the variables in a component's own extraEnvs are expanded, and no command is run"
	case isQuoted(text) && strings.Contains(n.Path(), ".extraArgs"):
		return "has quotes inside it, which the component takes for part of the value", "remove the inner quotes"
	case text != strings.TrimSpace(text) && !isFreeText(n) && !strings.Contains(strings.TrimSpace(text), "\n"):
		return hasWhiteSpace, "remove the white space around the value; a block that begins with '|' or '>' ends in a line break, and one with '|-' or '>-' does not"
	}
	return "", ""
}

// takesNone reports whether None is one of a setting's own choices, as it is for audit levels and for policies.
func takesNone(n *yamldoc.Node) bool {
	name := n.Name
	if name == "value" {
		name = n.Parent.Get("name").Text
	}
	name = strings.ToLower(name)
	return name == "level" || name == "mountpropagation" || strings.HasSuffix(name, "policy")
}

func isQuoted(text string) bool {
	return len(text) > 1 && (text[0] == '"' || text[0] == '\'') && strings.IndexByte(text[1:], text[0]) == len(text)-2 && !strings.Contains(text, ",")
}

func isHostless(text string) bool {
	rest, isURL := strings.CutPrefix(text, "https://")
	return isURL && (rest == "" || strings.ContainsAny(rest[:1], ":/,"))
}

func holdsNone(text string) bool {
	return strings.Contains(text, "None") && slices.Contains(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(":/,=", r) }), "None")
}

// holdsPlaceholder finds $NAME and <name>. It leaves the '<' of a threshold.
func holdsPlaceholder(text string) bool {
	if _, name, ok := strings.Cut(text, "$"); ok && len(name) > 1 && strings.Trim(name[:2], expect.Capitals) == "" {
		return true
	}
	_, rest, _ := strings.Cut(text, "<")
	name, _, closed := strings.Cut(rest, ">")
	return closed && input.IsVariableName(strings.NewReplacer("-", "_", " ", "_").Replace(name))
}

// holdsOpenReference finds a $(NAME) that stays as it is. The kubelet expands it in a pod's arguments and variables,
// and only if the pod has that variable, which a patch may give it.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/third_party/forked/golang/expansion/expand.go
func holdsOpenReference(n *yamldoc.Node, patched bool) bool {
	if !strings.Contains(n.Text, "$(") {
		return false
	}
	var variables []*yamldoc.Node
	for above := n.Parent; above != nil; above = above.Parent {
		if above.Name == "extraArgs" || above.Name == "extraEnvs" {
			if patched {
				return false
			}
			variables = above.Parent.Get("extraEnvs").Items()
		}
	}
	return slices.ContainsFunc(strings.Split(strings.ReplaceAll(n.Text, "$$", ""), "$(")[1:], func(rest string) bool {
		name, _, closed := strings.Cut(rest, ")")
		return closed && !slices.ContainsFunc(variables, func(variable *yamldoc.Node) bool { return variable.Get("name").Text == name })
	})
}
