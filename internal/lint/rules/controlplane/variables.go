package controlplane

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/pkg/apis/core/validation/validation.go
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/pkg/kubelet/config/common.go

const proxyVariable = rule.Cluster + "apiServer:\n  extraEnvs:\n  - name: HTTPS_PROXY\n"

var podVariable = &rule.Rule{
	ID:       "pod-variable",
	Severity: finding.Error,
	Summary:  "An extra environment variable keeps a static pod from starting.",
	Detail: "A static pod starts before there is an API server, so it cannot take values from Secrets or ConfigMaps. " +
		"etcd exits if a variable and a flag give the same setting. With patches.directory set this is a warning.",
	Bad:  proxyVariable + "    valueFrom:\n      secretKeyRef:\n        name: proxy\n        key: url\n",
	Good: proxyVariable + "    value: http://proxy.example.com:3128\n",
}

func (c command) variables() {
	items := c.Section.Get("extraEnvs").Items()
	if len(items) == 0 {
		return
	}
	flags := map[string]bool{}
	for _, arg := range c.Args {
		flags[arg.Name] = flags[arg.Name] || !arg.IsVariable()
	}
	readsVariables := c.Component == catalog.Etcd && c.lacks("config-file")
	later := map[string]bool{}
	for _, item := range slices.Backward(items) {
		name := item.Get("name")
		if later[name.Str()] && name.Str() != "" {
			c.Report(podVariable, name, "kubeadm drops this for a later variable of the same name").Remedy("keep one of them").Warn()
			continue
		}
		later[name.Str()] = true
		c.variableName(name)
		c.variableSource(item)
		if flag, ok := model.EtcdFlagOf(name.Str()); ok && flags[flag] && flag != "version" && readsVariables {
			c.Report(podVariable, name, "etcd refuses %s beside the flag '%s'", name.Str(), flag).Remedy("set it in extraArgs alone")
		}
	}
}

func (c command) variableName(n *yamldoc.Node) {
	name := n.Str()
	valid := name != "" && !strings.ContainsFunc(name, func(r rune) bool { return r == '=' || r < ' ' || r > '~' })
	// The kubelet held static pods to the strict form for longer than the API server held other pods.
	if !catalog.RelaxedVariableNames.In(c.Pass.Release) {
		valid = expect.IsWord(name, expect.Alphanumerics+"_-.", "") && !strings.ContainsAny(name[:1], expect.Digits) && name != "." && !strings.HasPrefix(name, "..")
	}
	if !valid {
		// What follows a '=' may be a secret.
		c.Report(podVariable, n, "this is not a valid name for a variable").Remedy("use letters, digits and '_', and put the value in 'value'").HideWords()
	}
}

func (c command) variableSource(item *yamldoc.Node) {
	from := item.Get("valueFrom")
	if !from.IsSet() || from.Broken {
		return
	}
	sources := slices.DeleteFunc(slices.Clone(from.Entries()), func(source *yamldoc.Node) bool { return !source.IsSet() })
	if len(sources) != 1 || !item.Get("value").IsZero() {
		c.Report(podVariable, from, "a variable takes either a value or exactly one source").Remedy("keep one of them")
		return
	}
	switch source := sources[0]; source.Name {
	case "secretKeyRef", "configMapKeyRef", "fileKeyRef":
		c.Report(podVariable, source, "a static pod of kubeadm's cannot use a %s", source.Name).Remedy("give the value itself")
	case "fieldRef":
		expect.OneOf(c.Pass, podVariable, source.Get("apiVersion"), "v1", "")
		field := source.Get("fieldPath")
		if !strings.HasPrefix(field.Str(), "metadata.labels['") && !strings.HasPrefix(field.Str(), "metadata.annotations['") && field.Str() != "spec.host" {
			expect.OneOf(c.Pass, podVariable, field, "metadata.name", "metadata.namespace", "metadata.uid", "spec.nodeName", "spec.serviceAccountName",
				"status.hostIP", "status.hostIPs", "status.podIP", "status.podIPs")
		}
	case "resourceFieldRef":
		resource := source.Get("resource")
		if !strings.HasPrefix(resource.Str(), "limits.hugepages-") && !strings.HasPrefix(resource.Str(), "requests.hugepages-") {
			expect.OneOf(c.Pass, podVariable, resource, "limits.cpu", "limits.memory", "limits.ephemeral-storage", "requests.cpu", "requests.memory", "requests.ephemeral-storage")
		}
	}
}
