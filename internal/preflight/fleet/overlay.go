package fleet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/peer"
)

// OverlayPort is a port that every node needs of every other.
type OverlayPort struct {
	Port peer.Port
	// Plugin is the network plugin that uses it, and "" for one of the user's extra ports.
	Plugin string
	// AcrossSubnets tells that nodes of one subnet do without it.
	AcrossSubnets bool
}

// OverlayPorts returns the ports of the network plugin that kubespray's variables describe, and then the extra ones.
// The defaults are those of https://github.com/kubernetes-sigs/kubespray/tree/v2.29.1/roles/network_plugin
func OverlayPorts(variables map[string]any, extra []string) ([]OverlayPort, error) {
	value := func(name, usual string) string {
		if variables[name] == nil {
			return usual
		}
		return strings.ToLower(cmp.Or(fmt.Sprint(variables[name]), usual))
	}
	isOn := func(name string) bool { return IsOn(variables[name]) }
	// Each port has a mode as Calico names them: always, crosssubnet or never.
	var modes [][2]string
	use := func(port string, when bool) {
		if when {
			modes = append(modes, [2]string{port, "always"})
		}
	}
	plugin := value("kube_network_plugin", "")
	switch plugin {
	case "calico":
		use("179/tcp", value("calico_network_backend", "vxlan") == "bird" && !isOn("peer_with_router") && !isOn("peer_with_calico_rr"))
		use("51820/udp", isOn("calico_wireguard_enabled"))
		if !isOn("calico_wireguard_enabled") {
			modes = append(modes,
				[2]string{value("calico_vxlan_port", "4789") + "/udp", value("calico_vxlan_mode", "always")},
				[2]string{peer.IPIP, value("calico_ipip_mode", "never")})
		}
	case "flannel":
		use(value("flannel_vxlan_port", "8472")+"/udp", value("flannel_backend_type", "vxlan") == "vxlan")
		use("51820/udp", value("flannel_backend_type", "") == "wireguard")
	case "cilium":
		wireguard := isOn("cilium_encryption_enabled") && value("cilium_encryption_type", "ipsec") == "wireguard"
		use("51871/udp", wireguard)
		use("8472/udp", !wireguard && value("cilium_tunnel_mode", "vxlan") == "vxlan")
		use("6081/udp", !wireguard && value("cilium_tunnel_mode", "") == "geneve")
	case "kube-ovn":
		tunnel := value("kube_ovn_network_type", "geneve") == "geneve"
		use("6081/udp", tunnel && value("kube_ovn_tunnel_type", "geneve") == "geneve")
		use("4789/udp", tunnel && value("kube_ovn_tunnel_type", "") == "vxlan")
	case "kube-router":
		modes = [][2]string{{"179/tcp", "always"}, {peer.IPIP, "crosssubnet"}}
	}

	var ports []OverlayPort
	add := func(text string, port OverlayPort) (err error) {
		port.Port, err = peer.ParsePort(text)
		if !slices.ContainsFunc(ports, func(other OverlayPort) bool { return other.Port == port.Port }) {
			ports = append(ports, port)
		}
		return err
	}
	for _, mode := range modes {
		if mode[1] == "never" {
			continue
		}
		if err := add(mode[0], OverlayPort{Plugin: plugin, AcrossSubnets: mode[1] == "crosssubnet"}); err != nil {
			return nil, fmt.Errorf("a variable of %s gives a wrong port: %w", plugin, err)
		}
	}
	for _, text := range extra {
		if err := add(text, OverlayPort{}); err != nil {
			return nil, fmt.Errorf("kubeadm_lint_extra_ports: %w", err)
		}
	}
	return ports, nil
}

// IsOn reads a variable as Ansible's filter bool does.
func IsOn(value any) bool {
	return slices.Contains([]string{"true", "yes", "on", "1"}, strings.ToLower(fmt.Sprint(value)))
}
