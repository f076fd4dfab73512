package patches

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/patched"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// mergedValue checks the directives below a node, and hides from the check of types what is no value.
func (c patching) mergedValue(n *yamldoc.Node, field catalog.Field) {
	strategic := c.Patch.Type == input.StrategicPatch
	if n.Kind == yamldoc.Null && field.Type == catalog.Duration && n.Parent.Kind == yamldoc.Map {
		// Here null deletes the field, where a whole document would be refused for it.
		n.Broken = true
	}
	for _, item := range n.Items() {
		if directive := patched.DirectiveOf(item); directive != nil && strategic && field.Type.IsList() && field.MergeKey == "" {
			c.ReportKey(patchForm, directive, "%s is replaced as a whole, so its items take no directive", field.Name).Remedy("write the whole list as it should be")
			item.Broken = true
		}
		c.mergedValue(item, catalog.Field{Type: field.Type.Elem()})
	}
	for _, entry := range n.Entries() {
		switch {
		case !patched.IsDirective(entry.Name):
			c.mergedValue(entry, patched.Member(field.Type, entry.Name, c.Kubeadm))
		case strategic:
			c.directive(entry, field.Type)
			entry.Broken = true
		default:
			c.ReportKey(patchForm, entry, "a merge patch knows no directives").Remedy("name the file with +strategic, or write null to delete a field").Break()
		}
	}
}

func (c patching) directive(entry *yamldoc.Node, owner catalog.Type) {
	_, name, namesList := strings.Cut(entry.Name, "/")
	switch {
	case entry.Name == patched.Directive:
		expect.OneOf(c.Pass, patchForm, entry, "replace", "delete")
	case entry.Kind != yamldoc.List:
		c.Report(patchForm, entry, "the directive takes a list").Remedy("begin each item with '- '")
	case namesList && !patched.Member(owner, name, c.Kubeadm).Type.IsList():
		c.ReportKey(patchForm, entry, "there is no list %s here", words.Quote(name)).Remedy("put the directive beside the list that it names")
	case entry.Name == patched.RetainKeys:
		retained := map[string]bool{}
		for _, key := range entry.Strings() {
			retained[key] = true
		}
		for _, sibling := range entry.Parent.Entries() {
			if sibling.IsSet() && !patched.IsDirective(sibling.Name) && !retained[sibling.Name] {
				c.ReportKey(patchForm, sibling, "the patch sets a field that %s leaves out", patched.RetainKeys).Remedy("add it to that list")
			}
		}
	}
}
