// Package peer tries the network between two hosts. One listens for the length of the test, and the other connects.
package peer

import (
	"fmt"
	"net/netip"
	"strconv"
	"strings"
)

// The protocols. IPIP is IP-in-IP, which has no ports.
const (
	TCP  = "tcp"
	UDP  = "udp"
	IPIP = "ipip"
)

// Port is a protocol with its port number. As text it is 6443/tcp or ipip.
type Port struct {
	Protocol string
	Number   uint16
}

// ParsePort reads a port's text, in which /tcp may be left out.
func ParsePort(text string) (Port, error) {
	if text == IPIP {
		return Port{Protocol: IPIP}, nil
	}
	digits, protocol, named := strings.Cut(strings.ToLower(text), "/")
	if !named {
		protocol = TCP
	}
	number, err := strconv.ParseUint(digits, 10, 16)
	if err != nil || number == 0 || protocol != TCP && protocol != UDP {
		return Port{}, fmt.Errorf("%q is not a port such as 179/tcp, 8472/udp or ipip", text)
	}
	return Port{protocol, uint16(number)}, nil
}

func (p Port) String() string {
	if p.Protocol == IPIP {
		return IPIP
	}
	return fmt.Sprintf("%d/%s", p.Number, p.Protocol)
}

// MarshalText lets a port be a key in JSON.
func (p Port) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText is ParsePort.
func (p *Port) UnmarshalText(text []byte) (err error) {
	*p, err = ParsePort(string(text))
	return err
}

// Socket is a port at an address.
type Socket struct {
	Address netip.Addr `json:"address"`
	Port    Port       `json:"port"`
}

func (s Socket) hostPort() string { return netip.AddrPortFrom(s.Address, s.Port.Number).String() }

// rawNetwork is package net's name for all packets of the socket's protocol.
func (s Socket) rawNetwork() string {
	switch {
	case s.Port.Protocol == IPIP:
		return "ip4:4"
	case s.Address.Is6():
		return "ip6:17"
	}
	return "ip4:17"
}
