package flags

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// CheckAdded checks the names, types and gates of the arguments that a patch adds to a static pod, or systemd to the kubelet.
func CheckAdded(p *rule.Pass, component catalog.Component, args model.Args) {
	first := len(p.Reports)
	reader := newProgram(p, component)
	// A patch does not show which image of etcd runs.
	reader.unknownVersion = reader.unknownVersion || component == catalog.Etcd
	for _, arg := range args {
		reader.checkArguments(model.Args{arg}, nil)
	}
	if _, hasFlag := reader.lookUp("feature-gates"); hasFlag {
		reader.checkSettings(model.NewGates(component, reader.release, nil, args), args)
	}
	// A name and its value are one word here, which an edit of either would replace whole.
	for _, report := range p.Reports[first:] {
		report.Edit = nil
	}
}

// CheckKubeletGates checks each of the featureGates that a patch sets. What they depend on may be set elsewhere.
func CheckKubeletGates(p *rule.Pass, mapping *yamldoc.Node) {
	newProgram(p, catalog.Kubelet).checkSettings(model.NewGates(catalog.Kubelet, p.Release, mapping, nil), nil)
}

// CheckKubeletDependencies checks what the gates of a kubelet's command line depend on.
// The kubelet applies its flag alone before it reads its file, so the flag has to stand by itself too.
func CheckKubeletDependencies(p *rule.Pass, settings *model.KubeletSettings) {
	kubelet, gates := newProgram(p, catalog.Kubelet), model.NewGates(catalog.Kubelet, p.Release, nil, settings.Args)
	if len(gates.Settings) > 0 && kubelet.checkDependencies(gates) {
		kubelet.checkDependencies(settings.Gates())
	}
}
