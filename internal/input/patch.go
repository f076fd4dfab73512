package input

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Patch says how kubeadm applies a file of its patches directory. Each part of the file is one patch.
type Patch struct {
	// Where the name has a Fault, Target and Type are what it probably means, or "".
	Target, Type string
	Fault        NameFault
	// Guessed tells that Target is only some static pod.
	Guessed bool
	// Earlier lists the files that kubeadm applies to the target before this one. It counts only if InOrder is set.
	Earlier []*File
	InOrder bool

	// typed tells that the name has a '+' and a type, as only a patch's has.
	typed bool
	// amongPatches tells that the file is in a directory that is known to be kubeadm's.
	amongPatches bool
}

// PatchReader is how kubeadm reads a patch.
var PatchReader = Reader{Program: catalog.Kubeadm, Lenient: true, Parser: OnlyYAML}

// OrderPatches tells each patch which ones come before it. files is a whole patches directory, in the order of filepath.Walk.
func OrderPatches(files []*File) {
	earlier := map[string][]*File{}
	for _, file := range files {
		if patch := file.Patch; patch != nil && patch.Fault == 0 {
			patch.Earlier, patch.InOrder = earlier[patch.Target], true
			earlier[patch.Target] = append(earlier[patch.Target], file)
		}
	}
}

// findPatch decides from the declaration, the name and the content whether the file is a patch.
func (f *File) findPatch() *Patch {
	if f.As != "" && f.As != AsPatch && f.As != AsPatchDirectory {
		return declaredPatch(f.As)
	}
	if f.As == "" && !slices.ContainsFunc(f.Parts, mayBePatch) {
		return nil
	}
	name := filepath.Base(f.Name)
	patch, content := patchNamed(name), f.patchByContent()
	inDirectory := f.As == AsPatchDirectory || isNamedForPatches(filepath.Dir(f.Name))
	patch.amongPatches = f.As == AsPatchDirectory
	var isPatch bool
	switch {
	case f.As == AsPatch && patch.Fault != 0:
		return cmp.Or(content, &Patch{Target: string(catalog.APIServer), Type: StrategicPatch, Guessed: true})
	case patch.Fault == 0 || patch.Fault == WrongType:
		isPatch = f.As != "" || patch.typed || patch.Fault == WrongType || f.fitsTarget(patch.Target, content, inDirectory)
	case isSetAside(name):
	case patch.Target != "":
		isPatch = patch.typed || content != nil && (inDirectory || content.Type != JSONPatch && content.Target != KubeletTarget)
	default:
		isPatch = f.As != "" && (patch.typed || content != nil)
	}
	if !isPatch {
		return nil
	}
	return patch
}

// mayBePatch spares the files of the other kinds any further look.
func mayBePatch(part Part) bool {
	_, linted := ReaderOf(part.Kind)
	return !linted || part.Kind == KubeletKind
}

// fitsTarget decides for a name such as etcd.yaml, which playbooks and files of variables have too.
func (f *File) fitsTarget(target string, content *Patch, inDirectory bool) bool {
	for _, part := range f.Parts {
		if part.Kind != "" {
			return part.Kind == TargetKind(target) && (inDirectory || target != KubeletTarget)
		}
	}
	return inDirectory || target == KubeletTarget || content != nil && content.Target != KubeletTarget
}

// patchByContent returns the patch that the file's first value looks like, or nil.
func (f *File) patchByContent() *Patch {
	for _, part := range f.Parts {
		if part.Root == nil || part.IsEmpty() || part.Kind != "" && f.As != AsPatch {
			continue
		}
		if part.Root.Kind == yamldoc.List {
			return operationsByContent(part.Root)
		}
		return mappingByContent(part.Root)
	}
	return nil
}

func mappingByContent(root *yamldoc.Node) *Patch {
	spec := root.Get("spec")
	var names []string
	for _, container := range slices.Concat(spec.Get("containers").Items(), spec.At("template.spec.containers").Items()) {
		names = append(names, container.Get("name").Str())
	}
	switch {
	case hasKey(root, "spec") || hasKey(root, "metadata"):
		return patchFor(StrategicPatch, slices.ContainsFunc(spec.Entries(), func(n *yamldoc.Node) bool { return isOfWorkload(n.Name) }), names)
	case slices.ContainsFunc(root.Entries(), func(n *yamldoc.Node) bool { return isOfKubelet(n.Name) }):
		return &Patch{Target: KubeletTarget, Type: StrategicPatch}
	}
	return nil
}

func operationsByContent(list *yamldoc.Node) *Patch {
	for _, operation := range list.Items() {
		if !hasKey(operation, "op") {
			continue
		}
		steps := append(strings.Split(operation.Get("path").Str(), "/"), "", "")
		if isOfKubelet(steps[1]) {
			return &Patch{Target: KubeletTarget, Type: JSONPatch}
		}
		return patchFor(JSONPatch, isOfWorkload(steps[2]), nil)
	}
	return nil
}

func patchFor(patchType string, ofWorkload bool, containers []string) *Patch {
	switch {
	case ofWorkload && slices.Contains(containers, string(catalog.Proxy)):
		return &Patch{Target: ProxyTarget, Type: patchType}
	case ofWorkload:
		return &Patch{Target: CoreDNSTarget, Type: patchType}
	}
	for _, name := range containers {
		if slices.Contains(PatchTargets(), name) {
			return &Patch{Target: name, Type: patchType}
		}
	}
	return &Patch{Target: string(catalog.APIServer), Type: patchType, Guessed: true}
}

func isOfWorkload(specField string) bool {
	return catalog.Type("apps/v1.DeploymentSpec").FieldReleases(specField) != 0
}

func isOfKubelet(field string) bool {
	return field != "kind" && field != "apiVersion" && KubeletType.FieldReleases(field) != 0
}

// keepPatches drops the parts that change nothing. A merge patch keeps those with a comment, which kubeadm refuses.
func (f *File) keepPatches() {
	for i := range f.Parts {
		f.Parts[i].Document = f.Source.Trimmed(f.Parts[i].Document)
	}
	f.Parts = slices.DeleteFunc(f.Parts, func(p Part) bool {
		return p.IsEmpty() && len(p.Problems) == 0 && (f.Patch.Type != MergePatch || strings.TrimSpace(p.Text) == "")
	})
	switch {
	case len(f.Parts) > 0:
	case f.Patch.Type == JSONPatch:
		f.Parts = []Part{{Document: emptyDocument(yamldoc.List)}}
	default:
		f.Parts = []Part{{Document: emptyDocument(yamldoc.Map)}}
	}
}
