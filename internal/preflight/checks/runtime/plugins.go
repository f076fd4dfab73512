package runtime

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/engine"
)

var networkPlugin = &check.Check{
	Name: "NetworkPlugin", Own: true, Severity: finding.Warning,
	Summary: "The runtime uses the first CNI configuration file by name. That file can be read, is not left from another network plugin, and names only CNI plugins that are installed. " +
		"The check only warns, since a network plugin may yet install them.",
	Remedy: "install the missing CNI plugins, unless the network plugin brings them",
	When:   check.AnyNode,
	Needs:  []check.Need{facts.Runtime, setup, facts.Files, facts.Text, facts.Path},
	Judge:  judgeNetworkPlugin,
}

// network is a file of the CNI's, with one plugin or a list of them.
type network struct {
	Type    string
	IPAM    struct{ Type string }
	Plugins []network
}

func (n network) programs() []string {
	programs := []string{n.Type, n.IPAM.Type}
	for _, plugin := range n.Plugins {
		programs = append(programs, plugin.programs()...)
	}
	return slices.DeleteFunc(programs, func(name string) bool { return name == "" })
}

// programsOf returns nil for a file that cannot be used.
func programsOf(h *check.Host, file string) []string {
	var read network
	if json.Unmarshal([]byte(facts.Text.Value(h, file)), &read) != nil || len(read.programs()) == 0 {
		return nil
	}
	return read.programs()
}

// judgeNetworkPlugin follows go-cni, which takes the first file by name.
// https://github.com/containerd/go-cni/blob/v1.1.13/opts.go
func judgeNetworkPlugin(h *check.Host) {
	found, ok := setupOf(h)
	if !ok {
		return
	}
	dir := path.Clean(found.Plugins.ConfDir)
	files := slices.DeleteFunc(slices.Clone(facts.Files.Value(h, dir)), func(file string) bool {
		return path.Dir(file) != dir || !slices.Contains([]string{".conf", ".conflist", ".json"}, path.Ext(file))
	})
	if len(files) == 0 {
		h.Skip("%s has no file yet; the network plugin will bring one", dir)
		return
	}
	programs := programsOf(h, files[0])
	if programs == nil {
		h.Warn("the runtime takes the pod network from %s, the first CNI file by name, which is not JSON that names a plugin", files[0]).
			Remedy("correct or remove the file")
		return
	}
	judgeRivals(h, programs[0], files)
	if found.Plugins.NeedsLoopback {
		programs = append(programs, "loopback")
	}
	if lacking := slices.DeleteFunc(programs, func(name string) bool { return hasPlugin(h, found.Plugins, name) }); len(lacking) > 0 {
		h.Warn("pods will not get the network of %s while %s lacks %s", files[0], strings.Join(found.Plugins.BinDirs, " or "), strings.Join(lacking, ", "))
	}
	h.Pass("the pod network is that of %s", files[0])
}

func hasPlugin(h *check.Host, plugins engine.Plugins, name string) bool {
	return slices.ContainsFunc(plugins.BinDirs, func(dir string) bool { return facts.Exists(h, path.Join(dir, name)) })
}

// judgeRivals knows the plugins that work only while their agent runs. Others, such as Multus, come before another's file by design.
func judgeRivals(h *check.Host, first string, files []string) {
	hasAgent := func(plugin string) bool {
		return slices.Contains([]string{"calico", "flannel", "cilium-cni", "weave-net", "antrea", "kube-ovn"}, plugin)
	}
	if !hasAgent(first) {
		return
	}
	for _, file := range files[1:] {
		if other := programsOf(h, file); other != nil && other[0] != first && hasAgent(other[0]) {
			h.Warn("%s is in force, so pods get the network of %s and not that of %s in %s", files[0], first, other[0], file).
				Remedy("remove the file of the plugin that the cluster does not use")
			return
		}
	}
	if h.Is(preflight.Init) {
		h.Warn("%s is left from an earlier cluster, and unless this one uses %s too, no pod will get a network", files[0], first).
			Remedy("remove the file, which kubeadm reset leaves behind")
	}
}
