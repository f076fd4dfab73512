package role

import (
	"encoding/json"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/fleet"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/peer"
)

// spoil makes the probes fail whose text, such as "w1>cp1:6443/tcp", has one of some parts.
func (w *world) spoil(outcome peer.Outcome, parts ...string) {
	w.fault = func(from, to string, port peer.Port) peer.Outcome {
		if text := fmt.Sprint(from, ">", to, ":", port); slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) }) {
			return outcome
		}
		return ""
	}
}

func (w *world) endpoint(outcome peer.Outcome, at string, parts ...string) {
	w.stations["cp1"].Endpoint, w.stations["cp1"].EndpointAt = "api:6443", []netip.AddrPort{netip.MustParseAddrPort(at)}
	if w.spoil(outcome, ">:"); len(parts) > 0 {
		w.spoil(outcome, parts...)
	}
}

func TestCauses(t *testing.T) {
	const all = "cp1,cp2,w1,w2,w3"
	api := []peer.Port{{Protocol: peer.TCP, Number: 6443}}
	bare := func(s *preflight.Station) { s.Bare = true }
	running := func(w *world) {
		for name, station := range w.stations {
			station.Joined, w.states[name] = true, peer.Busy
		}
	}
	provoked := map[string]bool{}
	for name, c := range map[string]struct {
		set        func(*world)
		want, says string
	}{
		"sound":        {func(*world) {}, "", ""},
		"sound and up": {running, "", ""},
		"one port":     {func(w *world) { w.spoil(peer.Dropped, ">cp1:6443") }, "fail PortReachable cp1+cp2,w1,w2,w3", "security group"},
		"one kubelet":  {func(w *world) { w.spoil(peer.Rejected, ">w2:10250") }, "fail PortReachable w2", "from cp1, cp2, w1, w3"},
		"all kubelets": {func(w *world) { w.spoil(peer.Dropped, ">w1:", ">w2:", ">w3:") }, "fail PortReachable w1,w2,w3", "10250/tcp"},
		"all ports":    {func(w *world) { w.spoil(peer.Dropped, ">cp2:") }, "fail PortReachable cp2+cp1,w1,w2,w3", "2379/tcp (etcd's clients), 2380/tcp"},
		"the source":   {func(w *world) { w.spoil(peer.Dropped, "w2>") }, "fail PortReachable w2", "w2 cannot reach"},
		"workers only": {func(w *world) { w.spoil(peer.Dropped, "w1>w", "w2>w", "w3>w") }, "warn PortReachable w1,w2,w3", ""},
		"own firewall": {func(w *world) {
			w.spoil(peer.Rejected, ">cp1:6443")
			w.firewalls["cp1"] = probe.Firewall{Name: "firewalld", In: api}
		}, "fail PortReachable cp1+cp2,w1,w2,w3", "firewall-cmd --permanent --add-port=6443/tcp"},
		"outgoing rule": {func(w *world) {
			w.spoil(peer.Dropped, "w1>cp1:6443")
			w.firewalls["w1"] = probe.Firewall{Name: "nftables", Out: api}
		}, "fail PortReachable w1", "outgoing connections in nftables"},
		"bare firewall": {func(w *world) {
			w.each(bare)
			w.spoil(peer.Dropped, ">cp1:6443")
			w.firewalls["cp1"] = probe.Firewall{Name: "ufw", In: api}
		}, "warn PortReachable cp1", "ufw allow 6443/tcp"},
		"bare network": {func(w *world) { w.each(bare); w.spoil(peer.Dropped, ">w1:10250") }, "fail PortReachable w1", ""},
		"tunnelled": {func(w *world) {
			w.each(func(s *preflight.Station) { s.Tunnelled = true })
			w.spoil(peer.Dropped, ">w1:10250")
		}, "warn PortReachable w1", ""},
		"running, rejected": {func(w *world) { running(w); w.spoil(peer.Refused, ">w1:") }, "fail PortReachable w1", "refused"},
		"component down":    {func(w *world) { w.states["w1"] = peer.Claimed; w.spoil(peer.Refused, ">w1:") }, "warn NotTried w1", "nothing listens"},
		"down and dropped":  {func(w *world) { w.states["w1"] = peer.Claimed; w.spoil(peer.Dropped, ">w1:") }, "fail PortReachable w1", ""},
		"listener expired":  {func(w *world) { w.expired["w1"] = true; w.spoil(peer.Refused, ">w1:") }, "warn NotTried w1", "deadline"},
		"no listener":       {func(w *world) { w.states["w1"] = "not permitted"; w.spoil(peer.Refused, ">w1:") }, "warn NotTried w1", "not permitted"},
		"lost midway":       {func(w *world) { w.gone["w3"] = Connect }, "fail NotChecked w3; warn NotTried cp1,cp2,w2", "no route"},

		"stranger": {func(w *world) { w.spoil(peer.WrongAnswer, ">w1:") }, "fail AddressReachable w1", "another machine answers"},
		"same NAT": {func(w *world) {
			for host := range w.stations {
				w.move(host, "192.168.2.15/24")
			}
		}, "fail AddressReachable " + all, "cp1 has 10.0.0.1 on eth0"},
		"own NAT":  {func(w *world) { w.move("w1", "172.31.0.2/24"); w.spoil(peer.Dropped, ">w1:") }, "fail AddressReachable w1", "172.31.0.2 (nat0)"},
		"bare NAT": {func(w *world) { w.each(bare); w.move("w1", "172.31.0.2/24"); w.spoil(peer.Dropped, ">w1:") }, "warn AddressReachable w1", ""},
		"routed":   {func(w *world) { w.move("w1", "172.31.0.2/24") }, "", ""},

		"large packets": {func(w *world) { w.spoil(peer.LostThere, ">w2:", "w2>") }, "fail PacketSize w2", "MTU 1500"},
		"mixed MTU":     {func(w *world) { w.stations["w3"].Interfaces[0].MTU = 1400 }, "warn MixedMTU w3", "1400 here, but 1500"},

		"overlay": {func(w *world) {
			w.Variables = map[string]any{"kube_network_plugin": "calico"}
			w.spoil(peer.Dropped, "/udp")
		}, "fail PortReachable " + all, "4789/udp (calico)"},
		"large datagrams": {func(w *world) { w.ExtraPorts = []string{"ipip"}; w.spoil(peer.LostThere, ">w1:ipip") }, "fail PacketSize w1+w2", "ipip"},
		"calico's own filter": {func(w *world) {
			w.Variables = map[string]any{"kube_network_plugin": "calico"}
			w.each(func(s *preflight.Station) { s.Joined = true })
			w.stations["w3"].Joined = false
			w.spoil(peer.Dropped, "w3>w2:4789", "w3>cp1:4789")
		}, "", ""},

		"endpoint":         {func(w *world) { w.endpoint("", "10.0.9.9:6443") }, "", ""},
		"nobody's address": {func(w *world) { w.endpoint(peer.Rejected, "10.0.9.9:6443") }, "fail EndpointReachable " + all, "no host has a static pod"},
		"virtual address": {func(w *world) {
			w.endpoint(peer.Rejected, "10.0.9.9:6443")
			w.Variables = map[string]any{"kube_vip_enabled": "True"}
		}, "warn EndpointReachable " + all, "kube-vip on cp1"},
		"bare endpoint":    {func(w *world) { w.each(bare); w.endpoint(peer.Rejected, "10.0.9.9:6443") }, "warn EndpointReachable " + all, "installer"},
		"waiting balancer": {func(w *world) { w.endpoint(peer.Refused, "10.0.9.9:6443") }, "warn EndpointReachable " + all, "load balancer"},
		"unserved port":    {func(w *world) { w.endpoint(peer.Refused, "10.0.0.1:8443") }, "fail EndpointReachable " + all, "that of cp1"},
		"one host cut off": {func(w *world) { w.endpoint(peer.Dropped, "192.0.2.9:6443", "w2>:") }, "fail EndpointReachable w2", "cp1 does reach it"},
		"dead while up":    {func(w *world) { running(w); w.endpoint(peer.Refused, "10.0.9.9:6443") }, "fail EndpointReachable cp1", "is running"},
		"the second's":     {func(w *world) { w.endpoint("", "10.0.0.2:6443") }, "fail EndpointReachable cp1", "address of cp2"},
		"a second address": {func(w *world) {
			w.stations["cp1"].Interfaces = append(w.stations["cp1"].Interfaces, preflight.Interface{Address: netip.MustParsePrefix("10.0.9.9/32")})
			w.endpoint(peer.Refused, "10.0.9.9:6443")
		}, "", ""},

		"guessed group": {func(w *world) { w.Groups = map[string][]string{"kube-master": {"cp1", "cp2"}} }, "warn HostRoles", "kube-master"},
	} {
		w := newWorld(t, 2, 3)
		c.set(w)
		report := w.play(t)
		if got := summary(report); got != c.want || !strings.Contains(fmt.Sprint(report.Rows), c.says) {
			t.Errorf("%s: want %q with %q, got %q: %v", name, c.want, c.says, got, report.Rows)
		}
		for _, row := range report.Rows {
			provoked[row.Name] = true
		}
	}
	for _, check := range fleet.Checks() {
		if check.TriesPaths && !provoked[check.Name] {
			t.Errorf("no case provokes %s", check.Name)
		}
	}
}

