// Package patches checks kubeadm's patches: their names, their form, and what they make of their target.
package patches

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rules/flags"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rules/kubelet"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rules/structure"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/patched"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/util/patches/patches.go

// Topic is the rules of kubeadm's patches.
var Topic = rule.Topic{
	Title: "Patches",
	Rules: []*rule.Rule{patchName, patchForm, patchPlace, patchedPod, patchedCommand},
	Check: check,
}

const jsonExample = "- op: add\n  path: /metadata/"

var patchForm = &rule.Rule{
	ID:       "patch-form",
	Severity: finding.Error,
	Summary:  "A patch does not have the form that its type asks for.",
	Detail: "A JSON patch is a list of operations whose paths exist in the target's type, with ~1 for a '/' in a key. The other types are mappings, " +
		"and a strategic one names each item of a list that it merges. kubeadm stops, or drops that part.",
	Bad:  jsonExample + "labels/example.com/team\n  value: platform\n",
	Good: jsonExample + "labels/example.com~1team\n  value: platform\n",
	As:   "etcd+json",
}

var patchPlace = &rule.Rule{
	ID:       "patch-place",
	Severity: finding.Warning,
	Doubt:    rule.Patches | rule.Flags,
	Summary:  "A patch needs a place that its target does not have by default.",
	Detail: "kubeadm stops at such an operation, unless its configuration or an earlier patch provides the place. " +
		"Preflight sees all patches, and makes it an error where none does.",
	Bad:  jsonExample + "annotations/team\n  value: platform\n",
	Good: jsonExample + "annotations\n  value: {team: platform}\n",
	As:   "kube-scheduler+json",
}

// patching is one file under judgement.
type patching struct {
	*rule.Pass
	top catalog.Type
	// real tells that the patch is applied to its target as kubeadm's configuration makes it, not to a default.
	real bool
}

func check(p *rule.Pass) {
	if p.Patch == nil || p.Refusal != nil || !checkName(p) {
		return
	}
	c := patching{Pass: p, top: patched.TypeOf(p.Patch.Target)}
	for _, d := range p.Documents {
		c.document(d)
	}
	var result *patched.Result
	if p.Context != nil {
		result = patched.Written(p.Context.Cluster, p.Patch.Target, p.Context.Has)
	}
	if c.real = result != nil; !c.real {
		result = patched.Default(p.Patch.Target, p.Kubeadm)
	}
	result.Apply(p.Patch.Earlier...)
	kind, version, volumes := result.Root.Get("kind").Text, result.Root.Get("apiVersion").Text, namesOf(podSpecOf(result.Root).Get("volumes"))
	if result.Apply(p.File).GaveUp() {
		p.ReportAt(patchForm, yamldoc.Position{}, "applying the patches takes more than %d steps", patched.MostSteps).Remedy("use fewer operations and documents")
		return
	}
	for _, miss := range result.Misses {
		c.reportMiss(miss)
	}

	// What kubeadm or an earlier file wrote is not this file's fault.
	first := len(p.Reports)
	expect.Choice(p, patchForm, result.Root.Get("kind"), kind)
	expect.Choice(p, patchForm, result.Root.Get("apiVersion"), version)
	if p.Patch.Target == input.KubeletTarget {
		part := &model.Document{Root: patched.Own(result.Root), Type: c.top, Release: p.Release}
		flags.CheckKubeletGates(p, part.Get("featureGates"))
		kubelet.CheckPartial(p, part)
	} else {
		c.object(result.Root, volumes)
	}
	own := slices.DeleteFunc(p.Reports[first:], func(r *rule.Report) bool { return r.Node != nil && !patched.IsOwn(r.Node) })
	p.Reports = p.Reports[:first+len(own)]
}

func (c patching) document(d *model.Document) {
	root, wantsList := d.Root, c.Patch.Type == input.JSONPatch
	switch {
	case root.Broken:
	case d.IsEmpty() && len(c.Documents) > 1:
		c.Report(patchForm, root, "this document is empty, which kubeadm refuses in a merge patch").Remedy("remove the '---' beside it")
	case d.IsEmpty():
	case wantsList && root.Kind == yamldoc.List:
		for _, operation := range root.Items() {
			c.operation(operation)
		}
	case wantsList:
		c.Report(patchForm, root, "a JSON patch is a list of operations").
			Remedy("begin each operation with '- op:', or name the file with +strategic").HideWords().Break()
	case root.Kind != yamldoc.Map:
		c.Report(patchForm, root, "a %s patch is a mapping of the target's fields", c.Patch.Type).
			Remedy("for a list of operations, put +json in the file's name: the ending does not set the type").HideWords().Break()
	default:
		c.mergedValue(root, catalog.Field{Type: c.top, Pointer: true})
		structure.CheckType(c.Pass, root, c.top, d.Reader)
	}
	c.indentation(d)
}

// indentation allows for kubeadm's trimming each patch, which shifts its first line alone.
func (c patching) indentation(d *model.Document) {
	trimmed := strings.TrimLeft(d.Text, " \r\n")
	if d.Root.Broken || d.Root.Style == yamldoc.Flow || d.Root.Pos.Column == 1 || len(d.Root.Children) < 2 || d.Root.Children[1].KeyPos.Column == 1 ||
		strings.HasPrefix(trimmed, "#") || strings.HasPrefix(trimmed, "---") {
		return
	}
	c.ReportKey(patchForm, d.Root.Children[1], "kubeadm removes the indentation of a patch's first line, so this line no longer lines up with it").
		Remedy("begin the top-level lines in the first column")
}

func (c patching) reportMiss(miss patched.Miss) {
	var report *rule.Report
	switch miss.Kind {
	case patched.NoMergeKey:
		report = c.Report(patchForm, miss.At, "the item has no %s, by which kubeadm merges %s", miss.At.Name, miss.Place).
			Remedy("give the %s, or remove a '- ' that splits one item in two", miss.At.Name)
	case patched.NothingToReplace:
		report = c.ReportAt(patchPlace, miss.At.KeyPos, "%s has no %s to replace, so kubeadm drops this mapping", c.Patch.Target, cmp.Or(miss.Place, "item")).
			Remedy("remove the directive")
	case patched.NoPlace:
		report = c.Report(patchPlace, miss.At, "%s has no %s by default, and kubeadm stops at an operation whose path is missing", c.Patch.Target, words.Quote(miss.Place)).
			Remedy("add the whole mapping or list in one operation, or use a strategic patch")
	}
	if miss.Kind != patched.NoMergeKey {
		report.Settle(rule.Patches.If(c.Patch.InOrder) | rule.Flags.If(c.real || !miss.ByConfig))
	}
}

// alone is the doubt of a patch that is linted without those that kubeadm applies before it.
func (c patching) alone() rule.Doubt { return rule.Patches.If(!c.Patch.InOrder) }
