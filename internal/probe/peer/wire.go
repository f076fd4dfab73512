package peer

import (
	"bytes"
	"encoding/binary"
	"io"
)

// Over TCP the listener speaks first, with its greeting. Each side then sends one block, which fills exactly one packet:
// the kernel would hand a longer write on in one piece, and virtual links let such pieces pass whatever their MTU.

func greeting(nonce string) []byte { return []byte("kubeadm-lint " + nonce + "\n") }

// isGreeted tells whether the other side begins with the greeting. It stops at the first byte that differs.
func isGreeted(from io.Reader, nonce string) bool {
	for want := greeting(nonce); len(want) > 0; {
		got := make([]byte, len(want))
		n, err := from.Read(got)
		if !bytes.HasPrefix(want, got[:n]) || err != nil && n < len(want) {
			return false
		}
		want = want[n:]
	}
	return true
}

const lengthBytes = 2

// block returns so many bytes, of which the first tell the number of the others.
func block(size int) []byte {
	data := make([]byte, min(max(size, lengthBytes), 1<<16))
	binary.BigEndian.PutUint16(data, uint16(len(data)-lengthBytes))
	return data
}

func readBlock(from io.Reader) error {
	var length uint16
	if err := binary.Read(from, binary.BigEndian, &length); err != nil {
		return err
	}
	_, err := io.CopyN(io.Discard, from, int64(length))
	return err
}

// datagramMark begins with a zero, so that a running VXLAN, WireGuard or IP-in-IP tunnel discards the packet.
const datagramMark = "\x00kdl"

// Datagram is a packet of a probe that is not TCP. It gets no answer: the listener tells at the end that it came.
type Datagram struct {
	Probe uint32 `json:"probe"`
	Full  bool   `json:"full,omitempty"`
}

func (d Datagram) encode(nonce string, size int) []byte {
	data, _ := binary.Append([]byte(datagramMark+nonce), binary.BigEndian, d) // a struct of fixed size always encodes
	return append(data, make([]byte, max(0, size-len(data)))...)
}

func decodeDatagram(data []byte, nonce string) (d Datagram, ok bool) {
	rest, ok := bytes.CutPrefix(data, []byte(datagramMark+nonce))
	_, err := binary.Decode(rest, binary.BigEndian, &d)
	return d, ok && err == nil
}

// headerBytes returns the sizes of the IP header and of the protocol's own before a datagram.
func (s Socket) headerBytes() (ip, own int) {
	if ip = 20; s.Address.Is6() {
		ip = 40
	}
	if s.Port.Protocol == UDP {
		own = 8
	}
	return ip, own
}
