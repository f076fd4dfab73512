// Package admission checks an AdmissionConfiguration, and its plugins' configurations inline or in files of their own.
package admission

import (
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rules/structure"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/staging/src/k8s.io/apiserver/pkg/admission/config.go

// Topic is the rules of admission control's files.
var Topic = rule.Topic{
	Title: "Admission",
	Rules: []*rule.Rule{pluginEntry, unusedEntry, podSecurity, pluginSetting},
	Check: check,
}

const example = "apiVersion: apiserver.config.k8s.io/v1\nkind: AdmissionConfiguration\nplugins:\n"

var pluginEntry = &rule.Rule{
	ID:       "admission-entry",
	Severity: finding.Error,
	Summary:  "An entry of an AdmissionConfiguration does not reach its plugin, or is not of the plugin's kind.",
	Detail:   "The API server takes the first entry with a plugin's exact name and drops any other without a word, so the plugin runs with its defaults.",
	Bad:      example + "  - name: PodSecurty\n    path: podsecurity.yaml\n",
	Good:     example + "  - name: PodSecurity\n    path: podsecurity.yaml\n",
}

var unusedEntry = &rule.Rule{
	ID:       "admission-entry-unused",
	Severity: finding.Warning,
	Summary:  "An entry of an AdmissionConfiguration, or its path, has no effect.",
	Detail:   "kube-apiserver has no such plugin, the plugin takes no configuration, or an inline configuration stands in place of the path.",
	Bad:      example + "  - name: NodeRestriction\n    path: nodes.yaml\n",
	Good:     example + "  - name: PodSecurity\n    path: podsecurity.yaml\n",
}

func check(p *rule.Pass) {
	for _, d := range p.Documents {
		switch {
		case d.Root.Broken:
		case d.Kind == input.AdmissionKind:
			seen := expect.Seen{}
			for _, entry := range d.Get("plugins").Items() {
				checkEntry(p, entry, seen)
			}
		case d.Type != "":
			if d.Kind == input.ImagePolicyKind || d.Kind == input.NodeSelectorKind {
				checkFirstDocument(p, d.Kind)
			}
			if i := slices.IndexFunc(plugins, func(pl plugin) bool { return pl.reads(d.Kind, d.APIVersion) }); i >= 0 {
				plugins[i].check(p, d.Root)
			}
		}
	}
}

// checkFirstDocument is for the plugins that cut their file as kubeadm does, and read what comes before the first cut.
func checkFirstDocument(p *rule.Pass, plugin string) {
	if documents := p.Source.Split(); len(documents) > 1 && documents[0].Root != nil && documents[0].Root.Kind == yamldoc.Null {
		separator := yamldoc.Position{Line: documents[1].FirstLine - 1, Column: 1}
		p.ReportAt(pluginSetting, separator, "%s reads only what stands above this '---', which is no configuration", plugin).
			Remedy("remove this '---'").Fix(finding.RemoveLine, "")
	}
}

func checkEntry(p *rule.Pass, entry *yamldoc.Node, seen expect.Seen) {
	name, inline, file := entry.Get("name"), entry.Get("configuration"), entry.Get("path")
	if !expect.Value(p, pluginEntry, name, "the plugin's name") || !checkName(p, name) || !seen.Once(p, pluginEntry, name, name.Str()) {
		return
	}
	i := slices.IndexFunc(plugins, func(pl plugin) bool { return pl.name == name.Str() && len(pl.versions(p.Release)) > 0 })
	switch {
	case i < 0 && (inline.IsSet() || !file.IsZero()):
		p.Report(unusedEntry, name, "%s takes no configuration in %s", name.Str(), p.Release).Remedy("remove the entry")
	case i < 0:
	case inline.IsSet():
		if !file.IsZero() {
			p.ReportKey(unusedEntry, file, "the file is not read, as the entry has a configuration").Remedy("keep one of the two")
		}
		checkInline(p, plugins[i], inline)
	case plugins[i].required && !inline.Broken && file.IsZero() && (p.Opener() == nil || p.Opener().Admits(name.Str())):
		// Whether the plugin is enabled is for the API server's flags to say.
		p.Report(pluginEntry, name, "%s cannot start without a configuration", name.Str()).Remedy("give a path or a configuration").
			Unless(rule.Flags.If(p.Opener() == nil))
	}
}

func checkName(p *rule.Pass, name *yamldoc.Node) bool {
	if catalog.AdmissionPlugins.Has(name.Str(), p.Release) {
		return true
	}
	known, in := catalog.AdmissionPlugins.Names(p.Release), catalog.AdmissionPlugins.Releases(name.Str())
	r := unusedEntry
	if in == 0 && words.Nearest(name.Str(), known) != "" {
		r = pluginEntry
	}
	expect.NotInRelease(p, r, name, "admission plugin", name.Str(), in, p.Release, known)
	return false
}

func checkInline(p *rule.Pass, pl plugin, inline *yamldoc.Node) {
	versions := pl.versions(p.Release)
	if inline.Kind == yamldoc.Map && versions[0].APIVersion != "" {
		versions = narrow(p, versions, inline.Get("kind"), func(k catalog.Kind) string { return k.Name })
		versions = narrow(p, versions, inline.Get("apiVersion"), func(k catalog.Kind) string { return k.APIVersion })
		if len(versions) == 0 {
			return
		}
	}
	reader, _ := input.ReaderIn(versions[0].Name, versions[0].APIVersion, p.Release)
	checkAsJSON(p, inline, versions[0].Type, reader)
	if !inline.Broken {
		pl.check(p, inline)
	}
}

// narrow keeps the versions that agree with a kind or an apiVersion, and reports it if none does.
func narrow(p *rule.Pass, versions []catalog.Kind, header *yamldoc.Node, of func(catalog.Kind) string) []catalog.Kind {
	var choices []string
	for _, version := range versions {
		choices = append(choices, of(version))
	}
	if len(versions) == 0 || !expect.Choice(p, pluginEntry, header, slices.Compact(choices)...) {
		return nil
	}
	return slices.DeleteFunc(versions, func(k catalog.Kind) bool { return of(k) != header.Str() })
}

// checkAsJSON checks types as a plugin does that is handed JSON, in which even a loose reader takes no number or boolean for text.
func checkAsJSON(p *rule.Pass, inline *yamldoc.Node, t catalog.Type, reader input.Reader) {
	var literals []yamldoc.Node
	for n := range inline.All() {
		if reader.Loose && n.IsScalar() && n.Kind != yamldoc.String {
			literals = append(literals, *n)
		}
	}
	structure.CheckType(p, inline, t, reader)
	for _, was := range literals {
		if n := was.Parent.Children[was.Index]; n.Kind == yamldoc.String {
			n.Kind = was.Kind
			structure.CheckType(p, n, catalog.String, input.Reader{Program: reader.Program})
		}
	}
}
