package input

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// What a user can declare a file to be, beside a patch of a given name.
const (
	// AsPatch is a patch whose name may be any. Where the name does not tell its target and type, its content does.
	AsPatch = "patch"
	// AsPatchDirectory is a file of kubeadm's patches directory, under its real name.
	AsPatchDirectory = "patch-directory"
	AsKubeletDropIn  = "kubelet-drop-in"
	// AsKubeletFlags is an environment file of the kubelet's service, such as /etc/default/kubelet.
	AsKubeletFlags = "kubelet-flags"
	AsImagePolicy  = "image-policy-webhook"
	AsNodeSelector = "pod-node-selector"
	AsPodSecurity  = "pod-security"
	AsTracing      = "tracing"
)

// AsChoices lists what a user can declare a file to be. A patch target stands for every patch name that begins with it.
func AsChoices() []string {
	return append([]string{AsPatch, AsPatchDirectory, AsKubeletDropIn, AsKubeletFlags, AsImagePolicy, AsNodeSelector, AsPodSecurity, AsTracing}, PatchTargets()...)
}

// IsAs reports whether a file can be declared to be this.
func IsAs(as string) bool {
	return slices.Contains(AsChoices(), as) || declaredPatch(as) != nil
}

// DeclaredKind returns the kind that a declaration stands for, or "" for a patch.
func DeclaredKind(as string) string {
	switch as {
	case AsKubeletDropIn:
		return KubeletKind
	case AsImagePolicy:
		return ImagePolicyKind
	case AsNodeSelector:
		return NodeSelectorKind
	case AsPodSecurity:
		return PodSecurityKind
	case AsTracing:
		return TracingKind
	}
	return ""
}

// identify fills in what the reader of a component's file does not need to be told.
func (f *File) identify() {
	part := &f.Parts[0]
	switch {
	case f.As == "" && part.Kind == KubeletKind && isDropInPath(f.Name):
		f.As = AsKubeletDropIn
	case part.Kind == TracingKind || part.Kind == "" && f.As == AsTracing:
		part.Kind, part.APIVersion = TracingKind, cmp.Or(part.APIVersion, "apiserver.config.k8s.io/v1beta1")
	case part.Kind != "":
	case f.As == AsPodSecurity && f.Source.Text == "":
		// Only a file of no bytes gets the defaults. One with a comment is refused.
		*part = Part{emptyDocument(yamldoc.Map), PodSecurityKind, "pod-security.admission.config.k8s.io/v1"}
	case f.As == AsImagePolicy || f.As == "" && hasKey(part.Root, "imagePolicy"):
		part.Kind, part.APIVersion = ImagePolicyKind, ""
	case f.As == AsNodeSelector || f.As == "" && hasKey(part.Root, "podNodeSelectorPluginConfig"):
		part.Kind, part.APIVersion = NodeSelectorKind, ""
	case f.As == "" && part.Group() == "audit.k8s.io":
		part.Kind = AuditPolicyKind
	}
	if (f.As == AsNodeSelector || f.As == AsTracing) && part.IsEmpty() && len(part.Problems) == 0 {
		part.Document = emptyDocument(yamldoc.Map)
	}
}

// isDropInPath knows the usual place, such as /etc/kubernetes/kubelet.conf.d/10-memory.conf.
func isDropInPath(path string) bool {
	return filepath.Ext(path) == ".conf" && strings.HasSuffix(filepath.Dir(path), ".d")
}

func hasKey(root *yamldoc.Node, key string) bool {
	return root != nil && root.Get(key).Kind != yamldoc.Absent
}

// emptyDocument stands for a text with no content, where its reader takes that for a mapping or a list with no members.
func emptyDocument(kind yamldoc.Kind) *yamldoc.Document {
	start := yamldoc.Position{Line: 1, Column: 1}
	return &yamldoc.Document{Root: &yamldoc.Node{Kind: kind, Pos: start, KeyPos: start}, FirstLine: 1}
}

// AsForPlugin returns the declaration for the file that an admission plugin's path names, or "" if its kind says enough.
func AsForPlugin(plugin string) string {
	switch plugin {
	case "PodSecurity":
		return AsPodSecurity
	case ImagePolicyKind:
		return AsImagePolicy
	case NodeSelectorKind:
		return AsNodeSelector
	}
	return ""
}
