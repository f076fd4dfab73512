package network

import (
	"net"
	"slices"
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

var endpoint = &check.Check{
	Name: "ControlPlaneEndpoint", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "The DNS names in controlPlaneEndpoint and in a join's apiServerEndpoint resolve. If controlPlaneEndpoint is this host at another port than the API server's, a load balancer listens on that port.",
	Remedy:  "add the name to DNS or to the host's /etc/hosts, or correct it in kubeadm's configuration",
	When:    check.InitOrJoin,
	Needs:   []check.Need{facts.Lookup, facts.Proxy, facts.Network, facts.Port, facts.Files},
	Judge:   judgeEndpoint,
}

func judgeEndpoint(h *check.Host) {
	names := endpointNames(h)
	facts.Lookup.Start(h, names...)
	if h.Is(preflight.Init) {
		ownPort(h)
		ownName(h)
	}
	for _, host := range names {
		if addresses, err := facts.Lookup.Get(h, host); err == nil {
			h.Pass("%s resolves to %s", host, strings.Join(addresses, ", "))
		} else {
			// A proxy resolves names itself, and an installer may add the name to /etc/hosts.
			sure := h.IsNew() && !h.IsBare() && facts.Proxy.Value(h, host) == ""
			h.FailIf(sure, "the control plane's name %s does not resolve: %v", host, err)
		}
	}
}

// endpointNames lists the DNS names under which the host has to find the control plane.
func endpointNames(h *check.Host) []string {
	hosts := []string{preflight.HostOf(h.ControlPlaneEndpoint()), h.DiscoveryHost()}
	return slices.DeleteFunc(slices.Compact(hosts), func(host string) bool {
		_, isAddress := model.ParseIP(host)
		return host == "" || isAddress
	})
}

// ownPort looks at an endpoint that is this host at another port than the API server's, where only a proxy could answer.
func ownPort(h *check.Host) {
	endpoint := h.ControlPlaneEndpoint()
	address, port := model.SplitAddress(endpoint)
	if port == 0 || port == h.BindPort() {
		return
	}
	addresses := []string{address.String()}
	if !address.IsValid() {
		addresses = facts.Lookup.Value(h, preflight.HostOf(endpoint))
	}
	mayAnswer := func(text string) bool {
		address, _ := model.ParseIP(text)
		isOwn := address.IsLoopback() || facts.HasAddress(h, address)
		return !isOwn || facts.Port.Err(h, net.JoinHostPort(text, strconv.Itoa(port))) != nil
	}
	if len(addresses) == 0 || slices.ContainsFunc(addresses, mayAnswer) {
		return
	}
	// The kubelet will start a proxy that is a static pod, and an installer may bring one.
	hasPods := len(facts.OtherManifests(h)) > 0
	h.FailIf(!hasPods && !h.IsBare(), "the control plane's endpoint %s is this host, where nothing listens on port %d, and the API server will listen on %d", endpoint, port, h.BindPort()).
		Remedy("make controlPlaneEndpoint and localAPIEndpoint.bindPort agree, or start the load balancer first")
}

// ownName looks at an endpoint that is the host's own name, which an old entry in DNS or /etc/hosts leads to a neighbour.
// An address in another subnet may be translated to this host's.
func ownName(h *check.Host) {
	name := strings.ToLower(preflight.HostOf(h.ControlPlaneEndpoint()))
	if _, isAddress := model.ParseIP(name); isAddress || name != strings.ToLower(h.Hostname) || facts.Proxy.Value(h, name) != "" {
		return
	}
	addresses := facts.Lookup.Value(h, name)
	mayBeOwn := func(text string) bool {
		address, _ := model.ParseIP(text)
		return address.IsLoopback() || facts.HasAddress(h, address) ||
			!slices.ContainsFunc(facts.Network.Value(h).Addresses, func(own probe.Address) bool { return own.Prefix.Contains(address) })
	}
	if len(addresses) > 0 && !slices.ContainsFunc(addresses, mayBeOwn) {
		h.FailIf(len(facts.OtherManifests(h)) == 0 && !h.IsBare(), "the control plane's endpoint is this host's name %s, but that resolves to %s, which this host does not have",
			name, strings.Join(addresses, ", ")).Remedy("correct the name's entry in /etc/hosts or in DNS")
	}
}
