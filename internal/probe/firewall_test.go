package probe

import (
	"fmt"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/peer"
)

func TestFirewalls(t *testing.T) {
	ports := []peer.Port{{Protocol: peer.TCP, Number: 6443}, {Protocol: peer.UDP, Number: 8472}}
	const both = "[6443/tcp 8472/udp] []}"
	nft := func(table, hook, rule string) ruleset {
		return parseNFTables(fmt.Sprintf("table inet %s {\n\tchain in {\n\t\ttype filter hook %s;\n\t\tjump more\n\t}\n\tchain more {\n\t\t%s\n\t}\n}\n", table, hook, rule))
	}
	const input = "input priority filter; policy accept"
	for name, c := range map[string]struct {
		rules ruleset
		want  string
	}{
		"none":         {parseIPTables("*filter\n:INPUT ACCEPT [0:0]\n:FORWARD DROP [0:0]\nCOMMIT\n"), "{ [] []}"},
		"policy":       {parseIPTables(":INPUT DROP [0:0]\n"), "{iptables " + both},
		"one port":     {parseIPTables("-A INPUT ! -i lo -p tcp -m tcp --dport 6443 -j REJECT\n"), "{iptables [6443/tcp] []}"},
		"other ports":  {parseIPTables("-A INPUT -p tcp -m multiport --dports 80,7000:8000 -j DROP\n"), "{ [] []}"},
		"all but":      {parseIPTables("-A INPUT -p tcp ! --dport 22 -j DROP\n"), "{iptables " + both},
		"outgoing":     {parseIPTables("-A OUTPUT -j site\n-A site -j site\n-A site -p udp --dport 8000:9000 -j DROP\n"), "{iptables [] [8472/udp]}"},
		"invalid":      {parseIPTables("-A INPUT -m conntrack --ctstate INVALID -j DROP\n"), "{ [] []}"},
		"kubernetes's": {parseIPTables("-A INPUT -j KUBE-FIREWALL\n-A KUBE-FIREWALL -j DROP\n-A INPUT -j cali-INPUT\n-A cali-INPUT -j DROP\n"), "{ [] []}"},
		"ufw":          {parseIPTables(":INPUT DROP [0:0]\n:ufw-before-input - [0:0]\n"), "{ufw " + both},
		"firewalld":    {nft("firewalld", input, "reject with icmpx admin-prohibited"), "{firewalld " + both},
		"nft policy":   {nft("filter", "input priority filter; policy drop", ""), "{nftables " + both},
		"nft set":      {nft("filter", input, "tcp dport { 22, 6000-7000 } drop"), "{nftables [6443/tcp] []}"},
		"nft forward":  {nft("filter", "forward priority filter; policy drop", ""), "{ [] []}"},
		"kube-proxy's": {nft("kube-proxy", input, "reject"), "{ [] []}"},
	} {
		if got := fmt.Sprint(c.rules.firewall(ports)); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func FuzzFirewalls(f *testing.F) {
	f.Add("-A INPUT --dport 1:2,3 -j a\n:a DROP\ntable x y {\nchain z {\nhook input dport { 1-2 } goto z")
	f.Fuzz(func(t *testing.T, text string) {
		for _, rules := range []ruleset{parseIPTables(text), parseNFTables(text)} {
			if found := rules.firewall([]peer.Port{{Protocol: peer.TCP, Number: 1}}); (found.Name == "") != (len(found.In)+len(found.Out) == 0) {
				t.Errorf("got %+v", found)
			}
		}
	})
}
