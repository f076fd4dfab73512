// Command patch-targets prints what one kubeadm release applies patches to, as it is under a default configuration.
package main

import (
	"encoding/json"
	"log"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/kubernetes/cmd/kubeadm/app/util/patches"
	"sigs.k8s.io/yaml"

	"github.com/kubeadm-lint/kubeadm-lint/tools/catalog/probe/emit"
	"github.com/kubeadm-lint/kubeadm-lint/tools/catalog/probe/targets"
)

func main() {
	pods, texts := targets.All()
	for name, pod := range pods {
		text, err := json.Marshal(commonPart(pod))
		emit.Check(err)
		texts[name] = text
	}
	for _, name := range patches.KnownTargets() {
		if texts[name] == nil {
			log.Fatalf("%s is a new patch target: add it here and teach the linter its type", name)
		}
		text, err := yaml.YAMLToJSON(texts[name])
		emit.Check(err)
		emit.Name("patch-target", name, string(text))
	}
}

// commonPart leaves out the flags, the image's tag, and the directories of certificates that only some hosts have.
func commonPart(pod corev1.Pod) corev1.Pod {
	ofHost := func(name string) bool { return strings.HasPrefix(name, "etc-") || strings.HasPrefix(name, "usr-") }
	container := &pod.Spec.Containers[0]
	container.Image, container.Command = container.Name, container.Command[:1]
	container.VolumeMounts = slices.DeleteFunc(container.VolumeMounts, func(m corev1.VolumeMount) bool { return ofHost(m.Name) })
	pod.Spec.Volumes = slices.DeleteFunc(pod.Spec.Volumes, func(v corev1.Volume) bool { return ofHost(v.Name) })
	return pod
}
