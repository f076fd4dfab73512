package kubeletconfig

import (
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// merge lays bare settings over the stored document. It is the result that is linted, since two settings can clash,
// but a fault that the stored document already has does not stand in the way of an unrelated change.
func (d preparedDesired) merge(stored document) (revision, error) {
	file, kept := d.over(stored)
	linted := d.linter.Beside(file, d.cluster.text)
	before := d.linter.Beside(input.Parse(stored.file.Name, []byte(stored.text), ""), d.cluster.text).Findings
	r := revision{next: stored, findings: slices.DeleteFunc(linted.Findings, func(f finding.Finding) bool {
		return kept[f.Path] && slices.ContainsFunc(before, func(old finding.Finding) bool {
			return old.Rule == f.Rule && old.Path == f.Path && old.Message == f.Message
		})
	})}
	if finding.Fails(r.findings, false) {
		return r, nil
	}
	file, _ = d.over(stored) // the linter has marked the stored faults as broken, which would drop them
	part, err := file.Document(input.KubeletKind)
	if err != nil {
		return r, err
	}
	f := uploadForm(part, d.cluster.Part, linted.View.Target)
	f.keepUnknown, f.kept = true, kept
	return r.to(f, part)
}

// over returns the desired file with the stored settings that it does not mention, less the leak, and the paths of those.
func (d *Desired) over(stored document) (*input.File, map[string]bool) {
	file, _ := d.parse()
	root, kept := file.Parts[0].Root, map[string]bool{}
	if Leaks(stored.Part) && root.Get("resolvConf").Kind == yamldoc.Absent {
		root.Add("resolvConf", yamldoc.Null, "")
	}
	mergeEntries(root, stored.Root, kept)
	return file, kept
}

// mergeEntries follows RFC 7386: mappings merge key by key, null removes a key, and any other value replaces the stored one.
func mergeEntries(desired, stored *yamldoc.Node, kept map[string]bool) {
	if desired.Kind != yamldoc.Map {
		return
	}
	for _, entry := range desired.Entries() {
		mergeEntries(entry, stored.Get(entry.Name), kept)
	}
	for _, entry := range stored.Entries() {
		if desired.Get(entry.Name).Kind == yamldoc.Absent {
			adopt(desired, entry, kept)
		}
	}
	desired.Children = slices.DeleteFunc(desired.Children, func(entry *yamldoc.Node) bool { return entry.Kind == yamldoc.Null })
}

// adopt copies a stored node into the desired tree. It takes its parent's position, so that a finding about it is the desired file's.
func adopt(parent, stored *yamldoc.Node, kept map[string]bool) {
	copied := *stored
	copied.Parent, copied.Children, copied.Pos, copied.KeyPos = parent, nil, parent.Pos, parent.Pos
	parent.Children, kept[copied.Path()] = append(parent.Children, &copied), true
	for _, child := range stored.Children {
		adopt(&copied, child, kept)
	}
}
