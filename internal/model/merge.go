package model

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// MergeMethod returns "append" or "prepend" for an argument that extends kubeadm's own, and "" for one that replaces it.
func (a Arg) MergeMethod() string {
	if a.Entry != nil {
		for _, field := range a.Entry.Entries() {
			if field.Name == "mergeMethod" {
				return field.Str()
			}
		}
	}
	return ""
}

func (a Arg) mergedWith(own string) string {
	switch a.MergeMethod() {
	case "append":
		return own + a.Value
	case "prepend":
		return a.Value + own
	}
	return a.Value
}

// merge lets the last given argument of each name decide what becomes of kubeadm's own. Names are compared as written.
func (c *CommandLine) merge(own, given Args) {
	merged := map[*yamldoc.Node]bool{}
	c.Args = make(Args, 0, len(own)+len(given))
	for _, arg := range own {
		switch override, ok := given.lastNamed(arg.Name); {
		case !ok:
			c.Args = append(c.Args, arg)
		case override.MergeMethod() != "":
			merged[override.Entry] = true
			if override.Value = override.mergedWith(arg.Value); arg.ValueNode.Broken {
				override = override.unknown()
			}
			c.Args = append(c.Args, override)
		}
	}
	for _, arg := range given {
		if arg.MergeMethod() == "" {
			c.Args = append(c.Args, arg)
		} else if !merged[arg.Entry] {
			c.Unmerged = append(c.Unmerged, arg)
		}
	}
}
