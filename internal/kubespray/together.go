package kubespray

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/origin"
)

// The names that kubespray gives its files in kube_config_dir.
const (
	initFile    = "kubeadm-config.yaml"
	kubeletFile = "kubelet-config.yaml"
	flagsFile   = "kubelet.env"
)

// node is one host's files by their paths. Each is taken out as it is linted.
type node map[string]*origin.File

// lintTogether lints each file once, together with those that its reader also reads.
func lintTogether(linter *lint.Linter, files node) (findings []finding.Finding) {
	left := maps.Clone(files)
	patches := left.takePatches()
	if config := left.take(initFile, ""); config != nil {
		findings = linter.Together(lint.Node{Files: []*input.File{config}, Patches: patches, Read: left.read}).Findings
	} else {
		for _, patch := range patches {
			findings = append(findings, linter.Parsed(patch).Findings...)
		}
	}
	findings = append(findings, unreadPatches(patches)...)
	findings = append(findings, lintKubelet(linter, left.take(kubeletFile, ""), left.take(flagsFile, input.AsKubeletFlags))...)
	for _, name := range slices.Sorted(maps.Keys(left)) {
		// The webhooks' kubeconfigs count only where a flag names them.
		if file := left.parse(name, ""); !file.IsForeign() {
			findings = append(findings, linter.Parsed(file).Findings...)
		}
	}
	return findings
}

// UnreadPatch is the rule of a finding about a patch of the kubelet's configuration.
const UnreadPatch = "unread-patch"

func unreadPatches(patches []*input.File) (findings []finding.Finding) {
	for _, file := range patches {
		if file.Patch != nil && file.Patch.Target == input.KubeletTarget {
			findings = append(findings, finding.Finding{
				File: file.Name, Line: 1, Column: 1, Severity: finding.Warning, Rule: UnreadPatch,
				Message: "this patch changes kubeadm's file for the kubelet, and kubespray has the kubelet read a file of its own",
				Hint:    "move the settings to kubelet_config_extra_args",
			})
		}
	}
	return findings
}

// lintKubelet lints the kubelet's file and its flags. Either may be nil, if it could not be rendered.
func lintKubelet(linter *lint.Linter, config, flags *input.File) []finding.Finding {
	var alone lint.Result
	if config != nil {
		alone = linter.Parsed(config)
	}
	switch {
	case flags == nil:
		return alone.Findings
	case config == nil || alone.View.Kubelet == nil || flags.Service == nil:
		return append(alone.Findings, linter.Parsed(flags).Findings...)
	}
	args, strays := model.ReadWords(input.KubeletWords(flags.Service), catalog.Kubelet)
	whole := lint.Kubelet{Args: args, Strays: strays, Document: alone.View.Kubelet, Files: []*input.File{flags, config}}
	return finding.Superseded(alone.Findings, linter.Kubelet(whole, alone.View.Target)...)
}

func (n node) read(name string) ([]byte, error) {
	file := n[name]
	if file == nil {
		return nil, fs.ErrNotExist
	}
	delete(n, name)
	return []byte(file.Text), nil
}

func (n node) parse(name, as string) *input.File {
	content, _ := n.read(name) // the name is one of its own
	return input.Parse(name, content, as)
}

// take returns the file with a base name, or nil.
func (n node) take(base, as string) *input.File {
	for name := range n {
		if path.Base(name) == base {
			return n.parse(name, as)
		}
	}
	return nil
}

// takePatches knows them by the type in their names, which kubespray always writes.
func (n node) takePatches() (patches []*input.File) {
	for _, name := range slices.Sorted(maps.Keys(n)) {
		if strings.Contains(path.Base(name), "+") {
			patches = append(patches, n.parse(name, input.AsPatchDirectory))
		}
	}
	input.OrderPatches(patches)
	return patches
}
