// Package targets makes what kubeadm applies patches to, under a default configuration.
package targets

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/kubernetes/cmd/kubeadm/app/componentconfigs"
	"k8s.io/kubernetes/cmd/kubeadm/app/constants"
	"k8s.io/kubernetes/cmd/kubeadm/app/phases/addons/dns"
	"k8s.io/kubernetes/cmd/kubeadm/app/phases/addons/proxy"
	"k8s.io/kubernetes/cmd/kubeadm/app/phases/controlplane"
	"k8s.io/kubernetes/cmd/kubeadm/app/phases/etcd"
	"k8s.io/kubernetes/cmd/kubeadm/app/util"
	"k8s.io/kubernetes/cmd/kubeadm/app/util/config"

	"github.com/kubeadm-lint/kubeadm-lint/tools/catalog/probe/emit"
)

// All returns the static pods and, as YAML, the other targets, by their names in a patch's name.
func All() (pods map[string]corev1.Pod, others map[string][]byte) {
	cfg, err := config.DefaultedStaticInitConfiguration()
	emit.Check(err)
	pods = controlplane.GetStaticPodSpecs(&cfg.ClusterConfiguration, &cfg.LocalAPIEndpoint, nil)
	pods[constants.Etcd] = etcd.GetEtcdPodSpec(&cfg.ClusterConfiguration, &cfg.LocalAPIEndpoint, "node", nil)
	kubelet, err := cfg.ComponentConfigs[componentconfigs.KubeletGroup].Marshal()
	emit.Check(err)

	return pods, map[string][]byte{
		"kubeletconfiguration": kubelet,
		"corednsdeployment":    addon(dns.CoreDNSDeployment),
		"kubeproxydaemonset":   addon(proxy.KubeProxyDaemonSet19),
	}
}

func addon(template string) []byte {
	text, err := util.ParseTemplate(template, map[string]any{
		"Image": "image", "Replicas": 2, "DeploymentName": constants.CoreDNSDeploymentName,
		"ControlPlaneTaintKey": constants.LabelNodeRoleControlPlane,
		"ProxyConfigMap":       constants.KubeProxyConfigMap, "ProxyConfigMapKey": constants.KubeProxyConfigMapKey,
	})
	emit.Check(err)
	return text
}
