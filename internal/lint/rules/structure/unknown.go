package structure

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Past this many unknown fields the document is not of its kind at all, and searching for remedies is wasted.
const mostSearches = 200

// reportUnknown reports a field with the likeliest reason why it is unknown.
func (w *walker) reportUnknown(entry *yamldoc.Node, owner catalog.Type) {
	report := w.ReportKey(unknownField, entry, "unknown field").Remedy("remove it").HideWords()
	entry.Broken = true // also where the rule is off: the reader still drops it
	if w.unknownFields++; w.unknownFields > mostSearches {
		report.UnknownName()
		return
	}
	var siblings []string
	for _, field := range owner.Fields(w.release) {
		siblings = append(siblings, field.Name)
	}
	near := words.Nearest(entry.Name, siblings)
	if stem, ok := strings.CutSuffix(entry.Name, "Options"); ok && slices.Contains(siblings, stem) {
		near = stem // the API reference names the field's type so
	}
	u := unknown{w, entry, owner, report}
	if u.isMoved() || u.isOfOtherRelease() || u.isOfOtherAPIVersion() || words.SameWord(near, entry.Name) && u.isSlipFor(near) {
		return
	}
	report.UnknownName()
	// A sibling that differs by its plural is likelier than a namesake elsewhere.
	plural := strings.TrimSuffix(near, "s") == strings.TrimSuffix(entry.Name, "s")
	if plural && u.isSlipFor(near) || u.isFormer() || u.isMisplaced() || u.isComponentFlag() || u.isOfOtherKind(near) ||
		u.isOption() || u.looksLikeFlag(near) || u.isSlipFor(near) || u.isEntryOfMapAbove() {
		return
	}
	if strings.ContainsAny(entry.Name, "\u00a0\u200b\ufeff\u3000") {
		report.Remedy("remove the invisible character in the key, and indent with plain spaces")
	} else if len(siblings) <= 8 {
		report.Remedy("remove it; the fields here are %s", strings.Join(siblings, ", "))
	}
}

// unknown is an unknown field. Each method tries one explanation, and words the report if it fits.
type unknown struct {
	*walker
	entry  *yamldoc.Node
	owner  catalog.Type
	report *rule.Report
}

func (u unknown) isMoved() bool {
	if u.document == nil {
		return false
	}
	path, kind := u.entry.Path(), u.document.Kind
	for _, move := range model.Moves {
		if move.FromKind != kind || move.From != path {
			continue
		}
		if move.ToKind == kind {
			u.report.Message = fmt.Sprintf("unknown field: it moved to %s in v1beta4", move.To)
			u.report.Remedy("write it as %s, at the top level of the document", move.To).Fix(finding.Move, move.To)
		} else {
			u.report.Message = fmt.Sprintf("unknown field: it moved to %s of the %s in v1beta4", move.To, move.ToKind)
			u.report.Remedy("write it there, and in the JoinConfiguration of other control-plane nodes").Fix(finding.Move, move.ToKind+":"+move.To)
		}
		return true
	}
	return false
}

func (u unknown) isOfOtherRelease() bool {
	in := u.owner.FieldReleases(u.entry.Name)
	if in == 0 {
		return false
	}
	u.report.Message = fmt.Sprintf("unknown field in %s: it %s", u.release, words.Availability(in, u.release))
	if in.Before(u.release) == 0 {
		u.report.Remedy("remove it, or use a newer release")
	}
	return true
}

func (u unknown) isOfOtherAPIVersion() bool {
	if u.document == nil {
		return false
	}
	// Backwards, v1beta4 comes before the experimental v1.
	for _, kind := range slices.Backward(catalog.KindsNamed(u.document.Kind)) {
		if other, ok := typeOf(u.entry.Parent, u.top, kind.Type, kind.In.Last()); ok && other.FieldReleases(u.entry.Name) != 0 {
			u.report.Message = fmt.Sprintf("unknown field in %s: %s has it", u.document.APIVersion, kind.APIVersion)
			u.report.Remedy("remove it, or move the document to that API version")
			return true
		}
	}
	return false
}

// typeOf finds the type of a node below top.
func typeOf(n, top *yamldoc.Node, topType catalog.Type, release catalog.Release) (catalog.Type, bool) {
	if n == top {
		return topType, true
	}
	parent, ok := typeOf(n.Parent, top, topType, release)
	if !ok || !parent.IsStruct() {
		return parent.Elem(), ok
	}
	field, ok := parent.Field(n.Name, release)
	return field.Type, ok
}

func (u unknown) isSlipFor(near string) bool {
	if near == "" {
		return false
	}
	u.report.Remedy("did you mean '%s'?", near)
	if u.entry.Parent.Get(near).Kind == yamldoc.Absent {
		u.entry.Parent.MarkMisplaced(near)
		if strings.EqualFold(near, u.entry.Name) {
			u.report.Fix(finding.RenameKey, near)
		}
	}
	return true
}

// isEntryOfMapAbove takes a key that cannot be a field's name for an entry of the last field above it, if that takes any keys.
func (u unknown) isEntryOfMapAbove() bool {
	var above catalog.Field
	for _, sibling := range u.entry.Parent.Children[:slices.Index(u.entry.Parent.Children, u.entry)] {
		if field, ok := u.owner.Field(sibling.Name, u.release); ok {
			above = field
		}
	}
	name := u.entry.Name
	isKey := name == "cpu" || name == "memory" || strings.ContainsAny(name, ".-") || strings.IndexAny(name, expect.Capitals) == 0
	if isKey && above.Type.IsMap() {
		u.report.Remedy("it looks like an entry of %s: check its indentation", above.Name)
		return true
	}
	return false
}
