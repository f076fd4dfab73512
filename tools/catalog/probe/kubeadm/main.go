// Command kubeadm prints the kinds, gates, phases and constants of one kubeadm release.
package main

import (
	"io"
	"reflect"
	"strings"
	"unsafe"

	"github.com/spf13/cobra"
	"k8s.io/kubernetes/cmd/kubeadm/app/apis/kubeadm/scheme"
	"k8s.io/kubernetes/cmd/kubeadm/app/cmd"
	"k8s.io/kubernetes/cmd/kubeadm/app/cmd/phases/workflow"
	"k8s.io/kubernetes/cmd/kubeadm/app/constants"
	"k8s.io/kubernetes/cmd/kubeadm/app/features"

	"github.com/kubeadm-lint/kubeadm-lint/tools/catalog/probe/emit"
)

func main() {
	emit.Kinds(scheme.Scheme)
	for name, feature := range features.InitFeatureGates {
		spec := feature.FeatureSpec
		if feature.DeprecationMessage != "" {
			spec.PreRelease = "DEPRECATED"
		}
		emit.Gate("kubeadm", name, spec, nil)
	}
	emit.Name("constant", "etcd", constants.DefaultEtcdVersion)
	emit.Name("constant", "etcd-for-previous", previousEtcd())
	emit.Name("constant", "coredns", constants.CoreDNSVersion)
	emit.Name("constant", "pause", constants.PauseVersion)

	root := cmd.NewKubeadmCommand(nil, io.Discard, io.Discard)
	for _, words := range [][]string{{"init"}, {"join"}, {"reset"}, {"upgrade", "apply"}, {"upgrade", "node"}} {
		command, _, err := root.Find(words)
		emit.Check(err)
		if runner := runnerOf(command); runner != nil {
			phases("phase:"+strings.Join(words, "-"), "", runner.Phases)
		}
	}
}

// previousEtcd returns the etcd that this kubeadm gives a cluster of the minor before its own.
func previousEtcd() string {
	return constants.SupportedEtcdVersion[uint8(constants.CurrentKubernetesVersion.Minor()-1)]
}

// runnerOf finds a command's runner from the variable behind --skip-phases.
// The subcommands would be simpler to read, but they leave out hidden phases, which can be skipped too.
func runnerOf(command *cobra.Command) *workflow.Runner {
	flag := command.Flags().Lookup("skip-phases")
	if flag == nil {
		return nil
	}
	var runner workflow.Runner
	offset := unsafe.Offsetof(runner.Options) + unsafe.Offsetof(runner.Options.SkipPhases)
	variable := reflect.ValueOf(flag.Value).Elem().FieldByName("value").UnsafePointer()
	return (*workflow.Runner)(unsafe.Add(variable, -int(offset)))
}

func phases(list, parent string, all []workflow.Phase) {
	for _, phase := range all {
		if phase.RunAllSiblings && parent == "" {
			continue
		}
		name, _, _ := strings.Cut(strings.ToLower(phase.Name), " ")
		emit.Name(list, parent+name, "")
		phases(list, parent+name+"/", phase.Phases)
	}
}
