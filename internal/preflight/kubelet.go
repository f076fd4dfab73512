package preflight

import (
	"cmp"
	"path"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/patched"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// KubeletSources is what the host tells of how its kubelet is started.
type KubeletSources struct {
	// File is the kubelet's own file, or nil if kubeadm has yet to write it.
	File *model.View
	// Args come from the service's unit and its environment files.
	Args model.Args
}

// KubeletFlags finds the flags in the text of systemd units and environment files, such as ARGS="--node-ip=192.0.2.1".
func KubeletFlags(text string) model.Args {
	plain := strings.NewReplacer(`="--`, " --", "='--", " --", "=--", " --", `"`, "", "'", "", `\`, "")
	var words []string
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(strings.TrimSpace(line), "#") {
			words = append(words, strings.Fields(plain.Replace(line))...)
		}
	}
	args := model.ArgsInWords(words, catalog.Kubelet)
	for _, arg := range args {
		arg.ValueNode.Broken = strings.Contains(arg.Value, "$")
	}
	return args
}

// Kubelet is the settings that the host's kubelet will run with, and how much of them is known.
type Kubelet struct {
	*model.KubeletSettings
	// ByKubeadm tells that kubeadm has yet to write its file, and Known that the whole document is at hand.
	ByKubeadm, Known bool
	// Patched holds what kubeadm's patches set, which is known even where the rest is not.
	Patched *yamldoc.Node
}

func newKubelet(p *Plan) *Kubelet {
	sources := p.KubeletSources
	k := &Kubelet{ByKubeadm: sources.File == nil, Patched: &yamldoc.Node{Kind: yamldoc.Map}}
	var args model.Args
	if p.IsNew() {
		args = model.KubeletArgs(p.Node)
	}
	args = append(args, sources.Args...)
	view := cmp.Or(sources.File, p.View)
	document := view.Kubelet
	if k.Known = document != nil; k.ByKubeadm {
		k.Known = (p.Is(Init) && p.File.Init != nil || p.Stored != nil && document != nil) &&
			!p.IsKubesprays() && cmp.Or(args.Value("config"), model.KubeletConfigPath) == model.KubeletConfigPath
	}
	if len(p.Patches) > 0 && (k.ByKubeadm || view.Name == model.KubeletConfigPath) {
		document = cmp.Or(document, &model.Document{Root: k.Patched})
		document = &model.Document{Root: patched.Onto(document.Root, input.KubeletTarget, p.Patches, view.Kubeadm)}
		k.Patched = patched.Onto(k.Patched, input.KubeletTarget, p.Patches, view.Kubeadm)
	}
	k.KubeletSettings = view.KubeletWith(p.Node, document, args)
	k.Known = k.Known && args.Value("config-dir") == ""
	return k
}

// IsKubesprays knows kubespray's file by its directory of certificates. Its kubelet document is a stub that no kubelet runs from.
func (p *Plan) IsKubesprays() bool { return path.Base(path.Dir(p.CACertPath())) == "ssl" }

// Setting returns the value at a dotted path of the KubeletConfiguration after flags, patches and defaults, and whether it is known.
// An unknown one has the value that holds if nothing out of sight changes it.
func (k *Kubelet) Setting(field string) (value *yamldoc.Node, known bool) {
	value = k.Value(field)
	return value, !value.Broken && (k.Known || k.HasFlag(field) || k.Patched.At(field).IsSet())
}

// RootDir returns the directory of the kubelet's state.
func (k *Kubelet) RootDir() string { return cmp.Or(k.Flag("root-dir").Str(), "/var/lib/kubelet") }
