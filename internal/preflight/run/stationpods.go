package run

import (
	"cmp"
	"net/netip"
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

// The services of the control plane, as it will be or as it runs.

func (s stationer) findPlannedPods() {
	if !s.ControlPlane {
		return
	}
	advertised, _ := s.Advertised()
	line := func(section string) func(string) string { return s.Args(section).Value }
	s.offerAPIServer(line("apiServer"), advertised, s.BindPort())
	if s.HasLocalEtcd() {
		s.offerEtcd(line("etcd.local"), advertised)
		s.station.EtcdIsAGuess = s.LocalEtcdIsAGuess()
	}
}

// findRunningPods goes by the manifests, since a member's kubeadm file may be stale or gone.
func (s stationer) findRunningPods() {
	if flag := s.manifestFlags(catalog.APIServer); flag != nil {
		s.offerAPIServer(flag, netip.Addr{}, model.DefaultBindPort)
	}
	if flag := s.manifestFlags(catalog.Etcd); flag != nil {
		s.offerEtcd(flag, netip.Addr{})
	}
}

func (s stationer) manifestFlags(component catalog.Component) func(string) string {
	return flagsOfPod(facts.Text.Value(s.Host, preflight.Manifest(string(component))), component)
}

// flagsOfPod returns a way to the last value of each flag in a manifest, or nil if it holds no pod.
func flagsOfPod(manifest string, component catalog.Component) func(string) string {
	roots := input.Parse("", []byte(manifest), "").Roots()
	if len(roots) == 0 || len(roots[0].At("spec.containers").Items()) == 0 {
		return nil
	}
	args, _ := model.ReadContainer(roots[0].At("spec.containers").Items()[0], component)
	return args.Value
}

func (s stationer) offerAPIServer(flag func(string) string, advertised netip.Addr, port int) {
	address, _ := model.ParseIP(flag("advertise-address"))
	given, _ := strconv.Atoi(flag("secure-port"))
	s.offer(preflight.APIService, cmp.Or(address, advertised), cmp.Or(given, port))
	s.station.Tunnelled = flag("egress-selector-config-file") != ""
}

func (s stationer) offerEtcd(flag func(string) string, advertised netip.Addr) {
	offer := func(service preflight.Service, urls string, usual int) {
		first, _, _ := strings.Cut(urls, ",")
		// A name in the URL is taken for the host's own.
		address, port := model.SplitAddress(first)
		s.offer(service, cmp.Or(address, advertised), cmp.Or(port, usual))
	}
	offer(preflight.EtcdClientService, flag("advertise-client-urls"), model.EtcdClientPort)
	offer(preflight.EtcdPeerService, flag("initial-advertise-peer-urls"), model.EtcdPeerPort)
}
