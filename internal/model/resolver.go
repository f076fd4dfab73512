package model

import (
	"net/netip"
	"strings"
)

// Nameservers returns the servers of a resolver file or, if one of them is on loopback and so of no use to a pod, that one alone.
func Nameservers(text string) (servers []string, loopback bool) {
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 1 && words[0] == "nameserver" {
			if address, _ := netip.ParseAddr(words[1]); address.IsLoopback() {
				return words[1:2], true
			}
			servers = append(servers, words[1])
		}
	}
	return servers, false
}
