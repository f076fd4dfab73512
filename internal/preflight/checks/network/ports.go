package network

import (
	"errors"
	"fmt"
	"net"
	"strconv"
	"syscall"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

var ports = &check.Check{
	Name: "Port-<port>", Severity: finding.Error,
	Summary: "No other program listens on the ports of the kubelet, the control plane and a local etcd.",
	Remedy:  "stop the program that listens there; after a failed init or join, run kubeadm reset",
	Usual:   []string{"Port-6443", "Port-10250", "Port-10257", "Port-10259", "Port-2379", "Port-2380"},
	When:    check.InitOrJoin,
	Needs:   []check.Need{facts.Network, facts.Port, facts.Path},
	Judge:   judgePorts,
}

const ownAddressRemedy = "in kubeadm's configuration, give that component an address that this host has"

func judgePorts(h *check.Host) {
	for _, port := range portsOf(h) {
		h := h.Named("Port-" + strconv.Itoa(port.number))
		if h.OnlyForNewNodes() {
			continue
		}
		switch holder, err := facts.Port.Get(h, port.address()); {
		case err == nil:
			h.Pass("port %d is free for %s", port.number, port.user)
		case !errors.Is(err, syscall.EADDRINUSE):
			h.Fail("%s cannot use port %d: %v", port.user, port.number, err).Remedy(ownAddressRemedy)
		case port.user == "etcd":
			facts.InEtcdsWay(h, fmt.Sprintf("port %d is in use%s, and etcd needs it", port.number, by(holder)))
		default:
			h.Fail("port %d is in use%s, and %s needs it", port.number, by(holder), port.user)
		}
	}
}

type port struct {
	host   string
	number int
	user   string
}

func (p port) address() string { return net.JoinHostPort(p.host, strconv.Itoa(p.number)) }

// portsOf lists those that have to be free. From 1.37 kubeadm tries each on the address that its program will use.
func portsOf(h *check.Host) []port {
	var ports []port
	if h.ControlPlane {
		ports = []port{
			{h.Args("apiServer").Value("bind-address"), h.BindPort(), "the API server"},
			{h.Args("scheduler").Value("bind-address"), model.SchedulerPort, "the scheduler"},
			{h.Args("controllerManager").Value("bind-address"), model.ControllerManagerPort, "the controller manager"},
		}
	}
	if h.HasLocalEtcd() {
		host := h.Args("apiServer").Value("advertise-address")
		if address, ok := facts.OwnAddress(h); ok && host == "" {
			host = address.String()
		}
		ports = append(ports, port{host, model.EtcdClientPort, "etcd"}, port{host, model.EtcdPeerPort, "etcd"})
	}
	for i := range ports {
		if !h.Kubeadm.Has(&catalog.PortsAreTriedOnTheirAddress) {
			ports[i].host = ""
		}
	}
	return append(ports, port{"", preflight.KubeletPort, "the kubelet"})
}

func by(holder string) string {
	if holder == "" {
		return ""
	}
	return " by " + holder
}
