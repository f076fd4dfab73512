package probe

import (
	"context"
	"encoding/binary"
	"net"
	"net/netip"
	"slices"
	"syscall"
)

// ReadNetwork asks for all addresses at once. Package net asks again for each interface, and a node has one for every pod.
func ReadNetwork(context.Context) (Network, error) {
	var network Network
	list, err := net.Interfaces()
	if err != nil {
		return network, err
	}
	interfaces := map[uint32]net.Interface{}
	for _, each := range list {
		interfaces[uint32(each.Index)] = each
	}

	uplinks := map[string]bool{}
	err = dump(syscall.RTM_GETROUTE, syscall.RTM_NEWROUTE, func(header []byte, attributes map[uint16][]byte) {
		family, bits, table := header[0], header[1], header[4]
		to, ok := netip.AddrFromSlice(attributes[syscall.RTA_DST])
		if !ok {
			to = netip.IPv6Unspecified()
			if family == syscall.AF_INET {
				to = netip.IPv4Unspecified()
			}
		}
		route := Route{To: netip.PrefixFrom(to, int(bits))}
		index, hops := attributes[syscall.RTA_OIF], attributes[syscall.RTA_MULTIPATH]
		if route.HasGateway = attributes[syscall.RTA_GATEWAY] != nil || hops != nil; len(hops) >= syscall.SizeofRtNexthop {
			index = hops[4:syscall.SizeofRtNexthop]
		}
		if len(index) == 4 && header[7] != syscall.RTN_BLACKHOLE {
			route.Interface = interfaces[binary.NativeEndian.Uint32(index)].Name
		}
		if table == syscall.RT_TABLE_MAIN && (family == syscall.AF_INET || family == syscall.AF_INET6) {
			network.Routes = append(network.Routes, route)
			uplinks[route.Interface] = uplinks[route.Interface] || bits == 0
		}
	})
	if err != nil {
		return network, err
	}

	err = dump(syscall.RTM_GETADDR, syscall.RTM_NEWADDR, func(header []byte, attributes map[uint16][]byte) {
		// On a point-to-point link IFA_ADDRESS is the peer's.
		ip, ok := netip.AddrFromSlice(attributes[syscall.IFA_LOCAL])
		if !ok {
			ip, ok = netip.AddrFromSlice(attributes[syscall.IFA_ADDRESS])
		}
		owner := interfaces[binary.NativeEndian.Uint32(header[4:])]
		address := Address{Prefix: netip.PrefixFrom(ip, int(header[1])), Interface: owner.Name, MTU: owner.MTU}
		isEthernet := len(owner.HardwareAddr) == 6 && slices.Max(owner.HardwareAddr) > 0
		if isEthernet && (uplinks[owner.Name] || exists("/sys/class/net/"+owner.Name+"/device")) {
			address.MAC = owner.HardwareAddr.String()
		}
		if ok {
			network.Addresses = append(network.Addresses, address)
		}
	})
	return network, err
}

// dump visits the messages of one type in a netlink table.
func dump(request int, reply uint16, visit func(header []byte, attributes map[uint16][]byte)) error {
	table, err := syscall.NetlinkRIB(request, syscall.AF_UNSPEC)
	if err != nil {
		return err
	}
	messages, err := syscall.ParseNetlinkMessage(table)
	if err != nil {
		return err
	}
	attributes := map[uint16][]byte{}
	for _, message := range messages {
		if message.Header.Type != reply {
			continue
		}
		list, err := syscall.ParseNetlinkRouteAttr(&message)
		if err != nil {
			return err
		}
		clear(attributes)
		for _, attribute := range list {
			attributes[attribute.Attr.Type] = attribute.Value
		}
		visit(message.Data, attributes)
	}
	return nil
}
