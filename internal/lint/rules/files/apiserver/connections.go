package apiserver

import (
	"net/url"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/staging/src/k8s.io/apiserver/pkg/server/egressselector/config.go

var connectionTopic = rule.Topic{
	Title: "Egress and tracing",
	Rules: []*rule.Rule{egressSelection, tracing},
	Check: func(p *rule.Pass) {
		for _, d := range p.OfKind(input.EgressKind) {
			checkEgress(p, d.Root)
		}
		for _, d := range p.OfKind(input.TracingKind) {
			expect.Tracing(p, tracing, d.Root)
		}
	},
}

const (
	egressExample = "apiVersion: apiserver.k8s.io/v1beta1\nkind: EgressSelectorConfiguration\negressSelections:\n" +
		"  - name: cluster\n    connection:\n      proxyProtocol: GRPC\n"
	tracingExample = exampleVersion + "kind: TracingConfiguration\n"
)

var egressSelection = &rule.Rule{
	ID:       "egress-selection",
	Severity: finding.Error,
	Summary:  "The API server refuses an egress selection.",
	Detail: "The names are cluster, controlplane and etcd, once each. GRPC needs a socket, HTTPConnect a socket or https with a client certificate, " +
		"and Direct no transport. An http URL passes validation, but kube-apiserver then crashes.",
	Bad:  egressExample,
	Good: egressExample + "      transport:\n        uds:\n          udsName: /etc/kubernetes/konnectivity/server.socket\n",
}

var tracing = &rule.Rule{
	ID:       "apiserver-tracing",
	Severity: finding.Error,
	Summary:  "The API server refuses the endpoint or the sampling rate of its traces.",
	Detail:   "The endpoint is a gRPC target, not an http URL, and the rate counts per million.",
	Bad:      tracingExample + "endpoint: http://collector.example.com:4317\n",
	Good:     tracingExample + "endpoint: collector.example.com:4317\n",
}

func checkEgress(p *rule.Pass, root *yamldoc.Node) {
	names, seen := []string{"cluster", "controlplane", "etcd"}, expect.Seen{}
	for _, selection := range root.Get("egressSelections").Items() {
		name := selection.Get("name")
		switch lower := strings.ToLower(name.Str()); {
		case name.Str() == "master": // the former name, which still works
			seen.Once(p, egressSelection, name, "controlplane")
		case slices.Contains(names, lower):
			seen.Once(p, egressSelection, name, lower)
		default:
			expect.Choice(p, egressSelection, name, names...)
		}
		checkConnection(p, selection.Get("connection"))
	}
}

func checkConnection(p *rule.Pass, connection *yamldoc.Node) {
	protocol, transport := connection.Get("proxyProtocol"), connection.Get("transport")
	needSocket := func() {
		expect.Value(p, egressSelection, transport.Get("uds", "udsName"), "the path of the proxy's socket under transport.uds")
	}
	expect.Choice(p, egressSelection, protocol, "Direct", "GRPC", "HTTPConnect")
	switch protocol.Str() {
	case "Direct":
		expect.Without(p, egressSelection, transport, "for a direct connection")
	case "GRPC":
		needSocket()
	case "HTTPConnect":
		if chosen := expect.One(p, egressSelection, transport, "tcp", "uds"); chosen != nil && chosen.Name == "tcp" {
			checkTCP(p, chosen)
		} else if chosen != nil {
			needSocket()
		}
	}
}

func checkTCP(p *rule.Pass, tcp *yamldoc.Node) {
	address := tcp.Get("url")
	if _, err := url.Parse(address.Str()); err != nil || !strings.HasPrefix(address.Str(), "https://") {
		p.Report(egressSelection, address, "%s is not an https URL", words.Show(address)).Remedy("use https:// with a tlsConfig, or a socket under uds")
		return
	}
	expect.Value(p, egressSelection, tcp.Get("tlsConfig", "clientCert"), "the path of a client certificate under tlsConfig")
	expect.Value(p, egressSelection, tcp.Get("tlsConfig", "clientKey"), "the path of its key under tlsConfig")
}
