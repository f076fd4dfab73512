package probe

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
)

// TryPort listens for a moment, as kubeadm does. If the port is taken, it names the program that has it.
func TryPort(_ context.Context, address string) (holder string, err error) {
	if _, err = whileListening(address, func() (string, error) { return "", nil }); errors.Is(err, syscall.EADDRINUSE) {
		port, _ := strconv.Atoi(address[strings.LastIndexByte(address, ':')+1:])
		holder = holderOf(listeningSockets(port))
	}
	return holder, err
}

// listening lets one address be tried at a time, since two may overlap.
var listening sync.Mutex

// whileListening makes an attempt while it listens at an address. The error is for an address that cannot be listened at.
func whileListening(address string, attempt func() (obstacle string, err error)) (string, error) {
	listening.Lock()
	defer listening.Unlock()
	var config net.ListenConfig
	config.SetMultipathTCP(false) // the shutdown below is known to free a port of plain TCP
	listener, err := config.Listen(context.Background(), "tcp", address)
	if err != nil {
		return "", err
	}
	defer listener.Close()
	socket, err := listener.(*net.TCPListener).SyscallConn()
	if err != nil {
		return "", err
	}
	obstacle, err := attempt()
	// A child process that has begun meanwhile holds the socket for a moment, so after a mere close the next try could find the port taken.
	_ = socket.Control(func(fd uintptr) { _ = syscall.Shutdown(int(fd), syscall.SHUT_RD) }) // it fails only for a socket that has stopped listening
	return obstacle, err
}

// IsListening reports whether a program listens on a TCP port.
func IsListening(port int) bool { return len(listeningSockets(port)) > 0 }

// listeningSockets returns the sockets on a TCP port, in the form that a link in /proc/PID/fd has.
func listeningSockets(port int) []string {
	const local, state, inode, listens = 1, 3, 9, "0A"
	var sockets []string
	for _, table := range []string{"/proc/net/tcp", "/proc/net/tcp6"} {
		file, err := os.Open(table)
		if err != nil {
			continue // IPv6 may be switched off
		}
		rows := bufio.NewScanner(file)
		rows.Scan()
		for rows.Scan() {
			columns := strings.Fields(rows.Text())
			if len(columns) <= inode || columns[state] != listens {
				break // listeners come first, and a busy node has very many others
			}
			if strings.HasSuffix(columns[local], fmt.Sprintf(":%04X", port)) {
				sockets = append(sockets, "socket:["+columns[inode]+"]")
			}
		}
		file.Close()
	}
	return sockets
}

// holderOf gives, for example, "etcd (pid 712)", or "" if no process that we may look at has one of the sockets.
func holderOf(sockets []string) string {
	descriptors, _ := filepath.Glob("/proc/[0-9]*/fd/*")
	for _, descriptor := range descriptors {
		if target, _ := os.Readlink(descriptor); slices.Contains(sockets, target) {
			process := filepath.Dir(filepath.Dir(descriptor))
			name, _ := os.ReadFile(process + "/comm")
			return fmt.Sprintf("%s (pid %s)", strings.TrimSpace(string(name)), filepath.Base(process))
		}
	}
	return ""
}
