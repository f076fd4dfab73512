package preflight

import (
	"cmp"
	"maps"
	"path"
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/patched"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// KubeadmKubeletConfig is the file that kubeadm writes for the kubelet.
const KubeadmKubeletConfig = "/var/lib/kubelet/config.yaml"

// KubeletSources is what the host tells of how its kubelet is started.
type KubeletSources struct {
	// File is the kubelet's own file, or nil if kubeadm has yet to write it.
	File *model.View
	// Flags come from the service's unit and its environment files.
	Flags map[string]string
}

// KubeletFlags finds the flags in the text of systemd units and environment files, such as ARGS="--node-ip=192.0.2.1".
func KubeletFlags(text string) map[string]string {
	plain := strings.NewReplacer(`="--`, " --", "='--", " --", "=--", " --", `"`, "", "'", "", `\`, "")
	var words []string
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(strings.TrimSpace(line), "#") {
			words = append(words, strings.Fields(plain.Replace(line))...)
		}
	}
	return flagsOf(words, catalog.Kubelet)
}

// kubelet is the settings that the host's kubelet will run with.
type kubelet struct {
	flags    map[string]string
	settings *model.KubeletSettings
	// patched holds what kubeadm's patches set, which is known even where the rest is not.
	patched *yamldoc.Node
	// byKubeadm tells that kubeadm has yet to write the file, and known that the whole document is at hand.
	byKubeadm, known bool
}

func newKubelet(p *Plan) kubelet {
	k := kubelet{flags: map[string]string{}, patched: &yamldoc.Node{Kind: yamldoc.Map}}
	if p.isNew() {
		for _, arg := range model.ArgsOf(p.node.Get("nodeRegistration.kubeletExtraArgs")) {
			k.flags[arg.Flag()] = arg.Value
		}
	}
	maps.Copy(k.flags, p.Kubelet.Flags)
	view := *cmp.Or(p.Kubelet.File, p.cluster)
	if k.byKubeadm = p.Kubelet.File == nil; k.byKubeadm {
		k.known = p.is(Init) && p.File.Init != nil && !p.isKubesprays() && cmp.Or(k.flags["config"], KubeadmKubeletConfig) == KubeadmKubeletConfig
	} else {
		k.known = view.Kubelet != nil
	}
	if len(p.Patches) > 0 && (k.byKubeadm || view.Name == KubeadmKubeletConfig) {
		document := cmp.Or(view.Kubelet, &model.Document{Root: k.patched})
		view.Kubelet = &model.Document{Root: patched.Onto(document.Root, input.KubeletTarget, p.Patches, view.Kubeadm)}
		k.patched = patched.Onto(k.patched, input.KubeletTarget, p.Patches, view.Kubeadm)
	}
	k.settings = view.KubeletOf(nil)
	k.known = k.known && k.flags["config-dir"] == ""
	return k
}

// isKubesprays knows kubespray's file by its directory of certificates. Its kubelet document is a stub that no kubelet runs from.
func (p *Plan) isKubesprays() bool { return path.Base(path.Dir(p.caCertPath())) == "ssl" }

// value returns a setting, and whether it is known. An unknown one has the value that holds if nothing out of sight changes it.
func (k kubelet) value(field, flag string) (text string, known bool) {
	if text, ok := k.flags[flag]; ok && !strings.Contains(text, "$") {
		return text, true
	} else if ok {
		k.known = false
	}
	if field == "" {
		return "", k.known
	}
	n := k.settings.Value(field)
	if known = !n.Broken && (k.known || k.patched.At(field).IsSet()); n.Kind == yamldoc.Bool {
		return strconv.FormatBool(n.IsTrue()), known
	}
	return n.Str(), known
}

func (k kubelet) isOn(field, flag string) (on, known bool) {
	text, known := k.value(field, flag)
	on, _ = strconv.ParseBool(text)
	return on, known
}

// sets reports whether a setting is given, as opposed to left at its default.
func (k kubelet) sets(field, flag string) bool {
	_, byFlag := k.flags[flag]
	return byFlag || k.settings.Document.Get(field).IsSet()
}

func (k kubelet) gate(name string) bool {
	flag := model.Args{{Name: "feature-gates", Value: k.flags["feature-gates"]}}
	return model.NewGates(catalog.Kubelet, k.settings.Gates().Release, k.settings.Document.Get("featureGates"), flag).Enabled(name)
}

func (k kubelet) rootDir() string { return cmp.Or(k.flags["root-dir"], "/var/lib/kubelet") }
