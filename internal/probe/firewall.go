package probe

import (
	"context"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/peer"
)

// Firewall is the host's own packet filter, as far as it bears on some ports.
type Firewall struct {
	// Name is firewalld, ufw, iptables or nftables, and "" if no rule may stop any of the ports.
	Name string `json:"name,omitempty"`
	// In and Out are the ports for which a rule or a policy may stop packets. One that accepts them first is not looked for.
	In  []peer.Port `json:"in,omitempty"`
	Out []peer.Port `json:"out,omitempty"`
}

// ReadFirewall lists the host's rules with the programs that it has for that.
func ReadFirewall(ctx context.Context, ports []peer.Port) Firewall {
	list := func(name string, args ...string) string {
		path, err := exec.LookPath(name)
		if err != nil {
			path = "/usr/sbin/" + name
		}
		text, _ := Output(exec.CommandContext(ctx, path, args...)) // without the program, no such rules are seen
		return text + "\n"
	}
	// nft also lists the rules that iptables has made through it, so iptables comes first.
	if found := parseIPTables(list("iptables-save") + list("ip6tables-save")).firewall(ports); found.Name != "" {
		return found
	}
	return parseNFTables(list("nft", "list", "ruleset")).firewall(ports)
}

// ruleset holds the words of each chain's rules, and the chains at which packets to and from the host begin.
type ruleset struct {
	name    string
	chains  map[string][][]string
	in, out []string
}

func parseIPTables(text string) ruleset {
	set := ruleset{name: "iptables", chains: map[string][][]string{}, in: []string{"INPUT", "PREROUTING"}, out: []string{"OUTPUT", "POSTROUTING"}}
	for line := range strings.Lines(text) {
		switch words := strings.Fields(line); {
		case len(words) < 2:
		case words[0] == "-A":
			set.chains[words[1]] = append(set.chains[words[1]], words[2:])
		case words[0][0] == ':':
			set.chains[words[0][1:]] = append(set.chains[words[0][1:]], words[1:2])
		}
	}
	if set.chains["ufw-before-input"] != nil {
		set.name = "ufw"
	} else if set.chains["INPUT_ZONES"] != nil {
		set.name = "firewalld"
	}
	return set
}

func parseNFTables(text string) ruleset {
	set, chain, ours := ruleset{name: "nftables", chains: map[string][][]string{}}, "", false
	for line := range strings.Lines(strings.NewReplacer(";", "", ", ", ",", "{ ", "", " }", "").Replace(text)) {
		words := strings.Fields(line)
		switch {
		case len(words) > 2 && words[0] == "table":
			if ours = isTheClusters(words[2]); words[2] == "firewalld" {
				set.name = "firewalld"
			}
		case len(words) > 1 && words[0] == "chain":
			chain = words[1]
		case !ours:
			set.chains[chain] = append(set.chains[chain], words)
			if hook := after(words, "hook"); hook == "input" || hook == "prerouting" {
				set.in = append(set.in, chain)
			} else if hook == "output" || hook == "postrouting" {
				set.out = append(set.out, chain)
			}
		}
	}
	return set
}

// isTheClusters tells the chains and tables of Kubernetes and its plugins, which drop packets of their own concern on every node.
func isTheClusters(name string) bool {
	return slices.ContainsFunc([]string{"kube-", "cali", "cilium", "docker", "flannel"}, func(prefix string) bool {
		return strings.HasPrefix(strings.ToLower(name), prefix)
	})
}

func (r ruleset) firewall(ports []peer.Port) (found Firewall) {
	for _, port := range ports {
		if r.mayStop(r.in, port, map[string]bool{}) {
			found.Name, found.In = r.name, append(found.In, port)
		}
		if r.mayStop(r.out, port, map[string]bool{}) {
			found.Name, found.Out = r.name, append(found.Out, port)
		}
	}
	return found
}

func (r ruleset) mayStop(chains []string, port peer.Port, seen map[string]bool) bool {
	for _, chain := range chains {
		if seen[chain] || isTheClusters(chain) {
			continue
		}
		seen[chain] = true
		for _, rule := range r.chains[chain] {
			has := func(word string) bool {
				return slices.Contains(rule, word) || slices.Contains(rule, strings.ToUpper(word))
			}
			next := after(rule, "-j", "-g", "jump", "goto")
			if !has("invalid") && mayMatch(rule, port) && (has("drop") || has("reject") || next != "" && r.mayStop([]string{next}, port, seen)) {
				return true
			}
		}
	}
	return false
}

// mayMatch is false only for a rule that plainly names other ports.
func mayMatch(rule []string, port peer.Port) bool {
	at := slices.IndexFunc(rule, func(word string) bool { return word == "--dport" || word == "--dports" || word == "dport" })
	if at < 1 || at+1 == len(rule) || rule[at-1] == "!" {
		return true
	}
	for span := range strings.SplitSeq(strings.ReplaceAll(rule[at+1], ":", "-"), ",") {
		first, last, isSpan := strings.Cut(span, "-")
		from, err := strconv.Atoi(first)
		to := from
		if isSpan {
			to, _ = strconv.Atoi(last)
		}
		if err != nil || from <= int(port.Number) && int(port.Number) <= to {
			return true
		}
	}
	return false
}

// after returns the word that follows one of some keywords, or "".
func after(words []string, keywords ...string) string {
	if i := slices.IndexFunc(words, func(word string) bool { return slices.Contains(keywords, word) }); i >= 0 && i+1 < len(words) {
		return words[i+1]
	}
	return ""
}
