// Command kube-scheduler prints the flags, gates, kinds and plugins of one scheduler release.
package main

import (
	_ "k8s.io/component-base/logs/json/register"
	"k8s.io/kubernetes/cmd/kube-scheduler/app"
	"k8s.io/kubernetes/pkg/scheduler/apis/config/scheme"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins"

	"github.com/kubeadm-lint/kubeadm-lint/tools/catalog/probe/emit"
)

func main() {
	emit.CommandFlags("kube-scheduler", app.NewSchedulerCommand())
	emit.Gates("kube-scheduler")
	emit.Kinds(scheme.Scheme)
	for name := range plugins.NewInTreeRegistry() {
		emit.Name("scheduler-plugin", name, "")
	}
	defaultPlugins()
	extensionPoints()
}
