package controlplane

import (
	"regexp"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kube-apiserver/app/options/validation.go
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/pkg/controlplane/apiserver/options/validation.go
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/staging/src/k8s.io/apiserver/pkg/server/options/server_run_options.go

var runLimits = []limit{
	{"goaway-chance", 0, 0.02},
	{"livez-grace-period", 0, unlimited},
	{"min-request-timeout", 0, unlimited},
	{"shutdown-delay-duration", 0, unlimited},
	{"shutdown-watch-termination-grace-period", 0, unlimited},
	{"storage-initialization-timeout", 0, unlimited},
}

func (c command) apiServer() {
	c.serviceRanges()
	if c.isUsual() {
		return
	}
	c.within(limit{"apiserver-count", 1, unlimited}, limit{"kubernetes-service-node-port", 0, 65535}, limit{"secure-port", 1, 65535},
		limit{"request-timeout", aboveZero, unlimited})
	c.warnIf(!c.checksRunOptions(), func() {
		c.within(runLimits...)
		c.transportSecurity()
	})
	c.origins()
	c.server()
	c.authentication()
	c.authorization()
	c.admission()
	c.audit()
	c.storage()
	c.apis()
	c.neededOfAPIServer()
	c.nodePorts()
	c.outgoingCalls()
	c.concurrency()
	c.apiServerProbes()
	c.choice("endpoint-reconciler-type", "lease", "master-count", "none", "")
	for _, flag := range []string{"peer-ca-file", "peer-advertise-ip", "peer-advertise-port"} {
		c.needsGate(flag, "UnknownVersionInteroperabilityProxy")
	}
	c.longerThan("coordinated-leadership-lease-duration", "coordinated-leadership-renew-deadline")
	c.longerThan("coordinated-leadership-renew-deadline", "coordinated-leadership-retry-period")
	if c.Has("coordinated-leadership-retry-period") && c.Gates().Enabled("CoordinatedLeaderElection") {
		c.within(limit{"coordinated-leadership-retry-period", aboveZero, unlimited})
	}
	c.cloudProvider()
	c.eachOf("disable-pod-subresources", "attach", "dynamic", "ephemeralcontainers", "eviction", "exec", "log", "portforward", "proxy", "resize")
}

func (c command) checksRunOptions() bool { return catalog.RunOptionsAreValidated.In(c.Release) }

func (c command) longerThan(long, short string) {
	at := c.firstGiven(short, long)
	if at == nil {
		return
	}
	a, knowsA := c.number(long)
	if b, knowsB := c.number(short); knowsA && knowsB && a <= b {
		c.Report(conflictingFlags, at, "'%s' (%s) is not longer than '%s' (%s)", long, c.text(long), short, c.text(short)).
			Remedy("lengthen the first or shorten the second")
	}
}

func (c command) transportSecurity() {
	for _, directive := range c.givenMembers("strict-transport-security-directives") {
		if text := directive.text; text != "includeSubDomains" && text != "preload" && (!strings.HasPrefix(text, "max-age=") || strings.Count(text, "=") != 1) {
			c.Report(flagValue, directive.in, "%s is not a directive of Strict-Transport-Security", words.Quote(text)).
				Remedy("use max-age=SECONDS, includeSubDomains and preload, with commas and no spaces between them")
		}
	}
}

func (c command) origins() {
	for _, origin := range c.givenMembers("cors-allowed-origins") {
		pattern := origin.text
		if _, err := regexp.Compile(pattern); err != nil {
			c.Report(flagValue, origin.in, "the origin %s is not a regular expression", words.Quote(pattern)).Remedy(`write, for example, //example\.com(:|$)`)
		} else if !strings.Contains(pattern, "^") && !strings.Contains(pattern, "//") || !strings.ContainsAny(pattern, "$:") {
			c.Report(flagValue, origin.in, "the pattern %s does not mark both the start and the end of an origin's host name", words.Quote(pattern)).
				Remedy(`begin it with ^ or //, and end it with $ or :, as in //example\.com(:|$)`).WarnIf(!c.checksRunOptions())
		}
	}
}

func (c command) nodePorts() {
	at := c.firstGiven("kubernetes-service-node-port", "service-node-port-range")
	if at == nil || c.Value("service-node-port-range").Broken {
		return
	}
	first, last, _ := model.ParsePortRange(c.text("service-node-port-range"))
	if port, ok := c.number("kubernetes-service-node-port"); ok && port > 0 && (int(port) < first || int(port) > last) {
		c.Report(conflictingFlags, at, "the node port %v lies outside 'service-node-port-range'", port).Remedy("use a port from %d to %d", first, last)
	}
}

func (c command) outgoingCalls() {
	// The API server starts all the same. Without its kubelets, logs and exec fail; a cluster may have no aggregated API.
	c.together("kubelet-client-certificate", "kubelet-client-key")
	c.warnIf(true, func() { c.together("proxy-client-cert-file", "proxy-client-key-file") })

	const flag = "kubelet-preferred-address-types"
	types := []string{"InternalIP", "ExternalIP", "InternalDNS", "ExternalDNS", "Hostname"}
	given, complete := c.members(flag)
	oneIsRight := !complete || slices.ContainsFunc(given, func(m member) bool { return slices.Contains(types, m.text) })
	c.warnIf(oneIsRight, func() { c.eachOf(flag, types...) })
}

func (c command) concurrency() {
	const reads, writes = "max-requests-inflight", "max-mutating-requests-inflight"
	if c.firstGiven(reads, writes) == nil {
		return
	}
	fair := c.IsOn("enable-priority-and-fairness")
	a, knowsA := c.number(reads)
	if b, knowsB := c.number(writes); fair && knowsA && knowsB && a+b <= 0 {
		c.Report(conflictingFlags, c.firstGiven(reads, writes), "with priority and fairness, '%s' and '%s' have to add up to 1 or more", reads, writes).
			Remedy("raise one of them").Break()
	}
	c.warnIf(!c.checksRunOptions() && fair, func() { c.within(limit{reads, 0, unlimited}, limit{writes, 0, unlimited}) })
}
