package peer

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// Argument makes the binary call Serve.
const Argument = "--ansible-listener"

// Orders is what a listener is started with.
type Orders struct {
	Nonce string `json:"nonce"`
	// Sockets may be empty: the process then only holds the binary, so that it need not be sent again.
	Sockets []Wanted `json:"sockets,omitempty"`
	// Kubeadm is the path of that program, if the host has it.
	Kubeadm string `json:"kubeadm,omitempty"`
	// Lifetime is when the process ends by itself.
	Lifetime time.Duration `json:"lifetime"`
}

// Started is a running listener.
type Started struct {
	// Process is its number and its start time in /proc, which together no other process has.
	Process [2]string `json:"process,omitzero"`
	// States has one entry for each of the sockets.
	States []State `json:"states,omitempty"`
}

// control is where a listener is told to end. A name in the abstract namespace is no file, and goes with the process.
func control() *net.UnixAddr {
	return &net.UnixAddr{Net: "unix", Name: fmt.Sprintf("@kubeadm-lint/listener/%d", os.Geteuid())}
}

// Start leaves a listener behind, in place of any earlier one.
func Start(orders Orders) (started Started, err error) {
	Stop("")
	encoded, err := json.Marshal(orders)
	if err != nil {
		return started, err
	}
	// The binary may have no name in any directory.
	command := exec.Command("/proc/self/exe", Argument)
	command.Args[0], command.Dir, command.Env, command.Stdin = "kubeadm-lint", "/", []string{}, bytes.NewReader(encoded)
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	said, err := command.StdoutPipe()
	if err != nil {
		return started, err
	}
	if err := command.Start(); err != nil {
		return started, fmt.Errorf("start the listener: %w", err)
	}
	line, err := io.ReadAll(said)
	if err != nil || json.Unmarshal(line, &started) != nil {
		return started, errors.Join(fmt.Errorf("the listener did not start: %s", line), command.Wait())
	}
	return started, nil
}

// Stop ends the listener that has a nonce, or for "" any. Its ports are free when Stop returns.
func Stop(nonce string) (heard Heard) {
	conn, err := net.DialUnix("unix", nil, control())
	if err != nil {
		return heard
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(2 * Patience))
	if !isOwnUser(conn) || json.NewEncoder(conn).Encode(nonce) != nil || json.NewDecoder(conn).Decode(&heard) != nil {
		return Heard{}
	}
	return heard
}

// Serve is the listener's process. It reads Orders, writes Started and closes the stream, and returns when it has to end.
func Serve(stdin io.Reader, stdout io.WriteCloser) error {
	var orders Orders
	if err := json.NewDecoder(stdin).Decode(&orders); err != nil {
		return err
	}
	end := time.Now().Add(orders.Lifetime)
	process, err := identify()
	if err != nil {
		return err
	}
	commands, err := net.ListenUnix("unix", control())
	if err != nil {
		return err
	}
	defer commands.Close()
	l, started := &listener{nonce: orders.Nonce, heard: map[Datagram]bool{}}, Started{Process: process}
	defer l.close()
	for _, wanted := range orders.Sockets {
		started.States = append(started.States, l.open(wanted))
	}
	l.makeWay(orders.Kubeadm)
	if err := errors.Join(commands.SetDeadline(end), json.NewEncoder(stdout).Encode(started), stdout.Close()); err != nil {
		return err
	}
	for {
		conn, err := commands.AcceptUnix()
		if err != nil {
			return nil // the deadline has come
		}
		_ = conn.SetDeadline(time.Now().Add(Patience))
		var nonce string
		if isOwnUser(conn) && json.NewDecoder(conn).Decode(&nonce) == nil && (nonce == "" || nonce == orders.Nonce) {
			return errors.Join(commands.Close(), json.NewEncoder(conn).Encode(l.close()), conn.Close())
		}
		_ = conn.Close()
	}
}

// identify names the process for ps and ss, where it would be "exe", and returns Started.Process.
func identify() (process [2]string, err error) {
	if err := os.WriteFile("/proc/self/comm", []byte("kubeadm-lint"), 0); err != nil {
		return process, err
	}
	stat, err := os.ReadFile("/proc/self/stat")
	const startTime = 21
	if fields := strings.Fields(string(stat)); len(fields) > startTime {
		process = [2]string{strconv.Itoa(os.Getpid()), fields[startTime]}
	}
	return process, err
}
