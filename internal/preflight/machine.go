package preflight

import (
	"crypto/x509"
	"encoding/pem"
	"strings"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

const (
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

func (j *judge) hostname() {
	const name = "Hostname"
	node, _ := j.nodeName()
	if !expect.IsLabelKey(node) {
		j.add(Result(name, Warn, "the node name %s needs to be at most 63 letters, digits, '-', '_' and '.'", words.Quote(node)).
			WithRemedy("change the hostname, or set nodeRegistration.name"))
	}
	if lookup := j.Lookups[node]; lookup.Err != nil {
		j.warn(name, "the node name %s does not resolve: %v", words.Quote(node), lookup.Err)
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
