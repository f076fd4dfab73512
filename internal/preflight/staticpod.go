package preflight

import (
	"path"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// PodConfigs lists the configuration files that a running static pod names, by their paths on the host.
// read gives a file's tree, or nil: an admission configuration names further files.
func PodConfigs(component catalog.Component, read func(path string) *yamldoc.Node) []model.NamedFile {
	pod := read(Manifest(string(component)))
	if pod == nil || len(pod.At("spec.containers").Items()) == 0 {
		return nil
	}
	container := pod.At("spec.containers").Items()[0]
	mounts := model.ContainerMounts(pod, container)
	var files []model.NamedFile
	add := func(inPod, by, as string) *yamldoc.Node {
		_, onNode, _ := mounts.Holder(inPod)
		if onNode == "" {
			return nil // the file is in the image, or in a volume that is not the host's
		}
		files = append(files, model.NamedFile{Path: onNode, By: by, As: as, Type: "NotDirectory"})
		return read(onNode)
	}
	flags := []string{"config"}
	if component == catalog.APIServer {
		flags = []string{
			"admission-control-config-file", "audit-policy-file", "authentication-config", "authorization-config",
			"egress-selector-config-file", "encryption-provider-config", "tracing-config-file",
		}
	}
	args, _ := model.ReadContainer(container, component)
	for _, flag := range slices.DeleteFunc(flags, func(flag string) bool { return args.Value(flag) == "" }) {
		as := ""
		if flag == "tracing-config-file" {
			as = input.AsTracing
		}
		root := add(args.Value(flag), "--"+flag+" of "+string(component), as)
		if flag != "admission-control-config-file" || root == nil {
			continue
		}
		for _, plugin := range root.Get("plugins").Items() {
			name, file := plugin.Get("name").Str(), plugin.Get("path").Str()
			if file == "" || plugin.Get("configuration").IsSet() {
				continue
			}
			if !path.IsAbs(file) {
				file = path.Join(path.Dir(args.Value(flag)), file)
			}
			add(file, "the admission plugin "+name, input.AsForPlugin(name))
		}
	}
	return files
}
