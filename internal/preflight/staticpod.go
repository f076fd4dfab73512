package preflight

import (
	"path"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// PodConfigs lists the configuration files that a running static pod names, by their paths on the host.
// read gives a file's tree, or nil: an admission configuration names further files.
func PodConfigs(component catalog.Component, read func(path string) *yamldoc.Node) []NamedFile {
	pod := read(Manifest(string(component)))
	if pod == nil || len(pod.At("spec.containers").Items()) == 0 {
		return nil
	}
	container := pod.At("spec.containers").Items()[0]
	mounts := mountsOf(pod, container)
	var files []NamedFile
	add := func(inPod, by, as string) *yamldoc.Node {
		_, onNode, found := mounts.Holder(inPod)
		if !found {
			return nil // the file is in the image, or in a volume that is not the host's
		}
		files = append(files, NamedFile{Path: onNode, By: by, As: as, Type: "NotDirectory"})
		return read(onNode)
	}
	flags := []string{"config"}
	if component == catalog.APIServer {
		flags = []string{
			"admission-control-config-file", "audit-policy-file", "authentication-config", "authorization-config",
			"egress-selector-config-file", "encryption-provider-config", "tracing-config-file",
		}
	}
	args := flagsOf(slices.Concat(container.Get("command").Strings(), container.Get("args").Strings()), component)
	for _, flag := range slices.DeleteFunc(flags, func(flag string) bool { return args[flag] == "" }) {
		as := ""
		if flag == "tracing-config-file" {
			as = input.AsTracing
		}
		root := add(args[flag], "--"+flag+" of "+string(component), as)
		if flag != "admission-control-config-file" || root == nil {
			continue
		}
		for _, plugin := range root.Get("plugins").Items() {
			name, file := plugin.Get("name").Str(), plugin.Get("path").Str()
			if file == "" || plugin.Get("configuration").IsSet() {
				continue
			}
			if !path.IsAbs(file) {
				file = path.Join(path.Dir(args[flag]), file)
			}
			add(file, "the admission plugin "+name, input.AsForPlugin(name))
		}
	}
	return files
}

// mountsOf reads the host's directories that a pod's container sees.
func mountsOf(pod, container *yamldoc.Node) model.Mounts {
	hostPaths := map[string]string{}
	for _, volume := range pod.At("spec.volumes").Items() {
		hostPaths[volume.Get("name").Str()] = volume.At("hostPath.path").Str()
	}
	var mounts model.Mounts
	for _, mount := range container.Get("volumeMounts").Items() {
		name := mount.Get("name").Str()
		if hostPath := hostPaths[name]; hostPath != "" {
			mounts.All = append(mounts.All, model.Mount{Name: name, Path: mount.Get("mountPath").Str(), HostPath: path.Join(hostPath, mount.Get("subPath").Str())})
		} else {
			mounts.Partial = true
		}
	}
	return mounts
}

// flagsOf reads the words of a component's command line. Of a repeated flag the last counts.
func flagsOf(words []string, component catalog.Component) map[string]string {
	flags := map[string]string{}
	for i, word := range words {
		flag, isFlag := strings.CutPrefix(word, "--")
		if !isFlag {
			continue
		}
		name, value, hasValue := strings.Cut(flag, "=")
		name = strings.ReplaceAll(name, "_", "-")
		switch known, _ := component.Flag(name, catalog.Nearest(component.FlagReleases(name).Last())); {
		case hasValue:
		case known.Type == "bool":
			value = "true"
		case i+1 < len(words):
			value = words[i+1]
		}
		flags[name] = value
	}
	return flags
}
