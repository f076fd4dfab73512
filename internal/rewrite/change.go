package rewrite

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/secret"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// changeOf tells what a finding's edit does to a node, which is nil for the removal of a line.
func changeOf(found finding.Finding, n *yamldoc.Node, masker *secret.Masker) Change {
	change := Change{Line: found.Line, Rule: found.Rule, Path: found.Path, Message: found.Message}
	text := finding.Printable(masker.Text(found.Edit.Text))
	if n != nil && secret.Holds(n) && found.Edit.Op != finding.RenameKey && found.Edit.Op != finding.Move {
		text = secret.Hidden
	}
	switch found.Edit.Op {
	case finding.SetString:
		change.Edit, change.NowInEffect = "wrote the string "+words.Quote(text), found.Path == "kind"
	case finding.SetLiteral:
		change.Edit = "wrote " + text
	case finding.RenameKey:
		change.Edit, change.NowInEffect = "renamed it to "+words.Quote(text), true
	case finding.Move:
		change.Edit, change.NowInEffect = "moved it to "+strings.Replace(text, ":", "'s ", 1), true
	case finding.Remove:
		change.Edit = "removed it"
	case finding.RemoveLine:
		change.Edit = "removed the line"
	case finding.ListArgs:
		change.Edit = "wrote the arguments as a list of names and values"
	}
	return change
}
