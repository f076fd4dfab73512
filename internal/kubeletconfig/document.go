package kubeletconfig

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/rewrite"
	"github.com/kubeadm-lint/kubeadm-lint/internal/secret"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// document is a well-formed document with the text that it came from.
type document struct {
	input.Part
	text string
	file *input.File
}

// parse reads a text that has to be one document of a kind.
func parse(name, text, kind string) (document, error) {
	file := input.Parse(name, []byte(text), "")
	part, err := file.Document(kind)
	return document{part, text, file}, err
}

func (d document) resolvConf() *yamldoc.Node { return d.Root.Get("resolvConf") }

func (d document) masker() *secret.Masker { return secret.NewMasker(d.file.Source, d.Root) }

func (d document) input() rewrite.Input {
	return rewrite.Input{Name: d.file.Name, Content: []byte(d.text)}
}

// Leaks reports whether a KubeletConfiguration has the resolvConf that kubeadm fills in on a host with systemd-resolved.
func Leaks(kubelet input.Part) bool {
	return kubelet.Root.Get("resolvConf").Str() == model.ResolvedResolvConf
}
