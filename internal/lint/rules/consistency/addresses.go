package consistency

import (
	"net"
	"net/netip"
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
)

// splitAddress takes apart an address, a host with a port, or a URL. What it lacks comes back as zero.
func splitAddress(text string) (netip.Addr, int64) {
	if _, rest, isURL := strings.Cut(text, "://"); isURL {
		text = strings.TrimSuffix(rest, "/")
	}
	host, digits, err := net.SplitHostPort(text)
	if err != nil {
		host = text
	}
	address, _ := model.ParseIP(host)
	port, _ := strconv.ParseInt(digits, 10, 32)
	return address, port
}

// ownAddresses returns the addresses in a comma-separated text that only one machine can have.
func ownAddresses(text string) []netip.Addr {
	var own []netip.Addr
	for part := range strings.SplitSeq(text, ",") {
		if address, _ := splitAddress(strings.TrimSpace(part)); address.IsGlobalUnicast() {
			own = append(own, address)
		}
	}
	return own
}
