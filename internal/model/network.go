package model

import (
	"net"
	"net/netip"
	"strconv"
	"strings"

	netutils "k8s.io/utils/net"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// ResolvedResolvConf is what kubeadm makes the kubelet's resolvConf on a host with systemd-resolved.
const ResolvedResolvConf = "/run/systemd/resolve/resolv.conf"

// ParseIP reads an address as Kubernetes does, which allows leading zeros and no zone.
func ParseIP(text string) (netip.Addr, bool) {
	address, ok := netip.AddrFromSlice(netutils.ParseIPSloppy(text))
	return address.Unmap(), ok
}

// ParseCIDR reads a range as Kubernetes does. The result keeps any host bits.
func ParseCIDR(text string) (netip.Prefix, bool) {
	ip, network, err := netutils.ParseCIDRSloppy(text)
	if err != nil {
		return netip.Prefix{}, false
	}
	address, _ := netip.AddrFromSlice(ip)
	ones, bits := network.Mask.Size()
	if address = address.Unmap(); address.Is4() && bits == 8*net.IPv6len {
		ones -= 96
	}
	prefix := netip.PrefixFrom(address, ones)
	return prefix, prefix.IsValid()
}

// ParseCIDRs reads comma-separated ranges. It returns nothing unless all are well-formed.
func ParseCIDRs(text string) []netip.Prefix {
	var ranges []netip.Prefix
	for part := range strings.SplitSeq(text, ",") {
		prefix, ok := ParseCIDR(part)
		if !ok {
			return nil
		}
		ranges = append(ranges, prefix)
	}
	return ranges
}

// RepeatsFamily reports whether there is more than one IPv4 range, or more than one IPv6 range.
func RepeatsFamily(ranges []netip.Prefix) bool {
	return len(ranges) > 2 || len(ranges) == 2 && ranges[0].Addr().Is4() == ranges[1].Addr().Is4()
}

// ServiceRanges returns the cluster's service ranges, if the file tells them.
func (v *View) ServiceRanges() []netip.Prefix {
	return ParseCIDRs(v.Cluster.Value("networking.serviceSubnet").Str())
}

// PodRanges returns the cluster's pod ranges, if the file tells them.
func (v *View) PodRanges() []netip.Prefix {
	return ParseCIDRs(v.Cluster.Value("networking.podSubnet").Str())
}

// DNSAddress returns the address that kubeadm gives the DNS service: the tenth of the first service range.
func (v *View) DNSAddress() (netip.Addr, bool) {
	ranges := v.ServiceRanges()
	if len(ranges) == 0 {
		return netip.Addr{}, false
	}
	address := ranges[0].Masked().Addr()
	for range 10 {
		address = address.Next()
	}
	return address, ranges[0].Contains(address)
}

// LocalEndpoint returns the localAPIEndpoint of an InitConfiguration or a JoinConfiguration.
func (d *Document) LocalEndpoint() *yamldoc.Node {
	if d != nil && d.Kind == input.JoinKind {
		return d.Get("controlPlane.localAPIEndpoint")
	}
	return d.Get("localAPIEndpoint")
}

// DefaultBindPort is the API server's port unless localAPIEndpoint names another.
const DefaultBindPort = 6443

// BindPort returns the API server's port on the node that a document registers.
func (d *Document) BindPort() int64 {
	if port, _ := d.LocalEndpoint().Get("bindPort").Int(); port != 0 {
		return port
	}
	return DefaultBindPort
}

// NodeMask returns the mask of each node's share of a pod range, and the flag's value that sets it, if one does.
func (v *View) NodeMask(pods netip.Prefix) (int, *yamldoc.Node) {
	ofFamily, mask := DefaultNodeMask(pods)
	args := v.ExtraArgs(catalog.ControllerManager)
	for _, flag := range []string{ofFamily, "node-cidr-mask-size"} {
		arg, _ := args.Last(flag)
		if size, err := strconv.ParseInt(arg.Value, 0, 32); err == nil && size != 0 {
			return int(size), arg.ValueNode
		}
	}
	return mask, nil
}

// DefaultNodeMask returns the controller manager's flag for the family of a pod range, and the mask that holds without it.
func DefaultNodeMask(pods netip.Prefix) (flag string, mask int) {
	if pods.Addr().Is6() {
		return "node-cidr-mask-size-ipv6", 64
	}
	return "node-cidr-mask-size-ipv4", 24
}
