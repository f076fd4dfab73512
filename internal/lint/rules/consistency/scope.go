package consistency

import (
	"net/netip"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

var scopeTopic = rule.Topic{
	Title: "Where a setting applies",
	Rules: []*rule.Rule{ignoredDocument, sharedNodeValue, sharedResolvConf},
	Check: checkScopes,
}

var sharedNodeValue = &rule.Rule{
	ID:       "shared-node-value",
	Severity: finding.Warning,
	Summary:  "One node's address or name is in settings that every node gets.",
	Detail:   "kubeadm stores the cluster, kubelet and kube-proxy documents in the cluster. The first node works, and those that join take its value for their own.",
	Bad:      rule.Cluster + "apiServer:\n  extraArgs:\n    - name: advertise-address\n      value: 192.0.2.10\n",
	Good:     rule.Init + "localAPIEndpoint:\n  advertiseAddress: 192.0.2.10\n",
}

var sharedResolvConf = &rule.Rule{
	ID:       "shared-resolv-conf",
	Severity: finding.Warning,
	Summary:  "The kubelet document of all nodes names systemd-resolved's file.",
	Detail:   "A node without systemd-resolved inherits a path that it lacks, and cannot start pods. Left out, the field gets the right value on each node.",
	Bad:      rule.Cluster + "---\n" + rule.Kubelet + "resolvConf: /run/systemd/resolve/resolv.conf\n",
	Good:     rule.Cluster + "---\n" + rule.Kubelet,
}

func checkScopes(p *rule.Pass) {
	if !p.ByKubeadm {
		return
	}
	checkIgnoredDocuments(p)
	if p.Cluster == nil {
		return
	}
	for _, shared := range []struct {
		component string
		flags     []string
	}{
		{"apiServer", []string{"advertise-address", "bind-address"}},
		{"controllerManager", []string{"bind-address"}},
		{"scheduler", []string{"bind-address"}},
		{"etcd.local", []string{"advertise-client-urls", "initial-advertise-peer-urls", "listen-client-urls", "listen-peer-urls", "listen-metrics-urls"}},
	} {
		args := model.ArgsOf(p.Cluster.Get(shared.component + ".extraArgs"))
		if isOneMember(args) {
			continue
		}
		for _, flag := range shared.flags {
			if arg, ok := args.Last(flag); ok {
				checkSharedAddress(p, arg.ValueNode, "control-plane node", "remove "+flag+", as kubeadm follows each node's localAPIEndpoint, or set it in a patch")
			}
		}
	}
	checkSharedAddress(p, p.Kubelet.Get("address"), "node", "use 0.0.0.0, or set it for each node apart")
	for _, n := range []*yamldoc.Node{
		p.Kubelet.Get("healthzBindAddress"), p.Proxy.Get("bindAddress"), p.Proxy.Get("healthzBindAddress"), p.Proxy.Get("metricsBindAddress"),
	} {
		checkSharedAddress(p, n, "node", "use 0.0.0.0 or 127.0.0.1, or set it for each node apart")
	}
	etcd := model.ArgsOf(p.Cluster.Get("etcd.local.extraArgs"))
	if arg, ok := etcd.Last("name"); ok && !isOneMember(etcd) {
		p.Report(sharedNodeValue, arg.ValueNode, "every etcd member will be called %s", words.Show(arg.ValueNode)).Remedy("remove it: kubeadm uses each node's name")
	}
	if n := p.Kubelet.Get("providerID"); n.Str() != "" {
		p.Report(sharedNodeValue, n, "every node will get this provider ID").Remedy("pass provider-id in each node's kubeletExtraArgs")
	}
	if n := p.Kubelet.Get("resolvConf"); n.Str() == model.ResolvedResolvConf {
		p.Report(sharedResolvConf, n, "every node will read %s, which exists only with systemd-resolved", words.Show(n)).
			Remedy("leave resolvConf out: kubeadm sets it on the nodes that need it")
	}
}

func checkSharedAddress(p *rule.Pass, n *yamldoc.Node, nodes, remedy string) {
	if own := ownAddresses(n.Str()); len(own) > 0 {
		p.Report(sharedNodeValue, n, "%s is one node's address, and every %s will get it", own[0], nodes).Remedy("%s", remedy)
	}
}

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
