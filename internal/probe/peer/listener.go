package peer

import (
	"context"
	"errors"
	"io"
	"net"
	"os"
	"slices"
	"sync"
	"syscall"
	"time"
)

// Wanted is a socket on which to stand in for a component.
type Wanted struct {
	Socket
	// Claims are files that show the component to be set up on the host. While one exists, the port is left to it.
	Claims []string `json:"claims,omitempty"`
}

func (w Wanted) isClaimed() bool {
	return slices.ContainsFunc(w.Claims, func(path string) bool {
		_, err := os.Lstat(path)
		return !errors.Is(err, os.ErrNotExist)
	})
}

// State is what became of a wanted socket. Any but these three is the text of an error.
type State string

// The states. A busy port has another program on it, and a claimed one is kept for a component that does not answer there.
const (
	Listening State = "listening"
	Busy      State = "busy"
	Claimed   State = "claimed"
)

// Heard is what a listener tells at its end.
type Heard struct {
	// Lasted is false if the listener had ended before it was asked to, or had made way for a component.
	Lasted    bool       `json:"lasted"`
	Datagrams []Datagram `json:"datagrams,omitempty"`
}

// mostDatagrams bounds the memory that a listener can be made to take.
const mostDatagrams = 1 << 16

type listener struct {
	nonce string

	lock    sync.Mutex
	sockets []io.Closer
	ports   []Wanted
	closed  bool
	heard   map[Datagram]bool
}

func (l *listener) open(wanted Wanted) State {
	if wanted.isClaimed() {
		// Even to bind the port for a moment could make a component fail that is just starting.
		if wanted.Port.Protocol == TCP && (Probe{Socket: wanted.Socket}).connect().Outcome == Reached {
			return Busy
		}
		return Claimed
	}
	open := l.observe
	if wanted.Port.Protocol == TCP {
		open = l.accept
	}
	socket, err := open(wanted.Socket)
	if errors.Is(err, syscall.EADDRINUSE) {
		return Busy
	} else if err != nil {
		return State(err.Error())
	}
	l.sockets, l.ports = append(l.sockets, socket), append(l.ports, wanted)
	return Listening
}

func (l *listener) accept(at Socket) (io.Closer, error) {
	var config net.ListenConfig
	config.SetMultipathTCP(false) // it would hide the size of a segment
	socket, err := config.Listen(context.Background(), "tcp", at.hostPort())
	if err != nil {
		return nil, err
	}
	go func() {
		for {
			conn, err := socket.Accept()
			if errors.Is(err, net.ErrClosed) {
				return
			} else if err == nil {
				go l.answer(conn.(*net.TCPConn))
			}
		}
	}()
	return socket, nil
}

func (l *listener) answer(conn *net.TCPConn) {
	defer conn.Close()
	_ = conn.SetLinger(0)
	_ = conn.SetDeadline(time.Now().Add(5 * Patience))
	if _, err := conn.Write(greeting(l.nonce)); err != nil || readBlock(conn) != nil {
		return
	}
	if _, err := conn.Write(block(segmentSize(conn))); err == nil {
		_, _ = conn.Read(make([]byte, 1)) // the other side ends the connection, once it has the block or has given up
	}
}

// observe takes no port. A raw socket gets a copy of what has passed the host's firewall, even where a tunnel has the port.
func (l *listener) observe(at Socket) (io.Closer, error) {
	socket, err := net.ListenIP(at.rawNetwork(), &net.IPAddr{IP: at.Address.AsSlice()})
	if err != nil {
		return nil, err
	}
	if err := keepOnlyMarked(socket, at); err != nil {
		return nil, errors.Join(err, socket.Close())
	}
	go func() {
		packet := make([]byte, 256)
		_, header := at.headerBytes()
		for {
			n, _, err := socket.ReadFromIP(packet)
			if errors.Is(err, net.ErrClosed) {
				return
			}
			if datagram, ok := decodeDatagram(packet[min(header, n):n], l.nonce); ok {
				l.hear(datagram)
			}
		}
	}()
	return socket, nil
}

func (l *listener) hear(datagram Datagram) {
	l.lock.Lock()
	defer l.lock.Unlock()
	if len(l.heard) < mostDatagrams {
		l.heard[datagram] = true
	}
}

// makeWay gives up all ports once a component is being set up. Its files are written well before it binds its port.
// kubeadm has written none when it checks the ports, so it is watched for itself.
func (l *listener) makeWay(kubeadm string) {
	if len(l.ports) == 0 {
		return
	}
	onStart(kubeadm, func() { l.close() })
	go func() {
		for !slices.ContainsFunc(l.ports, Wanted.isClaimed) {
			time.Sleep(50 * time.Millisecond)
		}
		l.close()
	}()
}

func (l *listener) close() Heard {
	l.lock.Lock()
	defer l.lock.Unlock()
	heard := Heard{Lasted: !l.closed}
	l.closed = true
	for _, socket := range l.sockets {
		_ = socket.Close() // a second time is harmless
	}
	for datagram := range l.heard {
		heard.Datagrams = append(heard.Datagrams, datagram)
	}
	return heard
}
