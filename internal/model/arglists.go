package model

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
)

// ArgList is a field that holds a component's extra arguments.
type ArgList struct {
	Kind, Path string
	Component  catalog.Component
}

// ArgLists lists them all.
var ArgLists = []ArgList{
	{input.ClusterKind, "apiServer.extraArgs", catalog.APIServer},
	{input.ClusterKind, "controllerManager.extraArgs", catalog.ControllerManager},
	{input.ClusterKind, "scheduler.extraArgs", catalog.Scheduler},
	{input.ClusterKind, "etcd.local.extraArgs", catalog.Etcd},
	{input.InitKind, "nodeRegistration.kubeletExtraArgs", catalog.Kubelet},
	{input.JoinKind, "nodeRegistration.kubeletExtraArgs", catalog.Kubelet},
}
