package input

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
)

// The patch targets that are not static pods.
const (
	KubeletTarget = "kubeletconfiguration"
	CoreDNSTarget = "corednsdeployment"
	ProxyTarget   = "kubeproxydaemonset"
)

// The types of patch.
const (
	StrategicPatch = "strategic"
	MergePatch     = "merge"
	JSONPatch      = "json"
)

// PatchTargets lists what kubeadm patches in any release.
func PatchTargets() []string { return catalog.PatchTargets.Names(catalog.Known().Last()) }

// TargetKind returns the kind of the object that a target stands for.
func TargetKind(target string) string {
	switch target {
	case KubeletTarget:
		return KubeletKind
	case CoreDNSTarget:
		return "Deployment"
	case ProxyTarget:
		return "DaemonSet"
	}
	return "Pod"
}

// PatchTypes lists what may follow the '+' in a patch's name.
func PatchTypes() []string { return []string{StrategicPatch, MergePatch, JSONPatch} }

// NameFault is what kubeadm has against the name of a file in its patches directory.
type NameFault int

// kubeadm skips a file for the first two faults, and stops for the third.
const (
	WrongEnding NameFault = iota + 1
	NoTarget
	WrongType
)

// patchNamed reads target[suffix][+type].ending as kubeadm does. It fills in as much as a faulty name tells.
func patchNamed(name string) *Patch {
	patch := &Patch{Type: StrategicPatch}
	for _, target := range PatchTargets() {
		if strings.HasPrefix(name, target) {
			patch.Target = target
		}
	}
	stem, _, _ := strings.Cut(name, ".")
	if _, rest, hasPlus := strings.Cut(stem, "+"); hasPlus {
		patch.Type = ""
		for _, patchType := range PatchTypes() {
			if strings.HasPrefix(rest, patchType) {
				patch.Type, patch.typed = patchType, true
			}
		}
	}
	switch ending := filepath.Ext(name); {
	case ending != ".yaml" && ending != ".json":
		patch.Fault = WrongEnding
	case patch.Target == "":
		patch.Fault = NoTarget
	case patch.Type == "":
		patch.Fault = WrongType
	}
	if patch.Target == "" {
		patch.Target = targetMeant(name)
	}
	return patch
}

// targetMeant finds the target in a name such as 01-apiserver.yaml or kubelet+merge.yaml.
func targetMeant(name string) string {
	name = strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(name))
	for _, hint := range [][2]string{
		{"apiserver", string(catalog.APIServer)}, {"controllermanager", string(catalog.ControllerManager)},
		{"scheduler", string(catalog.Scheduler)}, {"etcd", string(catalog.Etcd)},
		{"kubelet", KubeletTarget}, {"coredns", CoreDNSTarget}, {"kubeproxy", ProxyTarget},
	} {
		if strings.Contains(name, hint[0]) {
			return hint[1]
		}
	}
	return ""
}

// declaredPatch reads a declaration such as etcd, etcd+json or the name that the file is going to have. It gives nil for any other.
func declaredPatch(as string) *Patch {
	name := filepath.Base(as)
	if slices.Contains([]string{"", AsPatch, AsPatchDirectory}, as) || DeclaredKind(as) != "" {
		return nil
	}
	if strings.Contains(name, ".") {
		// A whole name is the user's to get wrong, and is judged with the file.
		if patch := patchNamed(name); patch.Target != "" {
			return patch
		}
	} else if patch := patchNamed(name + ".yaml"); patch.Fault == 0 {
		return patch
	}
	return nil
}

// isSetAside reports whether a name is that of a template, a backup or a patch that was switched off on purpose.
func isSetAside(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") || strings.HasSuffix(name, ".j2") ||
		strings.Contains(name, ".yaml.") || strings.Contains(name, ".json.") || strings.Contains(name, ".yml.")
}

// IsPatchDirectory reports whether a directory holds kubeadm's patches, by its own name and those of its files.
// Its files are then read with AsPatchDirectory.
func IsPatchDirectory(dir string, names []string) bool {
	hasPatch, alike := false, 0
	for _, name := range names {
		patch := patchNamed(name)
		if hasPatch = hasPatch || patch.Fault == 0 && (patch.typed || isNamedForPatches(dir)); patch.Target != "" {
			alike++
		}
	}
	// One patch among many other files does not make their directory kubeadm's.
	return hasPatch && (isNamedForPatches(dir) || 2*alike >= len(names))
}

func isNamedForPatches(dir string) bool {
	return strings.HasSuffix(filepath.Base(dir), "patches")
}
