package kubelet

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubelet/app/server.go

var serving = &rule.Rule{
	ID:       "kubelet-serving",
	Severity: finding.Error,
	Summary:  "The kubelet cannot serve with its addresses or its TLS settings.",
	Detail: "Most of these pass the kubelet's validation and stop it when it opens its port: an address that is no IP address, " +
		"a certificate without its key, or a list of cipher suites that lacks the one which HTTP/2 requires.",
	Bad:  rule.Kubelet + "tlsCipherSuites:\n- TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384\n",
	Good: rule.Kubelet + "tlsCipherSuites:\n- TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384\n- TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256\n",
}

func (c *check) serves() bool { return !c.value("enableServer").IsFalse() }

func (c *check) listeners() {
	if address := c.given("address"); address.IsSet() && (c.serves() || !c.value("readOnlyPort").IsZero()) {
		if _, ok := model.ParseIP(address.Str()); !ok {
			c.Report(serving, address, "%s is not an IP address", words.Show(address)).Remedy("give one with no port or brackets, such as 0.0.0.0").Break()
		}
	}
	if address := c.given("healthzBindAddress"); address.IsSet() && !c.value("healthzPort").IsZero() && !isHost(address.Str()) {
		c.Report(serving, address, "%s is not an address to listen on, so health checks fail", words.Show(address)).
			Remedy("give an IP address with no port or brackets, such as 127.0.0.1").Break()
	}
	if c.firstGiven("port", "readOnlyPort", "healthzPort").IsSet() && c.serves() {
		c.distinctPorts("readOnlyPort", "port", "address")
		c.distinctPorts("healthzPort", "port", "healthzBindAddress")
	}
	c.distinctPorts("healthzPort", "readOnlyPort", "healthzBindAddress")
}

// distinctPorts expects two of the kubelet's servers to have sockets of their own. The first listens on addressPath, the other on address.
func (c *check) distinctPorts(path, otherPath, addressPath string) {
	at := c.firstGiven(path, otherPath)
	if !at.IsSet() {
		return
	}
	port, _ := c.value(path).Int()
	otherPort, _ := c.value(otherPath).Int()
	address, _ := model.ParseIP(c.value(addressPath).Str())
	otherAddress, _ := model.ParseIP(c.value("address").Str())
	if port > 0 && port == otherPort && (address == otherAddress || address.IsUnspecified() || otherAddress.IsUnspecified()) {
		c.relying(c.Report(serving, at, "%s and %s are both %d", path, otherPath, port).Remedy("give one of them another port"), path, otherPath)
	}
}

func isHost(text string) bool {
	address, _, _ := strings.Cut(text, "%")
	if _, ok := model.ParseIP(address); ok {
		return true
	}
	name := strings.ToLower(strings.TrimSuffix(text, "."))
	return expect.IsSubdomain(name) && strings.Trim(name, "0123456789.") != ""
}

func (c *check) tls() {
	suites := c.given("tlsCipherSuites")
	expect.TLSVersion(c.Pass, serving, c.given("tlsMinVersion"))
	if expect.CipherSuites(c.Pass, serving, suites) && suites.IsSet() && c.serves() {
		earlier := len(c.Reports)
		expect.HTTP2Suite(c.Pass, serving, suites, c.value("tlsMinVersion"))
		for _, report := range c.Reports[earlier:] {
			c.relying(report, "tlsMinVersion")
		}
	}
	c.curves()
	c.keyPair("tlsCertFile", "tlsPrivateKeyFile")
	c.keyPair("tlsPrivateKeyFile", "tlsCertFile")
	c.keyAlgorithms()
}

func (c *check) keyPair(path, otherPath string) {
	// Where the files are not opened, half a pair fails every handshake instead of the start.
	if catalog.RequestedCertificateReplacesFiles.In(c.Release) && c.given("serverTLSBootstrap").IsTrue() {
		return
	}
	if n := c.given(path); n.Str() != "" && c.value(otherPath).IsZero() && c.serves() {
		c.relying(c.Report(serving, n, "%s needs %s, which is not set", path, otherPath).Remedy("set both, or neither"), otherPath)
	}
}

func (c *check) curves() {
	seen := map[int64]bool{}
	for _, curve := range c.given("tlsCurvePreferences").Items() {
		if id, _ := curve.Int(); expect.Curve(c.Pass, serving, curve, id) {
			if seen[id] {
				c.Report(serving, curve, "%d is listed twice", id).Remedy("remove one").Fix(finding.Remove, "")
			}
			seen[id] = true
		}
	}
}

func (c *check) keyAlgorithms() {
	algorithms := []string{"ECDSA-P256", "ECDSA-P384", "RSA-2048", "RSA-3072", "RSA-4096", "ML-DSA-44", "ML-DSA-65", "ML-DSA-87"}
	c.choice(serving, "clientCertificateKeyAlgorithm", algorithms...)
	c.choice(serving, "serverCertificateKeyAlgorithm", algorithms...)
	if algorithm := c.given("serverCertificateKeyAlgorithm"); strings.HasPrefix(algorithm.Str(), "ML-DSA") {
		if version := c.value("tlsMinVersion"); !version.Broken && version.Str() != "VersionTLS13" {
			c.relying(c.Report(serving, algorithm, "%s needs TLS 1.3", algorithm.Str()).Remedy("set tlsMinVersion to VersionTLS13"), "tlsMinVersion")
		}
	}
}
