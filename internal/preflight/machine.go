package preflight

import (
	"crypto/x509"
	"encoding/pem"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/version"

	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rules/common"
)

const (
	swaps = "/proc/swaps"

	fewestCPUs     = 2
	leastMemoryMiB = 1700
)

func (j *judge) privilegedUser() {
	if j.UID != 0 {
		j.fail("IsPrivilegedUser", "the user ID is %d, and root is needed", j.UID)
		return
	}
	j.pass("IsPrivilegedUser", "the user is root")
}

func atLeast[T int | uint64](have, need T) Status {
	if have < need {
		return Fail
	}
	return Pass
}

func (j *judge) capacity() {
	j.add(Result("NumCPU", atLeast(j.CPUs, fewestCPUs), "the number of CPUs is %d, and a control plane needs %d", j.CPUs, fewestCPUs))
	if mebibytes := j.Memory.Value >> 20; !j.unknown("Mem", Fail, j.Memory.Err) {
		j.add(Result("Mem", atLeast(mebibytes, leastMemoryMiB), "the host has %d MiB of memory, and a control plane needs %d", mebibytes, leastMemoryMiB))
	}
}

func (j *judge) kubernetesVersion() {
	const name = "KubernetesVersion"
	kubeadm := j.Kubeadm.Release
	if j.Installed.Release != 0 {
		kubeadm = min(kubeadm, j.Installed.Release)
	}
	switch {
	case j.leftToInstaller(name):
	case j.Kubernetes.Release > kubeadm:
		j.warn(name, "kubeadm %s is older than the wanted Kubernetes %s", kubeadm, j.Kubernetes.Release)
	default:
		j.pass(name, "kubeadm %s is no older than the wanted Kubernetes %s", kubeadm, j.Kubernetes.Release)
	}
}

// installedKubelet returns the version in "Kubernetes v1.34.3", or nil.
func (f *Facts) installedKubelet() *version.Version {
	text, ok := strings.CutPrefix(strings.TrimSpace(f.Kubelet.Value), "Kubernetes v")
	if parsed, err := version.ParseSemantic(text); ok && err == nil {
		return parsed
	}
	return nil
}

// unreadableKubelet says why installedKubelet gives nothing.
func (f *Facts) unreadableKubelet() string {
	if f.Kubelet.Err != nil {
		return "the kubelet's version cannot be read: " + f.Kubelet.Err.Error()
	}
	return "kubelet --version prints no version but " + rule.Quote(f.Kubelet.Value)
}

func (j *judge) kubeletVersion() {
	const name, furthestBehind = "KubeletVersion", 3
	installed, oldest := j.installedKubelet(), j.Kubeadm.Release-furthestBehind
	switch {
	case j.leftToInstaller(name):
	case installed == nil:
		j.fail(name, "%s", j.unreadableKubelet())
	case installed.LessThan(version.MustParseSemantic(oldest.String() + ".0")):
		j.fail(name, "the kubelet is %s, and kubeadm %s needs %s.0 or later", installed, j.Kubeadm.Release, oldest)
	case j.is(Init) && (installed.Major() > 1 || int(installed.Minor()) > int(j.Kubernetes.Release)):
		j.fail(name, "the kubelet is %s, and may not be ahead of the control plane's %s", installed, j.Kubernetes.Release)
	default:
		j.pass(name, "the kubelet is %s", installed)
	}
}

func (j *judge) kubeletService() {
	name := "Service-Kubelet"
	if j.Kubeadm.Release >= 35 {
		name = "Service-kubelet"
	}
	switch {
	case j.leftToInstaller(name) || j.unknown(name, Warn, j.KubeletEnabled.Err):
	case j.KubeletEnabled.Value:
		j.pass(name, "the kubelet's service is enabled")
	default:
		j.warn(name, "the kubelet's service is absent or not enabled, so it will not start after a reboot")
	}
}

func (j *judge) firewalld() {
	const name = "Firewalld"
	switch {
	case j.unknown(name, Warn, j.Firewalld.Err):
	case j.Firewalld.Value:
		j.warn(name, "firewalld is active, and has to let ports %d and %d through", j.bindPort(), KubeletPort)
	default:
		j.pass(name, "firewalld is not active")
	}
}

// swapDevices lists the lines of /proc/swaps after its header.
func (f *Facts) swapDevices() []string {
	var devices []string
	_, rows, _ := strings.Cut(f.Texts[swaps].Value, "\n")
	for row := range strings.Lines(rows) {
		if fields := strings.Fields(row); len(fields) > 0 {
			devices = append(devices, fields[0])
		}
	}
	return devices
}

func (j *judge) swap() {
	if devices := j.swapDevices(); len(devices) > 0 {
		j.warn("Swap", "swap is on (%s), which the kubelet has to be set up for", strings.Join(devices, ", "))
	} else if j.Texts[swaps].Missing() || !j.unknown("Swap", Warn, j.Texts[swaps].Err) {
		j.pass("Swap", "swap is off")
	}
}

func (j *judge) failSwapOn() {
	const name = "FailSwapOn"
	devices := j.swapDevices()
	refuses, known := j.kubelet.isOn("failSwapOn", "fail-swap-on")
	switch {
	case !j.Texts[swaps].Missing() && j.unknown(name, failIf(known && refuses), j.Texts[swaps].Err):
	case len(devices) == 0:
		j.pass(name, "swap is off")
	case refuses:
		j.byKubeletSettings(name, known, "swap is on (%s), and with failSwapOn the kubelet does not start", strings.Join(devices, ", "))
	default:
		j.pass(name, "swap is on, and the kubelet has failSwapOn: false")
	}
}

func (j *judge) programs() {
	wanted := j.Kubernetes.Release
	if j.Step != Init {
		wanted = 0
	}
	for _, program := range j.Kubeadm.programs(wanted) {
		name, found := "FileExisting-"+program.name, j.Programs[program.name]
		switch {
		case j.leftToInstaller(name):
		case found.Err != nil:
			j.add(Result(name, program.absent, "%s is not on PATH", program.name))
		default:
			j.pass(name, "found %s", found.Value)
		}
	}
}

func (j *judge) hostname() {
	const name = "Hostname"
	node, _ := j.nodeName()
	if !common.IsLabelKey(node) {
		j.add(Result(name, Warn, "the node name %s needs to be at most 63 letters, digits, '-', '_' and '.'", rule.Quote(node)).
			WithRemedy("change the hostname, or set nodeRegistration.name"))
	}
	if lookup := j.Lookups[node]; lookup.Err != nil {
		j.warn(name, "the node name %s does not resolve: %v", rule.Quote(node), lookup.Err)
	} else {
		j.pass(name, "%s resolves to %s", node, strings.Join(lookup.Value, ", "))
	}
}

func (j *judge) clock() {
	const name = "Clock"
	if block, _ := pem.Decode([]byte(j.Texts[j.caCertPath()].Value)); block != nil {
		if ca, err := x509.ParseCertificate(block.Bytes); err == nil && (j.Now.Before(ca.NotBefore) || j.Now.After(ca.NotAfter)) {
			j.fail(name, "the host's time is %s, but %s is valid only from %s to %s",
				j.Now.UTC().Format(time.DateTime), j.caCertPath(), ca.NotBefore.Format(time.DateTime), ca.NotAfter.Format(time.DateTime))
		}
	}
	switch {
	case j.unknown(name, Warn, j.Synchronised.Err):
	case j.Synchronised.Value:
		j.pass(name, "the clock is synchronised")
	default:
		j.warn(name, "no time service has synchronised the clock")
	}
}
