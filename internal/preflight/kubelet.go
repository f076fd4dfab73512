package preflight

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/patched"
	"github.com/kubeadm-lint/kubeadm-lint/internal/systemd"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// KubeadmFlagsFile is the environment file in which kubeadm hands the kubelet its flags.
const KubeadmFlagsFile = "/var/lib/kubelet/kubeadm-flags.env"

// KubeletSources is what the host tells of how its kubelet is started.
type KubeletSources struct {
	// Service is the kubelet's unit, or the usual one where none is installed. It is nil until it has been read.
	// On a new node, one word in KubeadmFlagsFile stands for all that kubeadm will write there.
	Service *systemd.Service
	// File is the kubelet's own file, or nil if kubeadm has yet to write it.
	File *model.View
	// DropIns are the files of its --config-dir, in order, and DropInsErr is why they could not all be read.
	DropIns    []*input.File
	DropInsErr error
	// CredentialProviders are the names in the files of its --image-credential-provider-config.
	CredentialProviders []string
}

// Kubelet is the settings that the host's kubelet will run with, and how much of them is known.
type Kubelet struct {
	*model.KubeletSettings
	// Strays are the words of its command line that make no argument.
	Strays []*yamldoc.Node
	// Wrapped tells that the unit starts a script or another program, so that the command line is not known.
	Wrapped bool
	// ByKubeadm tells that kubeadm has yet to write its file, and Known that the whole document is at hand.
	ByKubeadm, Known bool
	// Patched holds what kubeadm's patches set, which is known even where the rest is not.
	Patched *yamldoc.Node
}

func newKubelet(p *Plan) *Kubelet {
	sources := p.KubeletSources
	k := &Kubelet{ByKubeadm: sources.File == nil, Patched: &yamldoc.Node{Kind: yamldoc.Map}}
	args := k.readCommand(p)
	view := cmp.Or(sources.File, p.View)
	document := view.Kubelet
	if k.Known = document != nil; k.ByKubeadm {
		k.Known = (p.Is(Init) && p.File.Init != nil || p.Stored != nil && document != nil) && ConfigOf(args) == model.KubeletConfigPath
	}
	apply := func(files []*input.File) {
		if len(files) > 0 {
			document = &model.Document{Root: patched.Onto(cmp.Or(document, &model.Document{Root: k.Patched}).Root, input.KubeletTarget, files, view.Kubeadm)}
			k.Patched = patched.Onto(k.Patched, input.KubeletTarget, files, view.Kubeadm)
		}
	}
	if k.ByKubeadm || p.IsUpgrade() && view.Name == model.KubeletConfigPath {
		apply(p.Patches)
	}
	apply(asMergePatches(sources.DropIns))
	k.KubeletSettings = view.KubeletWith(p.Node, document, args)
	k.Known = k.Known && sources.DropInsErr == nil && (sources.Service == nil || sources.Service.Err == nil) && (!k.Wrapped || p.KubeletConfig != "")
	return k
}

// ConfigOf returns the file that a kubelet's --config names, or "". Its working directory is taken to be the root.
func ConfigOf(args model.Args) string {
	if file := args.Value("config"); file != "" {
		return path.Join("/", file)
	}
	return ""
}

// asMergePatches gives drop-ins the form in which the kubelet applies them.
func asMergePatches(dropIns []*input.File) []*input.File {
	var patches []*input.File
	for _, file := range dropIns {
		patches = append(patches, &input.File{Parts: file.Parts, Patch: &input.Patch{Target: input.KubeletTarget, Type: input.MergePatch}})
	}
	return patches
}

// readCommand returns the arguments that the kubelet will have after the operation.
func (k *Kubelet) readCommand(p *Plan) model.Args {
	service := p.KubeletSources.Service
	if service == nil {
		return nil
	}
	program := slices.IndexFunc(service.Command, func(word systemd.Word) bool { return isKubelet(word.Text) })
	if k.Wrapped = program < 0; k.Wrapped {
		return p.kubeadmFlags()
	}
	var all model.Args
	words := service.Command[program+1:]
	fromKubeadm := func(word systemd.Word) bool { return service.FileOf(word).Path == KubeadmFlagsFile }
	if i := slices.IndexFunc(words, fromKubeadm); i >= 0 && p.IsNew() {
		all, k.Strays = model.ReadWords(words[:i], catalog.Kubelet)
		all, words = append(all, p.kubeadmFlags()...), words[i+1:]
	}
	if p.IsUpgrade() && model.UpgradeCleansFlagsFile(p.Kubeadm.Release) {
		words = slices.DeleteFunc(slices.Clone(words), func(word systemd.Word) bool {
			return fromKubeadm(word) && strings.HasPrefix(word.Text, "--pod-infra-container-image=")
		})
	}
	args, strays := model.ReadWords(words, catalog.Kubelet)
	k.Strays = append(k.Strays, strays...)
	return append(all, args...)
}

// isKubelet knows the program under its own name, or with a version after it.
func isKubelet(program string) bool {
	version, ok := strings.CutPrefix(path.Base(program), "kubelet")
	return ok && strings.Trim(version, "-_.v0123456789") == "" && !strings.ContainsAny(program, " =")
}

// kubeadmFlags returns what kubeadm will write to KubeadmFlagsFile, as far as it can matter to a check.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/phases/kubelet/flags.go
func (p *Plan) kubeadmFlags() model.Args {
	if !p.IsNew() {
		return nil
	}
	var own []string
	if name := p.Node.Get("nodeRegistration.name").Str(); name != "" && name != strings.ToLower(p.Hostname) {
		own = []string{"--hostname-override=" + name}
	}
	return append(model.ArgsInWords(own, catalog.Kubelet), model.KubeletArgs(p.Node)...)
}

// Setting returns the value at a dotted path of the KubeletConfiguration after flags, patches and defaults, and whether it is known.
// An unknown one has the value that holds if nothing out of sight changes it.
func (k *Kubelet) Setting(field string) (value *yamldoc.Node, known bool) {
	value = k.Value(field)
	return value, !value.Broken && (k.Known || k.HasFlag(field) || k.Patched.At(field).IsSet())
}

// RootDir returns the directory of the kubelet's state.
func (k *Kubelet) RootDir() string { return cmp.Or(k.Flag("root-dir").Str(), "/var/lib/kubelet") }
