package drift

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/patched"
	"github.com/kubeadm-lint/kubeadm-lint/internal/secret"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// kind is the part of a pod that a setting lies in, which decides where it belongs in kubeadm's configuration.
type kind int

const (
	flag kind = iota
	variable
	mount
	repository
	// sidecar is a whole container beside the component's.
	sidecar
	field
)

type key struct {
	kind kind
	name string
}

type value struct {
	text string
	// shown is fit for a message, and "" for a secret.
	shown string
	// unknown tells that kubeadm takes the value from the machine.
	unknown bool
}

// settings is a static pod taken apart, so that neither order nor form counts. Only a flag has several values.
type settings map[key][]value

func (s settings) add(k kind, name string, v value) { s[key{k, name}] = append(s[key{k, name}], v) }

// has reports whether the pod has a setting, or may have it.
func (s settings) has(k key, v value) bool {
	return slices.ContainsFunc(s[k], func(own value) bool { return own.text == v.text || own.unknown || v.unknown })
}

func settingsOf(pod *yamldoc.Node, component catalog.Component) settings {
	s := settings{}
	container := patched.Container(pod, string(component))
	args, _ := model.ReadContainer(container, component)
	for _, arg := range args {
		v := value{text: arg.Value}
		if !secret.IsName(arg.Name) || path.IsAbs(arg.Value) {
			v.shown = words.Quote(arg.Value)
		}
		s.add(flag, arg.Flag(), v)
	}
	for _, item := range container.Get("env").Items() {
		text := item.Get("value").Text
		if from := item.Get("valueFrom"); from.IsSet() {
			text = fmt.Sprint(from.Value())
		}
		s.add(variable, item.Get("name").Str(), value{text: text})
	}
	for _, item := range container.Get("volumeMounts").Items() {
		s.add(mount, path.Clean(item.Get("mountPath").Str()), mountOf(pod, item))
	}
	if image := container.Get("image").Str(); strings.Contains(image, "/") {
		s.add(repository, "", value{text: path.Dir(image), shown: words.Quote(path.Dir(image))})
	}
	s.addFields(pod, "", container)
	return s
}

func mountOf(pod, item *yamldoc.Node) value {
	source := "a volume that is not the host's"
	for _, volume := range pod.At("spec.volumes").Items() {
		if dir := volume.At("hostPath.path").Str(); dir != "" && volume.Get("name").Str() == item.Get("name").Str() {
			source = path.Join(dir, item.Get("subPath").Str())
		}
	}
	if item.Get("readOnly").IsTrue() {
		source += ", read-only"
	}
	return value{text: source, shown: source}
}

// addFields adds every scalar that is not one of the other kinds, and that kubeadm does not derive from those.
func (s settings) addFields(n *yamldoc.Node, at string, container *yamldoc.Node) {
	switch {
	case n.Parent == container && slices.Contains([]string{"command", "args", "env", "volumeMounts", "image", "ports"}, n.Name):
	case at == "spec.volumes" || at == "status" || strings.HasPrefix(at, "metadata.annotations.kubeadm.kubernetes.io/"):
	case strings.HasSuffix(at, "Probe.httpGet.host") || strings.HasSuffix(at, "Probe.httpGet.port") || strings.HasSuffix(at, "startupProbe.failureThreshold"):
	case n != container && (at == "spec.containers[]" || at == "spec.initContainers[]"):
		s.add(sidecar, n.Get("name").Str(), value{})
	case n.IsScalar():
		v := value{text: fmt.Sprint(canonical(n))}
		if !secret.Holds(n) {
			v.shown = words.Show(n)
		}
		s.add(field, strings.TrimPrefix(at, "spec.containers[]."), v)
	default:
		for _, entry := range n.Entries() {
			s.addFields(entry, strings.TrimPrefix(at+"."+entry.Name, "."), container)
		}
		for _, item := range n.Items() {
			s.addFields(item, at+"[]", container)
		}
	}
}

// describe names a setting with its value.
func (k key) describe(v value) string {
	name := words.Quote(k.name)
	switch k.kind {
	case flag:
		return strings.TrimSuffix("--"+k.name+"="+v.shown, "=")
	case variable:
		return "the variable " + name
	case mount:
		return "the mount at " + name + " (" + v.shown + ")"
	case repository:
		return "the image repository " + v.shown
	case sidecar:
		return "the container " + name
	}
	return strings.TrimSuffix(k.name+": "+v.shown, ": ")
}

// home says where a setting has to stand for kubeadm to write it.
func (k key) home(component catalog.Component) string {
	section := model.SectionPath(component)
	switch {
	case k == key{flag, "advertise-address"} || k == key{flag, "secure-port"}:
		// One node's value would be wrong for the others.
	case component == catalog.Etcd && k == key{flag, "data-dir"}:
		return "etcd.local.dataDir"
	case k.kind == flag:
		return section + ".extraArgs"
	case k.kind == variable && component != catalog.Etcd && IsProxyVariable(k.name):
		return Environment
	case k.kind == variable:
		return section + ".extraEnvs"
	case k.kind == mount && component != catalog.Etcd:
		return section + ".extraVolumes"
	case k.kind == repository:
		return "imageRepository"
	}
	return ""
}
