package probe

import "net/netip"

// Network is the host's addresses and its main routing table.
type Network struct {
	Addresses []Address
	Routes    []Route
}

// Address is an address with the length of its subnet.
type Address struct {
	Prefix    netip.Prefix
	Interface string
	MTU       int
	// MAC is set for a physical interface, and for one with a default route, such as a bond.
	MAC string
}

// Route is one route.
type Route struct {
	To netip.Prefix
	// Interface is that of the first hop, and "" for a route that leads nowhere.
	Interface  string
	HasGateway bool
}
