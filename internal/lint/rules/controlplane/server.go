package controlplane

import (
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/staging/src/k8s.io/apiserver/pkg/server/options/serving.go
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/staging/src/k8s.io/apiserver/pkg/server/options/authentication.go

// server checks the flags that the three Kubernetes components share.
func (c command) server() {
	c.serving()
	c.requestHeaders()
	c.logging()
	c.metrics()
	c.versions()
}

// needsGate expects a gate to be on if the file sets a flag.
func (c command) needsGate(flag, gate string) {
	if n := c.filled(flag); n != nil && !c.Value("feature-gates").Broken {
		expect.NeedsGate(c.Pass, flagNeedsGate, n, "'"+flag+"'", c.Gates(), gate)
	}
}

func (c command) serving() {
	c.together("tls-cert-file", "tls-private-key-file")
	if n := c.Given("tls-min-version"); n != nil {
		expect.TLSVersion(c.Pass, flagValue, n)
	}
	if suites := c.cipherSuites(c.givenMembers("tls-cipher-suites")); suites != nil && !c.IsOn("disable-http2-serving") {
		expect.HTTP2Suite(c.Pass, flagValue, suites, c.Value("tls-min-version"))
	}
	seen := map[int64]bool{}
	for _, curve := range c.givenMembers("tls-curve-preferences") {
		id, _ := strconv.ParseInt(curve.text, 0, 32)
		if expect.Curve(c.Pass, flagValue, curve.in, id) && seen[id] {
			c.Report(flagValue, curve.in, "%d is listed twice", id).Remedy("remove one")
		}
		seen[id] = true
	}
}

// cipherSuites returns the members as a list if there are any and all name a suite, or else nil.
func (c command) cipherSuites(suites []member) *yamldoc.Node {
	known := len(suites) > 0
	for _, suite := range suites {
		known = c.named(flagValue, suite, "cipher suite", catalog.CipherSuites) && known
	}
	if !known {
		return nil
	}
	list := suites[0].in.Instead(yamldoc.List, "")
	list.KeyPos = list.Pos
	for _, suite := range suites {
		list.Add("", yamldoc.String, suite.text)
	}
	return list
}

func (c command) requestHeaders() {
	for _, flag := range []string{
		"requestheader-allowed-names", "requestheader-extra-headers-prefix", "requestheader-group-headers", "requestheader-username-headers",
	} {
		for _, header := range c.givenMembers(flag) {
			if strings.TrimSpace(header.text) == "" {
				c.Report(flagValue, header.in, "'%s' has an empty member", flag).Remedy("remove the spare comma")
			}
		}
	}
	const uidFlag = "requestheader-uid-headers"
	c.needsGate(uidFlag, "RemoteRequestHeaderUID")
	headers, standard := c.givenMembers(uidFlag), false
	for _, header := range headers {
		standard = standard || strings.EqualFold(header.text, "X-Remote-Uid")
	}
	if len(headers) > 0 && !standard {
		c.Report(flagValue, headers[0].in, "'%s' lacks X-Remote-Uid, which aggregated APIs need", uidFlag).Remedy("add X-Remote-Uid")
	}
}
