package proxy

import (
	"net"
	"slices"
	"strconv"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/pkg/proxy/apis/config/validation/validation.go

var badAddress = &rule.Rule{
	ID:       "proxy-address",
	Severity: finding.Error,
	Summary:  "An address or range in kube-proxy's settings is malformed.",
	Detail:   "kube-proxy crashes on every node. It takes no host names, an IPv6 address before a port needs brackets, and a range needs its mask.",
	Bad:      rule.Proxy + "metricsBindAddress: \":::10249\"\n",
	Good:     rule.Proxy + "metricsBindAddress: \"[::]:10249\"\n",
}

func (c *check) addresses() {
	if address := c.given("bindAddress"); address.IsSet() && !isIP(address.Str()) {
		c.Report(badAddress, address, "%s is not an IP address", words.Show(address)).Remedy("give one with no port or brackets, such as 0.0.0.0").Break()
	}
	for _, path := range []string{"healthzBindAddress", "metricsBindAddress"} {
		if address := c.given(path); address.IsSet() && !isListenAddress(address.Str()) {
			c.Report(badAddress, address, "%s is not an IP address with an optional port", words.Show(address)).
				Remedy("write it as 0.0.0.0:port, or for IPv6 as '[::]:port'").Break()
		}
	}
	c.nodePortAddresses()
}

func isIP(text string) bool {
	_, ok := model.ParseIP(text)
	return ok
}

func isListenAddress(text string) bool {
	host, portText, err := net.SplitHostPort(text)
	if err != nil {
		return isIP(text)
	}
	port, err := strconv.Atoi(portText)
	return err == nil && isIP(host) && port >= 1 && port <= 65535
}

func (c *check) nodePortAddresses() {
	items := c.given("nodePortAddresses").Items()
	var seen []string
	for _, item := range items {
		switch word := item.Str(); {
		case word == "primary" && !catalog.PrimaryNodePorts.In(c.Release):
			c.Report(badAddress, item, "'primary' needs %s or later", catalog.PrimaryNodePorts.Since).Remedy("give the nodes' range instead")
		case (word == "localhost" || word == "all") && !catalog.NodePortKeywords.In(c.Release):
			c.Report(badAddress, item, "%s needs %s or later", words.Show(item), catalog.NodePortKeywords.Since).Remedy("give a range instead")
		case word != "primary" && word != "localhost" && word != "all":
			c.cidr(item)
		case !catalog.NodePortKeywords.In(c.Release) && len(items) > 1:
			c.Report(badAddress, item, "before %s, 'primary' must stand alone", catalog.NodePortKeywords.Since).Remedy("remove it, or the others")
		case slices.Contains(seen, word):
			c.Report(badAddress, item, "%s is listed twice", words.Show(item)).Remedy("remove one").Fix(finding.Remove, "")
		default:
			seen = append(seen, word)
		}
	}
}

func (c *check) cidr(n *yamldoc.Node) {
	if _, ok := model.ParseCIDR(n.Str()); !ok {
		c.Report(badAddress, n, "%s is not a range", words.Show(n)).Remedy("give one range an item, with its mask, such as 192.0.2.0/24").Break()
	}
}

func (c *check) clusterRanges() {
	n := c.given("clusterCIDR")
	if n.IsZero() {
		return
	}
	switch ranges := model.ParseCIDRs(n.Str()); {
	case len(ranges) == 0:
		c.Report(badAddress, n, "%s is not a range, or two with only a comma between", words.Show(n)).
			Remedy("write the pods' range with its mask, such as 10.244.0.0/16").Break()
	case model.RepeatsFamily(ranges):
		c.Report(badAddress, n, "kube-proxy takes at most one range of each family").Remedy("give one range, or an IPv4 and an IPv6 one").Break()
	}
}
