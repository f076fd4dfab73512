package rewrite

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Apply makes one edit to a node that was parsed from the input, and keeps every other byte.
func Apply(in Input, n *yamldoc.Node, edit finding.Edit) ([]byte, error) {
	file := in.parse()
	if err := checkEditable(file); err != nil {
		return nil, err
	}
	d := newDraft(in, file)
	found := finding.Finding{Line: n.Place().Line, Column: n.Place().Column, Path: n.Path(), Edit: &edit}
	if !d.mend(found, d.nodesOf(found)[placeOf(found)]) {
		return nil, errUnsafe
	}
	edited, err := d.commit()
	if err != nil {
		return nil, err
	}
	return edited.input.Content, nil
}

// mend declines where the edit does not suit the node, or would overwrite a setting.
func (d *draft) mend(found finding.Finding, n *yamldoc.Node) bool {
	edit := found.Edit
	if edit.Op == finding.RemoveLine {
		return d.removeSeparator(found.Line)
	}
	if n == nil {
		return false
	}
	isEntry := n.Parent.Kind == yamldoc.Map
	atValue := n.Place() == d.file.Source.At(found.Line, found.Column) && n.Kind < yamldoc.List
	switch {
	case edit.Op == finding.SetString && atValue:
		d.setString(n, edit.Text)
	case edit.Op == finding.SetLiteral && atValue:
		d.setLiteral(n, edit.Text)
	case edit.Op == finding.RenameKey && isEntry:
		d.rename(n, edit.Text)
	case edit.Op == finding.Remove:
		d.remove(n)
	case edit.Op == finding.ListArgs && n.Kind == yamldoc.Map:
		d.listArgs(n)
	case edit.Op == finding.Move && isEntry:
		return d.moveTo(n, edit.Text)
	default:
		return false
	}
	return true
}

func (d *draft) moveTo(entry *yamldoc.Node, destination string) bool {
	root := entry.Root()
	if kind, path, ok := strings.Cut(destination, ":"); ok {
		part := d.part(kind)
		if part == nil {
			return false
		}
		root, destination = part.Root, path
	}
	to, ok := findVacancy(root, destination)
	if ok {
		d.move(entry, to)
	}
	return ok
}

// place tells nodes apart. An item begins where its first entry does, and aliases repeat positions, so it takes the path too.
type place struct {
	yamldoc.Position
	path string
}

func placeOf(found finding.Finding) place {
	return place{yamldoc.Position{Line: found.Line, Column: found.Column}, found.Path}
}

// nodesOf finds the nodes whose key or value the findings point at.
func (d *draft) nodesOf(findings ...finding.Finding) map[place]*yamldoc.Node {
	wanted := map[yamldoc.Position]bool{}
	for _, found := range findings {
		wanted[placeOf(found).Position] = true
	}
	nodes := map[place]*yamldoc.Node{}
	for _, root := range d.file.Roots() {
		for n := range root.All() {
			for _, position := range [...]yamldoc.Position{n.KeyPos, n.Place()} {
				if position.Source = nil; n == root || !wanted[position] {
					continue
				}
				// A finding with no path means the only node at its position.
				other, isShared := nodes[place{position, ""}]
				if nodes[place{position, ""}] = n; isShared && other != n {
					nodes[place{position, ""}] = nil
				}
				nodes[place{position, n.Path()}] = n
			}
		}
	}
	return nodes
}
