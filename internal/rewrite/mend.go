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
	if !d.mend(found, d.nodesByPlace().of(found)) {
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
	atValue := n.Place() == yamldoc.Position{Line: found.Line, Column: found.Column} && n.Kind < yamldoc.List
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

// places lists the nodes whose key or value begins at each position.
type places map[yamldoc.Position][]*yamldoc.Node

func (d *draft) nodesByPlace() places {
	all := places{}
	for _, root := range d.file.Roots() {
		for n := range root.All() {
			if n == root {
				continue
			}
			all[n.KeyPos] = append(all[n.KeyPos], n)
			if n.Place() != n.KeyPos {
				all[n.Place()] = append(all[n.Place()], n)
			}
		}
	}
	return all
}

// of finds a finding's node. An item begins where its first entry does, and aliases repeat positions, so the path decides.
func (p places) of(found finding.Finding) *yamldoc.Node {
	candidates := p[yamldoc.Position{Line: found.Line, Column: found.Column}]
	for _, n := range candidates {
		if len(candidates) == 1 && found.Path == "" || n.Path() == found.Path {
			return n
		}
	}
	return nil
}
