package config

import "github.com/kubeadm-lint/kubeadm-lint/internal/catalog"

// ArgList is a field that holds a component's extra arguments.
type ArgList struct {
	Kind, Path string
	Component  catalog.Component
}

// ArgLists lists them all.
var ArgLists = []ArgList{
	{ClusterKind, "apiServer.extraArgs", catalog.APIServer},
	{ClusterKind, "controllerManager.extraArgs", catalog.ControllerManager},
	{ClusterKind, "scheduler.extraArgs", catalog.Scheduler},
	{ClusterKind, "etcd.local.extraArgs", catalog.Etcd},
	{InitKind, "nodeRegistration.kubeletExtraArgs", catalog.Kubelet},
	{JoinKind, "nodeRegistration.kubeletExtraArgs", catalog.Kubelet},
}
