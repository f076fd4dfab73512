// Package model tells what will run: a file with its defaults, the command lines, the kubelet's settings and the mounts.
package model

import (
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// View is a file as one pair of releases sees it. Views of one file share its nodes, so only the latest is valid.
type View struct {
	*input.File
	version.Target
	Documents []*Document

	// The first document of each kind, or nil. Where the file has just one of Init and Cluster, the other is implied.
	Init, Cluster, Join, Reset, Upgrade, Kubelet, Proxy *Document

	// Pods is nil until the patches are known. Then it has the static pods that they change.
	Pods map[catalog.Component]*Pod
	// Hostname is that of the node that the file is for, or "" if it may be any.
	Hostname string
}

// Document is a part of a file with its type in the target release.
type Document struct {
	input.Part
	// Root is never nil. It is broken if the text cannot be parsed or the type is unknown.
	Root   *yamldoc.Node
	Reader input.Reader
	// Type is "" for an unknown kind or API version, and for a patch.
	Type catalog.Type
	// Release is the one whose fields the document has. Unless the API version is out of its reach, it is the reader's.
	Release catalog.Release
	// Implied tells that the file lacks the document, and kubeadm takes its defaults.
	Implied bool
}

// NewView binds a file to a target.
func NewView(f *input.File, target version.Target) *View {
	v := &View{File: f, Target: target}
	slots := map[string]**Document{
		input.InitKind: &v.Init, input.ClusterKind: &v.Cluster, input.JoinKind: &v.Join, input.ResetKind: &v.Reset,
		input.UpgradeKind: &v.Upgrade, input.KubeletKind: &v.Kubelet, input.ProxyKind: &v.Proxy,
	}
	for _, part := range f.Parts {
		document := v.bind(part)
		v.Documents = append(v.Documents, document)
		if slot := slots[part.Kind]; slot != nil && *slot == nil && f.Patch == nil {
			*slot = document
		}
	}
	switch {
	case v.Init != nil && v.Cluster == nil:
		v.Cluster = v.imply(input.ClusterKind, v.Init)
	case v.Cluster != nil && v.Init == nil:
		v.Init = v.imply(input.InitKind, v.Cluster)
	}
	return v
}

func (v *View) bind(part input.Part) *Document {
	d := &Document{Part: part, Root: part.Root, Release: v.Release}
	reader, linted := input.ReaderIn(part.Kind, part.APIVersion, v.Release)
	d.Reader = reader
	switch {
	case v.ByKubeadm:
		linted = input.IsKubeadmKind(part.Kind) || part.Kind == input.KubeletKind || part.Kind == input.ProxyKind
		d.Reader, d.Release = input.KubeadmReader, v.Kubeadm
	case v.Patch != nil:
		d.Reader, linted = input.PatchReader, false
	case v.As != "" && part.Kind != input.DeclaredKind(v.As):
		linted = false
	case part.Kind == input.EgressKind && reader.Loose:
		// This reader takes the file for one API version, whichever it names.
		d.APIVersion = "apiserver.k8s.io/v1beta1"
	}
	for _, kind := range catalog.KindsNamed(part.Kind) {
		if linted && kind.APIVersion == d.APIVersion && (d.Type == "" || kind.In.Has(d.Release)) {
			d.Type, d.Release = kind.Type, min(max(d.Release, kind.In.First()), kind.In.Last())
		}
	}
	if d.Root == nil {
		start := yamldoc.Position{Line: part.FirstLine, Column: 1}
		d.Root = &yamldoc.Node{Pos: start, KeyPos: start, Broken: true}
		return d
	}
	d.Root.ClearBroken()
	d.Root.Broken = d.Type == "" && v.Patch == nil
	return d
}

func (v *View) imply(kind string, beside *Document) *Document {
	root := &yamldoc.Node{Kind: yamldoc.Map, Pos: beside.Root.Pos, KeyPos: beside.Root.Pos}
	d := v.bind(input.Part{Document: &yamldoc.Document{Root: root}, Kind: kind, APIVersion: beside.APIVersion})
	d.Implied = true
	// A document that could not be identified may be this one.
	root.Broken = root.Broken || slices.ContainsFunc(v.Documents, func(other *Document) bool { return other.Type == "" && !other.IsEmpty() })
	return d
}

// OfKind returns the documents of a kind whose type is known.
func (v *View) OfKind(kind string) []*Document {
	var all []*Document
	for _, d := range v.Documents {
		if d.Kind == kind && d.Type != "" && !d.Root.Broken {
			all = append(all, d)
		}
	}
	return all
}

// Nodes returns the documents that register a node: the InitConfiguration, the JoinConfiguration, or both.
func (v *View) Nodes() []*Document {
	return slices.DeleteFunc([]*Document{v.Init, v.Join}, func(d *Document) bool { return d == nil })
}

// Get returns what the text says at a dotted path. A nil document says nothing.
func (d *Document) Get(path string) *yamldoc.Node {
	if d == nil {
		return new(yamldoc.Node)
	}
	return d.Root.At(path)
}
