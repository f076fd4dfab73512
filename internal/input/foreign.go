package input

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// IsForeign reports whether a file that a search came across is meant for some other program.
// A broken file is not foreign as long as its text shows whom it is for.
func (f *File) IsForeign() bool {
	if f.Patch != nil {
		return f.isForeignPatch()
	}
	if f.ByKubeadm && !slices.ContainsFunc(f.Parts, func(part Part) bool { return part.Kind != "" }) {
		return false // kubeadm's own cuts have hidden the kind
	}
	return f.As == "" && f.Service == nil && !slices.ContainsFunc(f.Parts, func(part Part) bool {
		if part.Root != nil && part.Root.IsScalar() {
			// With no space after its colons, a whole document is one text.
			part.Kind, part.APIVersion = headerInText(part.Text, "kind"), headerInText(part.Text, "apiVersion")
		}
		return part.hasOurKind() || part.hasOurGroup() || f.isKindlessDropIn(part)
	})
}

// hasOurKind allows for an API group that is misspelt or missing, but not for another project's.
func (p Part) hasOurKind() bool {
	if _, linted := ReaderOf(p.Kind); !linted {
		return false
	}
	group, groups := p.Group(), groupsOf(p.Kind)
	// Many projects have a Policy or a Configuration.
	isCommonWord := p.Kind == AuditPolicyKind || p.Kind == PluginKind
	return slices.Contains(groups, group) || words.Nearest(group, groups) != "" ||
		!isCommonWord && (!strings.Contains(group, ".") || strings.HasSuffix(group, ".k8s.io"))
}

// hasOurGroup finds the documents whose kind is misspelt or missing.
func (p Part) hasOurGroup() bool {
	group := p.Group()
	if !strings.HasSuffix(group, ".k8s.io") {
		return false
	}
	// These groups also have kinds that are not linted: the arguments of a plugin, say, or the events of an audit log.
	_, linted := ReaderOf(p.Kind)
	if !linted && slices.Contains(groupsOf(p.Kind), group) || p.Kind == "Event" || p.Kind == "EventList" {
		return false
	}
	return slices.ContainsFunc(FileKinds(), func(kind string) bool { return slices.Contains(groupsOf(kind), group) })
}

func groupsOf(kind string) []string {
	var groups []string
	for _, version := range catalog.KindsNamed(kind) {
		groups = append(groups, Part{APIVersion: version.APIVersion}.Group())
	}
	return groups
}

func (f *File) isKindlessDropIn(part Part) bool {
	return part.Kind == "" && part.Root != nil && isDropInPath(f.Name) && strings.Contains(filepath.Base(filepath.Dir(f.Name)), "kubelet") &&
		slices.ContainsFunc(part.Root.Entries(), func(n *yamldoc.Node) bool { return isOfKubelet(n.Name) })
}

// MayBeForKustomize reports whether the file is taken for a patch only by a name that kustomize's patches have too.
func (f *File) MayBeForKustomize() bool { return f.Patch != nil && !f.Patch.typed }

// isForeignPatch decides for names such as patches/etcd.yaml, which other tools use as well.
func (f *File) isForeignPatch() bool {
	patch, first := f.Patch, f.Parts[0]
	if patch.typed || patch.Fault == WrongType {
		return false
	}
	inDirectory := patch.amongPatches || isNamedForPatches(filepath.Dir(f.Name))
	content := f.patchByContent()
	switch {
	case first.Root == nil:
		return !inDirectory && patch.Target != KubeletTarget
	case isForTalos(first.Root) || isTaskList(first.Root):
		return true
	case first.Kind != "" && words.Nearest(first.Kind, []string{TargetKind(patch.Target)}) == "":
		return true
	case isWholeManifest(first):
		return !inDirectory || patch.Fault != 0
	case patch.Fault == 0 || patch.amongPatches:
		return false
	case content == nil || content.Type == JSONPatch || TargetKind(content.Target) != "Pod" && content.Target != KubeletTarget:
		return true // neither its name, nor its neighbours, nor its content is particular to kubeadm
	}
	return !inDirectory && content.Guessed && !strings.HasPrefix(filepath.Base(f.Name), patch.Target+".")
}

// isForTalos knows a machine configuration's patches, strategic and JSON, by their two sections.
func isForTalos(root *yamldoc.Node) bool {
	return slices.ContainsFunc(root.Children, func(n *yamldoc.Node) bool {
		section := n.Name
		if root.Kind == yamldoc.List {
			section, _, _ = strings.Cut(strings.TrimPrefix(n.Get("path").Str(), "/"), "/")
		}
		return section == "machine" || section == "cluster"
	})
}

// isTaskList knows the lists that are no JSON patch, such as Ansible's tasks and plays.
func isTaskList(root *yamldoc.Node) bool {
	return len(root.Items()) > 0 && !slices.ContainsFunc(root.Items(), func(item *yamldoc.Node) bool {
		return hasKey(item, "op") || hasKey(item, "path")
	})
}

// isWholeManifest reports whether a document could be applied by itself.
func isWholeManifest(part Part) bool {
	containers := slices.Concat(part.Root.At("spec.containers").Items(), part.Root.At("spec.template.spec.containers").Items())
	return part.Kind != "" && hasKey(part.Root, "metadata") && len(containers) > 0 &&
		!slices.ContainsFunc(containers, func(container *yamldoc.Node) bool { return !hasKey(container, "image") })
}