func TestWorkGrowsLinearly(t *testing.T) {
	probes := func(workers int, serial bool) int {
		w := newWorld(t, 3, workers)
		w.Variables = map[string]any{"kube_network_plugin": "flannel"}
		size := len(w.Play)
		if serial {
			size = 1
		}
		for w.Batch = range slices.Chunk(w.Play, size) {
			w.play(t)
		}
		return w.probes
	}
	for _, serial := range []bool{false, true} {
		if few, more, most := probes(5, serial), probes(10, serial), probes(20, serial); most-more != 2*(more-few) {
			t.Errorf("serial %t: 5, 10 and 20 workers take %d, %d and %d probes", serial, few, more, most)
		}
	}
}

// A host's answers pass through Ansible and may be anything. The role has to come to a verdict whatever they hold.
func FuzzReplies(f *testing.F) {
	f.Add(`{"states": ["listening"], "process": ["1", "2"]}`, `{"failures": {"0": {"outcome": "lost-back"}, "1": {"outcome": "stranger"}}}`,
		`{"lasted": true, "datagrams": [{"probe": 2}], "firewall": {"name": "ufw", "in": ["6443/tcp"], "out": ["ipip"]}}`)
	f.Add(`{"states": ["\u001b[2J", "busy", "x", "y", "z", "", ""]}`, `{"failures": {"0": {"outcome": "new"}, "1": {"outcome": "not-tried", "error": "\u0007"}}}`, `{}`)
	f.Fuzz(func(t *testing.T, listen, connect, stop string) {
		w := newWorld(t, 1, 1)
		w.ExtraPorts = []string{"8472/udp"}
		w.play(t)
		for step, text := range map[string]string{Listen: listen, Connect: connect, Stop: stop} {
			var reply Reply
			if json.Unmarshal([]byte(text), &reply) != nil {
				return
			}
			for _, host := range w.Batch {
				w.run.RecordReply(step, host, reply)
				w.run.OrdersFor(step, host)
			}
		}
		for _, row := range w.run.Compare(w.Batch).Rows {
			if strings.ContainsAny(row.Message+row.Remedy, "\x1b\a\n") {
				t.Errorf("a row is not printable: %q", row)
			}
		}
		if err := w.run.Err(); err != nil {
			t.Error(err)
		}
	})
}
