// Command kube-proxy prints the gates and kinds of one kube-proxy release.
package main

import (
	_ "k8s.io/component-base/logs/json/register"
	"k8s.io/kubernetes/cmd/kube-proxy/app"
	"k8s.io/kubernetes/pkg/proxy/apis/config/scheme"

	"github.com/kubeadm-lint/kubeadm-lint/tools/catalog/probe/emit"
)

func main() {
	emit.CommandFlags("kube-proxy", app.NewProxyCommand())
	emit.Gates("kube-proxy")
	emit.Kinds(scheme.Scheme)
}
