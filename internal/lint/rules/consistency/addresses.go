package consistency

import (
	"net/netip"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
)

// ownAddresses returns the addresses in a comma-separated text that only one machine can have.
func ownAddresses(text string) []netip.Addr {
	var own []netip.Addr
	for part := range strings.SplitSeq(text, ",") {
		if address, _ := model.SplitAddress(strings.TrimSpace(part)); address.IsGlobalUnicast() {
			own = append(own, address)
		}
	}
	return own
}
