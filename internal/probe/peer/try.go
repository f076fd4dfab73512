package peer

import (
	"cmp"
	"errors"
	"net"
	"os"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"
)

// Probe is one thing to try from this host.
type Probe struct {
	ID uint32 `json:"id"`
	Socket
	// Nonce is what the listener there knows, or "" if there is none.
	Nonce string `json:"nonce,omitempty"`
	// MTU is the size of a full datagram. Over TCP the two kernels agree on the size, and zero means to connect only.
	MTU int `json:"mtu,omitempty"`
}

// Outcome is how a probe ended.
type Outcome string

// The outcomes.
const (
	// Reached is also the outcome of datagrams that were sent.
	Reached Outcome = "reached"
	Refused Outcome = "refused"
	Dropped Outcome = "dropped"
	// Rejected stands for "host unreachable", which a firewall says as well as a network on which nobody has the address.
	Rejected Outcome = "rejected"
	NoRoute  Outcome = "no-route"
	// WrongAnswer is a connection to something that does not know the nonce.
	WrongAnswer Outcome = "stranger"
	// LostThere and LostBack tell that small packets get through and a full-sized one did not, on the way there or back.
	LostThere Outcome = "lost-there"
	LostBack  Outcome = "lost-back"
	// NotTried is for a fault of this host that says nothing of the network, such as too many open files.
	NotTried Outcome = "not-tried"
)

// Answer is the result of a probe.
type Answer struct {
	Outcome Outcome `json:"outcome"`
	Error   string  `json:"error,omitempty"`
}

// Patience is the wait for a connection or a packet. Linux repeats a first packet after one second and after three.
const Patience = 4 * time.Second

// AtOnce is how many probes a host makes side by side.
const AtOnce = 256

// Try makes the probes, and returns by ID the answers of those that did not get through.
func Try(probes []Probe) map[uint32]Answer {
	answers := make([]Answer, len(probes))
	var running errgroup.Group
	running.SetLimit(AtOnce)
	for i, probe := range probes {
		running.Go(func() error {
			if probe.Port.Protocol == TCP {
				answers[i] = probe.connect()
			} else {
				answers[i] = answerTo(probe.send())
			}
			return nil
		})
	}
	_ = running.Wait() // every function returns nil
	byID := map[uint32]Answer{}
	for i, probe := range probes {
		if answers[i].Outcome != Reached {
			byID[probe.ID] = answers[i]
		}
	}
	return byID
}

func answerTo(err error) Answer {
	switch {
	case err == nil:
		return Answer{Outcome: Reached}
	case errors.Is(err, syscall.ECONNREFUSED):
		return Answer{Outcome: Refused}
	case errors.Is(err, syscall.ENETUNREACH), errors.Is(err, syscall.EADDRNOTAVAIL), errors.Is(err, syscall.EINVAL):
		return Answer{Outcome: NoRoute} // the last is what a blackhole route gives
	case errors.Is(err, syscall.EHOSTUNREACH), errors.Is(err, syscall.EACCES):
		return Answer{Outcome: Rejected}
	}
	failed, isNet := errors.AsType[*net.OpError](err)
	// The host's own firewall refuses a write with EPERM.
	if isNet && (failed.Timeout() || failed.Op == "write" && errors.Is(err, syscall.EPERM)) {
		return Answer{Outcome: Dropped}
	}
	return Answer{NotTried, err.Error()}
}

func (p Probe) connect() Answer {
	opened, err := net.DialTimeout("tcp", p.hostPort(), Patience)
	if err != nil {
		return answerTo(err)
	}
	defer opened.Close()
	return Answer{Outcome: p.converse(opened.(*net.TCPConn))}
}

func (p Probe) converse(conn *net.TCPConn) Outcome {
	// A reset leaves no socket behind, neither one that waits nor one that keeps sending a lost packet.
	_ = conn.SetLinger(0)
	// Where a program has to answer and not just a kernel, a busy host needs more time.
	wait := func() { _ = conn.SetDeadline(time.Now().Add(2 * Patience)) }
	if wait(); p.Nonce != "" && !isGreeted(conn, p.Nonce) {
		return WrongAnswer
	}
	if p.MTU == 0 {
		return Reached
	}
	if _, err := conn.Write(block(segmentSize(conn))); err == nil && !arrives(conn) {
		return LostThere
	}
	if wait(); p.Nonce != "" && errors.Is(readBlock(conn), os.ErrDeadlineExceeded) {
		return LostBack
	}
	return Reached
}

// arrives waits until the other kernel has acknowledged what was written, which it does whatever program listens.
func arrives(conn *net.TCPConn) bool {
	for end, pause := time.Now().Add(Patience), time.Millisecond; isUnacknowledged(conn); pause = min(2*pause, 100*time.Millisecond) {
		if time.Now().After(end) {
			return false
		}
		time.Sleep(pause)
	}
	return true
}

// send repeats a small and a full datagram, so that the loss of one is no verdict.
func (p Probe) send() error {
	network, address := "udp", p.hostPort()
	if p.Port.Protocol == IPIP {
		network, address = p.rawNetwork(), p.Address.String()
	}
	write := func(full bool, size int) error {
		// No socket is used twice, because it would report the "port unreachable" that the packet before has drawn.
		conn, err := net.Dial(network, address)
		if err != nil {
			return err
		}
		defer conn.Close()
		_, err = conn.Write(Datagram{p.ID, full}.encode(p.Nonce, size))
		return err
	}
	ip, own := p.headerBytes()
	var err error
	for round := range 3 {
		time.Sleep(time.Duration(round) * 40 * time.Millisecond)
		err = cmp.Or(err, write(false, 0))
		_ = write(true, p.MTU-ip-own) // the listener tells if none came
	}
	return err
}
