package harness

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// How Ansible reaches the hosts of an isolated test. SSHArgs has no compression, like kubespray's.
const (
	SSHUser = "deploy"
	SSHArgs = "-F none -o ControlMaster=auto -o ControlPersist=10m -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null " +
		"-o LogLevel=error -o IdentitiesOnly=yes -o IdentityFile=" + sshKey

	hostsDir = "/run/hosts"
	sshKey   = hostsDir + "/key"
	subnet   = "198.51.100."
)

// Host is a machine with sshd inside an isolated test. It has its own name, address, /etc, /run, /var/lib, /usr/local/bin
// and home directories, and can reach the other hosts and NodeAddress. SSHUser may use sudo there with no password.
type Host struct {
	Name, Address string
	pid           int
}

// StartHost starts a host, which lasts until the isolated test ends.
func StartHost(tb testing.TB, name string) *Host {
	tb.Helper()
	mustBeIsolated(tb)
	Need(tb, "/usr/sbin/sshd", "ssh", "sudo", "nsenter", "useradd")
	if _, err := os.Stat(hostsDir); err != nil {
		check(tb, os.Mkdir(hostsDir, 0o755))
		Must(tb, "ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", sshKey)
		Must(tb, "sh", "-ec", "ip link add hosts type bridge; ip addr add "+subnet+"1/24 dev hosts; ip link set hosts up")
	}
	others, err := filepath.Glob(hostsDir + "/*/etc")
	check(tb, err)
	number := strconv.Itoa(11 + len(others))
	h := &Host{Name: name, Address: subnet + number}

	holder := exec.Command("unshare", "--net", "--mount", "--uts", "sh", "-c", "echo; exec sleep infinity")
	ready, err := holder.StdoutPipe()
	check(tb, err)
	check(tb, holder.Start())
	_, err = bufio.NewReader(ready).ReadByte()
	check(tb, err)
	h.pid = holder.Process.Pid

	Must(tb, "sh", "-ec", fmt.Sprintf("ip link add host%s type veth peer name eth0 netns %d; ip link set host%[1]s master hosts up", number, h.pid))
	h.Shell(tb, hostSetup, filepath.Join(hostsDir, number), name, h.Address)
	return h
}

// /etc is copied, because the kernel stacks no more than two overlays and the test may run in a container.
const hostSetup = `
mkdir -p "$1/run/sshd" "$1/run/home/root"
cp -a /etc "$1/etc"
mount --bind "$1/etc" /etc
install -m 600 ` + sshKey + ` /etc/ssh/test_key
install -m 644 ` + sshKey + `.pub /etc/ssh/test_key.pub
mount --bind "$1/run" /run
mount -t tmpfs -o mode=755 tmpfs /var/lib
mount -t tmpfs -o mode=755 tmpfs /usr/local/bin

echo "$2" > /etc/hostname
hostname "$2"
printf '127.0.0.1 localhost\n%s %s\n' "$3" "$2" > /etc/hosts
ip link set lo up
ip addr add "$3/24" dev eth0
ip link set eth0 up
ip route add default via ` + subnet + `1

sed -i '/^root:/s|:/root:|:/run/home/root:|' /etc/passwd
useradd --no-log-init --create-home --home-dir /run/home/` + SSHUser + ` --shell /bin/sh --password '*' ` + SSHUser + `
printf '%s\n' 'Defaults secure_path=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin' \
	'root ALL=(ALL) ALL' '` + SSHUser + ` ALL=(ALL) NOPASSWD: ALL' '@includedir /etc/sudoers.d' > /etc/sudoers
/usr/sbin/sshd -f /dev/null -E /run/sshd.log -h /etc/ssh/test_key -o AuthorizedKeysFile=/etc/ssh/test_key.pub \
	-o 'Subsystem=sftp internal-sftp' -o LogLevel=VERBOSE
until ss -Hltn 'sport = 22' | grep -q .; do sleep 0.02; done
`

// Command prepares a command that runs on the host as root.
func (h *Host) Command(name string, args ...string) *exec.Cmd {
	return exec.Command("nsenter", append([]string{"--target", strconv.Itoa(h.pid), "--net", "--mount", "--uts", "--", name}, args...)...)
}

// Shell runs a script on the host as root, with args as $1 and so on. It has to succeed, and its stdout is returned.
func (h *Host) Shell(tb testing.TB, script string, args ...string) string {
	tb.Helper()
	command := h.Command("sh", append([]string{"-ec", script, "sh"}, args...)...)
	return Must(tb, command.Path, command.Args[1:]...)
}

// Path returns the path by which the test reads and writes one of the host's files.
func (h *Host) Path(path string) string { return fmt.Sprintf("/proc/%d/root%s", h.pid, path) }

// Install does what the install role does, in a fraction of its time.
func (h *Host) Install(tb testing.TB) {
	tb.Helper()
	Must(tb, "install", "-m", "755", CollectionBinary(tb), h.Path("/usr/local/bin/kubeadm-lint"))
}

// SSHCalls counts the commands and transfers that the host has been sent.
func (h *Host) SSHCalls(tb testing.TB) int {
	tb.Helper()
	return strings.Count(Read(tb, h.Path("/run/sshd.log")), "Starting session:")
}

// Received counts the bytes that have come to the host.
func (h *Host) Received(tb testing.TB) int {
	tb.Helper()
	bytes, err := strconv.Atoi(strings.TrimSpace(h.Shell(tb, `awk '$1 == "eth0:" { print $2 }' /proc/net/dev`)))
	check(tb, err)
	return bytes
}

// Traffic says what the host is sent while some work is done.
func (h *Host) Traffic(tb testing.TB, work func()) string {
	tb.Helper()
	calls, bytes := h.SSHCalls(tb), h.Received(tb)
	work()
	return fmt.Sprintf("%d ssh calls and %.1f MB a host", h.SSHCalls(tb)-calls, float64(h.Received(tb)-bytes)/1e6)
}

// Group returns a section of an inventory.
func Group(name string, hosts ...*Host) string {
	var section strings.Builder
	fmt.Fprintf(&section, "[%s]\n", name)
	for _, h := range hosts {
		fmt.Fprintf(&section, "%s ansible_host=%s ansible_user=%s\n", h.Name, h.Address, SSHUser)
	}
	return section.String()
}
