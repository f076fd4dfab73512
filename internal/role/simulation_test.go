package role

import (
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

// world stands in for Ansible, the hosts and their network. Control planes are cp1 and so on from 10.0.0.1, and workers w1 from 10.0.1.1.
type world struct {
	Settings
	run      *Run
	stations map[string]*preflight.Station
	// fault decides a probe, or returns "" for one that gets through. To is "" for the endpoint.
	fault     func(from, to string, port peer.Port) peer.Outcome
	firewalls map[string]probe.Firewall
	states    map[string]peer.State
	// gone has the step from which a host is unreachable, and expired the hosts whose listeners end too early.
	gone    map[string]string
	expired map[string]bool

	parts  map[string]Part
	visits map[string]int
	probes int
}

func newWorld(tb testing.TB, controlPlanes, workers int) *world {
	w := &world{
		run: Open(tb.TempDir()), stations: map[string]*preflight.Station{}, fault: func(string, string, peer.Port) peer.Outcome { return "" },
		firewalls: map[string]probe.Firewall{}, states: map[string]peer.State{}, gone: map[string]string{}, expired: map[string]bool{},
		parts: map[string]Part{}, visits: map[string]int{},
	}
	w.Groups, w.ControlPlaneGroup, w.Network, w.Forks = map[string][]string{nodeGroup: {}}, controlPlaneGroup, true, 5
	add := func(group, name string, address netip.Addr, ports map[preflight.Service]uint16) {
		w.Groups[group], w.Play = append(w.Groups[group], name), append(w.Play, name)
		station := &preflight.Station{Services: map[preflight.Service]preflight.Contact{}}
		for service, port := range ports {
			station.Services[service] = preflight.Contact{At: netip.AddrPortFrom(address, port), Arrives: address}
		}
		station.Interfaces = []preflight.Interface{{Name: "eth0", Address: netip.PrefixFrom(address, 8), MTU: 1500}}
		w.stations[name] = station
	}
	for i := range controlPlanes {
		add(controlPlaneGroup, fmt.Sprint("cp", i+1), netip.AddrFrom4([4]byte{10, 0, 0, byte(i + 1)}), map[preflight.Service]uint16{
			preflight.KubeletService: 10250, preflight.APIService: 6443, preflight.EtcdClientService: 2379, preflight.EtcdPeerService: 2380,
		})
	}
	for i := range workers {
		address := netip.AddrFrom4([4]byte{10, 0, byte(1 + i/250), byte(1 + i%250)})
		add(nodeGroup, fmt.Sprint("w", i+1), address, map[preflight.Service]uint16{preflight.KubeletService: 10250})
	}
	w.Batch = w.Play
	return w
}

// move gives a host a further interface, and puts all its services there.
func (w *world) move(host, address string) {
	station, prefix := w.stations[host], netip.MustParsePrefix(address)
	station.Interfaces = append(station.Interfaces, preflight.Interface{Name: "nat0", Address: prefix, MTU: 1500})
	for service, contact := range station.Services {
		station.Services[service] = preflight.Contact{At: netip.AddrPortFrom(prefix.Addr(), contact.At.Port()), Arrives: prefix.Addr(), Chosen: true}
	}
}

func (w *world) each(change func(*preflight.Station)) {
	for _, station := range w.stations {
		change(station)
	}
}

// play takes the steps of one batch, as the role's tasks do.
func (w *world) play(tb testing.TB) *fleet.Report {
	tb.Helper()
	visits, err := w.run.Begin(w.Settings)
	if err != nil {
		tb.Fatal(err)
	}
	w.check(visits.First)
	w.visit(visits, w.check)
	visits, heard := w.run.PlanPaths(), map[string][]peer.Datagram{}
	for _, step := range []string{Listen, Connect, Stop} {
		w.visit(visits, func(host string) {
			if orders := w.run.OrdersFor(step, host); orders != nil {
				w.visits[host]++
				w.run.RecordReply(step, host, w.obey(step, host, orders, heard))
			}
		})
	}
	report := w.run.Compare(w.Batch)
	if err := w.run.Err(); err != nil {
		tb.Fatal(err)
	}
	return report
}

func (w *world) visit(visits Visits, do func(host string)) {
	for _, own := range w.Batch {
		for _, host := range append([]string{own}, visits.Others[own]...) {
			do(host)
		}
	}
}

func (w *world) check(host string) {
	part := w.run.PartOf(host)
	if part == nil {
		return
	}
	w.parts[host] = *part
	w.visits[host]++
	checked := Checked{Extras: Extras{Station: w.stations[host]}}
	switch {
	case w.gone[host] == "check":
		checked = Checked{Result: fleet.Result{Message: "no route"}, Unreachable: true}
	case w.stations[host].Joined:
		checked.Operation = preflight.Member
	case part.Role == preflight.FirstControlPlane:
		checked.Operation, checked.Stores = preflight.Init, []byte("the documents")
	default:
		checked.Operation = preflight.Join
	}
	w.run.RecordCheck(host, checked)
}

func (w *world) obey(step, host string, orders *Orders, heard map[string][]peer.Datagram) (reply Reply) {
	switch {
	case w.gone[host] == step:
		return Reply{Failed: true, Unreachable: true, Message: "no route"}
	case orders.Listen != nil:
		for range orders.Listen.Sockets {
			state, set := w.states[host]
			if !set {
				state = peer.Listening
			}
			reply.States = append(reply.States, state)
		}
	case orders.Stop != nil:
		reply.Heard = peer.Heard{Lasted: !w.expired[host], Datagrams: heard[host]}
		if orders.Stop.Troubled || len(heard[host]) < orders.Stop.Datagrams {
			reply.Firewall = w.firewalls[host]
		}
	}
	reply.Failures = map[uint32]peer.Answer{}
	paths := dutyEntry.value(w.run.batch, host).Out
	for _, each := range orders.Connect {
		w.probes++
		to := paths[slices.IndexFunc(paths, func(path fleet.Path) bool { return path.ID == each.ID })].To
		switch outcome := w.fault(host, to, each.Port); {
		case each.Port.Protocol == peer.TCP && outcome != "":
			reply.Failures[each.ID] = peer.Answer{Outcome: outcome}
		case each.Port.Protocol != peer.TCP && outcome == peer.LostThere:
			heard[to] = append(heard[to], peer.Datagram{Probe: each.ID})
		case each.Port.Protocol != peer.TCP && outcome == "":
			heard[to] = append(heard[to], peer.Datagram{Probe: each.ID}, peer.Datagram{Probe: each.ID, Full: true})
		}
	}
	return reply
}

// summary gives each row's status, check and hosts, with the hosts that it also fails after a plus.
func summary(report *fleet.Report) string {
	var rows []string
	for _, row := range report.Rows {
		rows = append(rows, strings.TrimRight(fmt.Sprint(row.Status, " ", row.Name, " ", strings.Join(row.Hosts, ","), "+", strings.Join(row.Affected, ",")), " +"))
	}
	return strings.Join(rows, "; ")
}
