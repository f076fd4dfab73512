// Package input tells what a file is: its documents, their kinds and readers, and the names of patches.
package input

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/secret"
	"github.com/kubeadm-lint/kubeadm-lint/internal/systemd"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// The kinds that kubeadm reads.
const (
	InitKind    = "InitConfiguration"
	ClusterKind = "ClusterConfiguration"
	JoinKind    = "JoinConfiguration"
	ResetKind   = "ResetConfiguration"
	UpgradeKind = "UpgradeConfiguration"
	KubeletKind = "KubeletConfiguration"
	ProxyKind   = "KubeProxyConfiguration"
)

// KubeadmGroup is the API group of kubeadm's own kinds.
const KubeadmGroup = "kubeadm.k8s.io"

// IsKubeadmKind reports whether a kind is one of kubeadm's own five.
func IsKubeadmKind(kind string) bool {
	return slices.Contains([]string{InitKind, ClusterKind, JoinKind, ResetKind, UpgradeKind}, kind)
}

// File is a parsed file. It says nothing yet about any release.
type File struct {
	Name string
	// As is what the file is declared to be, by the user or by its name, where a kind does not say it.
	As string
	// Patch is set for a patch.
	Patch *Patch
	// Service is set for a unit or an environment file, which has no parts.
	Service *systemd.File
	Source  *yamldoc.Source
	// Refusal is set if the file is too large or is not text. It then has no parts.
	Refusal *yamldoc.Problem
	// ByKubeadm tells that kubeadm reads the file. Otherwise a component reads it as its own.
	ByKubeadm bool
	Parts     []Part
}

// Part is a document with what it says it is.
type Part struct {
	*yamldoc.Document
	Kind, APIVersion string
}

// Group returns the API group.
func (p Part) Group() string {
	group, _, _ := strings.Cut(p.APIVersion, "/")
	return group
}

// IsEmpty reports whether the document holds nothing but comments and white space.
func (p Part) IsEmpty() bool { return p.Root != nil && p.Root.Kind == yamldoc.Null }

// Parse reads a file in the way of the program that it is meant for. A path may tell that it is a patch or a drop-in.
// From then on the file's secrets are hidden in all of the program's output.
func Parse(name string, content []byte, as string) *File {
	file := ParseBriefly(name, content, as)
	secret.Remember(file.Source, file.Roots()...)
	return file
}

// ParseBriefly is Parse for one of many files, which must not all stay in memory.
// Only findings and diffs may tell of such a file, since those are masked as they are made.
func ParseBriefly(name string, content []byte, as string) *File {
	if as == AsKubeletFlags {
		return ofService(systemd.ParseEnvironment(name, string(content)))
	}
	file := &File{Name: name, As: as}
	if file.Source, file.Refusal = yamldoc.NewSource(content); file.Refusal != nil {
		return file
	}
	for _, document := range file.Source.Split() {
		file.Parts = append(file.Parts, file.newPart(document))
	}
	if file.Patch = file.findPatch(); file.Patch != nil {
		file.As = AsPatch
		file.keepPatches()
		return file
	}
	if as == AsPatchDirectory {
		file.As = ""
	}
	if file.ByKubeadm = file.As == "" && readByKubeadm(file.Parts); file.ByKubeadm {
		return file
	}
	if len(file.Parts) != 1 || file.Parts[0].Text != file.Source.Text {
		whole := []Part{file.newPart(file.Source.Whole())}
		// kubeadm's cuts can hide its own kinds, as when a document shares a line with ---. The cuts are then the fault.
		if file.ByKubeadm = file.As == "" && readByKubeadm(whole); file.ByKubeadm {
			return file
		}
		file.Parts = whole
	}
	file.identify()
	return file
}

func (f *File) newPart(document *yamldoc.Document) Part {
	f.Source.ReadAsJSON(document)
	return Part{document, header(document, "kind"), header(document, "apiVersion")}
}

// readByKubeadm takes a file for kubeadm's if it has one of kubeadm's kinds, or both component kinds, which no component reads.
func readByKubeadm(parts []Part) bool {
	has := func(kind string) bool { return slices.ContainsFunc(parts, func(p Part) bool { return p.Kind == kind }) }
	return has(KubeletKind) && has(ProxyKind) ||
		slices.ContainsFunc(parts, func(p Part) bool { return IsKubeadmKind(p.Kind) || p.Group() == KubeadmGroup })
}

// Roots returns the trees of the parts that have one.
func (f *File) Roots() []*yamldoc.Node {
	var roots []*yamldoc.Node
	for _, part := range f.Parts {
		if part.Root != nil {
			roots = append(roots, part.Root)
		}
	}
	return roots
}

// Values counts the nodes of the file's trees.
func (f *File) Values() (count int) {
	for _, root := range f.Roots() {
		for range root.All() {
			count++
		}
	}
	return count
}

// KubernetesVersion returns the ClusterConfiguration's kubernetesVersion, or "".
func (f *File) KubernetesVersion() string {
	for _, part := range f.Parts {
		if part.Kind == ClusterKind {
			return header(part.Document, "kubernetesVersion")
		}
	}
	return ""
}
