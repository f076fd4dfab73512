package controlplane

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/staging/src/k8s.io/apiserver/pkg/server/options/etcd.go

func (c command) storage() {
	c.choice("storage-backend", "etcd3", "")
	c.choice("storage-media-type", "application/vnd.kubernetes.protobuf", "application/json", "application/yaml", "")
	c.together("etcd-certfile", "etcd-keyfile")
	if servers, complete := c.members("etcd-servers"); c.Given("etcd-servers") != nil && complete && len(servers) == 0 {
		c.Report(flagValue, c.Value("etcd-servers"), "'etcd-servers' is empty, so the API server has no etcd to store its data in").Remedy("name the servers, or remove the argument")
	}
	for _, server := range c.givenMembers("etcd-servers") {
		if strings.ContainsAny(server.text, "; ") {
			c.Report(flagValue, server.in, "%s is not the address of one server", words.Quote(server.text)).Remedy("put only a comma between the servers")
		}
	}
	for _, override := range c.givenMembers("etcd-servers-overrides") {
		resource, servers, _ := strings.Cut(override.text, "#")
		emptyServer := catalog.EtcdOverridesAreParsed.In(c.Release) && slices.Contains(strings.Split(servers, ";"), "")
		if strings.Count(override.text, "#") != 1 || strings.Count(resource, "/") != 1 || emptyServer {
			c.Report(flagValue, override.in, "%s is not of the form group/resource#servers", words.Quote(override.text)).
				Remedy("write, for example, /events#https://a:2379;https://b:2379, with ';' between the servers")
		}
	}
	caches := c.IsOn("watch-cache")
	for _, size := range c.givenMembers("watch-cache-sizes") {
		_, count, _ := strings.Cut(size.text, "#")
		if n, err := strconv.Atoi(count); (err != nil || n < 0) && caches {
			c.Report(flagValue, size.in, "%s is not of the form resource#size", words.Quote(size.text)).Remedy("write, for example, secrets#0")
		}
	}
	if events, _ := c.number("watch-cache-max-events"); events != 0 {
		c.within(limit{"watch-cache-max-events", 100, unlimited})
	}
	if reload := "encryption-provider-config-automatic-reload"; c.Given(reload) != nil && c.IsOn(reload) {
		c.flagNeeds(reload, "encryption-provider-config")
	}
}
