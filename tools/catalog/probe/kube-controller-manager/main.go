// Command kube-controller-manager prints the flags, gates and controllers of one controller manager release.
package main

import (
	_ "k8s.io/component-base/logs/json/register"
	"k8s.io/kubernetes/cmd/kube-controller-manager/app"

	"github.com/kubeadm-lint/kubeadm-lint/tools/catalog/probe/emit"
)

func main() {
	emit.CommandFlags("kube-controller-manager", app.NewControllerManagerCommand())
	emit.Gates("kube-controller-manager")
	for name, controller := range app.NewControllerDescriptors() {
		emit.Name("controller", name, emit.JoinGates(controller.GetRequiredFeatureGates()))
	}
	for alias, name := range app.ControllerAliases() {
		emit.Name("controller-alias", alias, name)
	}
	emit.Names("controller-off-by-default", app.ControllersDisabledByDefault())
}
