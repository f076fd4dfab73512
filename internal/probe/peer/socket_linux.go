package peer

import (
	"encoding/binary"
	"errors"
	"net"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// ask runs a system call on a socket.
func ask[T any](conn syscall.Conn, call func(fd int) (T, error)) (value T, err error) {
	raw, err := conn.SyscallConn()
	if err != nil {
		return value, err
	}
	closed := raw.Control(func(fd uintptr) { value, err = call(int(fd)) })
	return value, errors.Join(closed, err)
}

func tcpInfo(conn *net.TCPConn) unix.TCPInfo {
	info, err := ask(conn, func(fd int) (*unix.TCPInfo, error) {
		return unix.GetsockoptTCPInfo(fd, unix.IPPROTO_TCP, unix.TCP_INFO)
	})
	if err != nil {
		return unix.TCPInfo{}
	}
	return *info
}

// segmentSize returns how many bytes fill one packet.
func segmentSize(conn *net.TCPConn) int { return int(tcpInfo(conn).Snd_mss) }

// isUnacknowledged is false for a connection that the other side has ended, as a server does on data that it does not expect.
func isUnacknowledged(conn *net.TCPConn) bool {
	info := tcpInfo(conn)
	return info.State == unix.BPF_TCP_ESTABLISHED && (info.Unacked > 0 || info.Notsent_bytes > 0)
}

func isOwnUser(conn *net.UnixConn) bool {
	other, err := ask(conn, func(fd int) (*unix.Ucred, error) { return unix.GetsockoptUcred(fd, unix.SOL_SOCKET, unix.SO_PEERCRED) })
	return err == nil && int(other.Uid) == os.Geteuid()
}

// keepOnlyMarked has the kernel keep the host's other traffic from a raw socket. Only IPv4 packets come with their IP header.
func keepOnlyMarked(socket *net.IPConn, at Socket) error {
	skipIPHeader := unix.SockFilter{Code: unix.BPF_LDX | unix.BPF_B | unix.BPF_MSH}
	if at.Address.Is6() {
		skipIPHeader = unix.SockFilter{Code: unix.BPF_LDX | unix.BPF_IMM}
	}
	_, header := at.headerBytes()
	program := []unix.SockFilter{
		skipIPHeader,
		{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_IND, K: uint32(header)},
		{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: binary.BigEndian.Uint32([]byte(datagramMark)), Jf: 1},
		{Code: unix.BPF_RET | unix.BPF_K, K: 256},
		{Code: unix.BPF_RET | unix.BPF_K},
	}
	_, err := ask(socket, func(fd int) (any, error) {
		return nil, unix.SetsockoptSockFprog(fd, unix.SOL_SOCKET, unix.SO_ATTACH_FILTER, &unix.SockFprog{Len: uint16(len(program)), Filter: &program[0]})
	})
	return err
}
