package fleet

import (
	"strings"
	"testing"
)

func TestOverlayPorts(t *testing.T) {
	for settings, want := range map[string]string{
		"calico": "4789/udp",
		"calico calico_network_backend=bird calico_vxlan_mode=Never calico_ipip_mode=CrossSubnet": "179/tcp ipip?",
		"calico calico_network_backend=bird calico_vxlan_mode=Never peer_with_calico_rr=True":     "",
		"calico calico_wireguard_enabled=yes":                                                     "51820/udp",
		"flannel flannel_vxlan_port=4789":                                                         "4789/udp",
		"flannel flannel_backend_type=host-gw":                                                    "",
		"cilium":                                                                                  "8472/udp",
		"cilium cilium_tunnel_mode=geneve":                                                        "6081/udp",
		"cilium cilium_encryption_enabled=true cilium_encryption_type=wireguard":                  "51871/udp",
		"kube-ovn":    "6081/udp",
		"kube-router": "179/tcp ipip?",
		"custom_cni":  "",
	} {
		variables := map[string]any{}
		for setting := range strings.FieldsSeq("kube_network_plugin=" + settings) {
			name, value, _ := strings.Cut(setting, "=")
			variables[name] = value
		}
		ports, err := OverlayPorts(variables, nil)
		var got []string
		for _, port := range ports {
			got = append(got, port.Port.String()+map[bool]string{true: "?"}[port.AcrossSubnets])
		}
		if err != nil || strings.Join(got, " ") != want {
			t.Errorf("%s: got %q (%v), want %q", settings, got, err, want)
		}
	}
	for _, port := range []string{"0", "65536/udp", "53/sctp", "http"} {
		if _, err := OverlayPorts(nil, []string{port}); err == nil {
			t.Errorf("%q is taken for a port", port)
		}
	}
}
