package role

import (
	"context"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/peer"
)

// The steps that try the network, in their order. Each is a task that ends on all hosts before the next begins,
// so the listeners stay for as long as the forks take.
const (
	Listen  = "listen"
	Connect = "connect"
	Stop    = "stop"
)

// Orders is what a host is told at one of those steps.
type Orders struct {
	Listen  *peer.Orders `json:"listen,omitempty"`
	Connect []peer.Probe `json:"connect,omitempty"`
	Stop    *Ending      `json:"stop,omitempty"`
}

// Ending tells a host to stop its listener.
type Ending struct {
	Nonce string `json:"nonce"`
	// Ports are those of the host's paths. Its firewall is read for them if a path has failed, or if fewer Datagrams have come.
	Ports     []peer.Port `json:"ports,omitempty"`
	Troubled  bool        `json:"troubled,omitempty"`
	Datagrams int         `json:"datagrams,omitempty"`
}

// Reply is a host's answer to its orders.
type Reply struct {
	peer.Started
	// Failures has the answers to the probes that did not get through.
	Failures map[uint32]peer.Answer `json:"failures,omitempty"`
	peer.Heard
	Firewall probe.Firewall `json:"firewall,omitzero"`

	// Ansible sets these.
	Failed      bool   `json:"failed,omitempty"`
	Unreachable bool   `json:"unreachable,omitempty"`
	Message     string `json:"msg,omitempty"`
}

// Obey runs on a host.
func (o Orders) Obey() (reply Reply, err error) {
	switch {
	case o.Listen != nil:
		o.Listen.Kubeadm, _ = probe.FindProgram("kubeadm") // a bare host has none
		reply.Started, err = peer.Start(*o.Listen)
	case o.Stop != nil:
		if reply.Heard = peer.Stop(o.Stop.Nonce); o.Stop.Troubled || len(reply.Datagrams) < o.Stop.Datagrams {
			ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
			defer cancel()
			reply.Firewall = probe.ReadFirewall(ctx, o.Stop.Ports)
		}
	default:
		reply.Failures = peer.Try(o.Connect)
	}
	return reply, err
}
