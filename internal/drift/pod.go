package drift

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/patched"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Erased lists what a static pod's manifest would lose if kubeadm wrote it anew.
func (n Node) Erased(component catalog.Component, manifest *yamldoc.Node) []Difference {
	written, next := n.pod(component)
	found := settingsOf(manifest, component)
	unedited := sync.OnceValue(func() []settings { return n.inEveryRelease(component) })
	loss := loss{n, component, manifest, written, found, next}
	var differences []Difference
	for k, v := range found.notIn(next) {
		if !n.variesByNode(component, k, v) && !anyHas(unedited(), k, v) {
			d := k.difference(component, v, next)
			d.Harm = loss.harm(k, v)
			differences = append(differences, d)
		}
	}
	// What the configuration has gained since the manifest was written is meant to come. What kubeadm always writes was taken out.
	given, container := n.View.GivenArguments(component), patched.Container(manifest, string(component))
	for _, k := range next.keys() {
		setting := "--" + k.name
		if probe, isProbe := strings.CutSuffix(k.name, ".httpGet.path"); isProbe && probe != "readinessProbe" && !container.Get(probe).IsSet() {
			setting = probe
		} else if k.kind != flag || len(found[k]) > 0 || given.Given(k.name) != nil {
			continue
		}
		if !slices.ContainsFunc(unedited(), func(s settings) bool { return len(s[k]) == 0 }) {
			differences = append(differences, Difference{Setting: setting, Removed: true})
		}
	}
	return differences
}

// Unapplied lists what the configuration and its patches ask for, and a static pod's manifest lacks.
func (n Node) Unapplied(component catalog.Component, manifest *yamldoc.Node) []Difference {
	found := settingsOf(manifest, component)
	_, wanted := n.pod(component)
	unasked := sync.OnceValue(func() settings {
		file := input.Parse("", []byte("apiVersion: "+n.View.Cluster.APIVersion+"\nkind: "+input.ClusterKind+"\n"), "")
		_, s := Node{View: model.NewView(file, n.View.Target)}.pod(component)
		return s
	})
	var differences []Difference
	for k, v := range wanted.notIn(found) {
		if !v.unknown && !n.variesByNode(component, k, v) && !slices.Contains(unasked()[k], v) {
			differences = append(differences, k.difference(component, v, found))
		}
	}
	return differences
}

func anyHas(all []settings, k key, v value) bool {
	return slices.ContainsFunc(all, func(s settings) bool { return s.has(k, v) })
}

func (s settings) keys() []key {
	return slices.SortedFunc(maps.Keys(s), func(a, b key) int { return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(a.name, b.name)) })
}

func (s settings) notIn(other settings) iter.Seq2[key, value] {
	return func(yield func(key, value) bool) {
		for _, k := range s.keys() {
			for _, v := range s[k] {
				if !other.has(k, v) && !yield(k, v) {
					return
				}
			}
		}
	}
}

func (k key) difference(component catalog.Component, v value, other settings) Difference {
	d := Difference{Setting: k.describe(v), Home: k.home(component)}
	if values := other[k]; len(values) > 0 {
		d.Instead = cmp.Or(values[len(values)-1].shown, "another value")
	}
	return d
}
