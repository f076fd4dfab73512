package controlplane

import (
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/staging/src/k8s.io/apiserver/pkg/server/options/serving.go
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/staging/src/k8s.io/apiserver/pkg/server/options/authentication.go
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/staging/src/k8s.io/component-base/compatibility/registry.go

// server checks the flags that the three Kubernetes components share.
func (c command) server() {
	c.serving()
	c.requestHeaders()
	c.logging()
	c.metrics()
	c.versions()
}

// needsGate expects a gate to be on if the file sets a flag.
func (c command) needsGate(flag, gate string) {
	if n := c.filled(flag); n != nil && !c.Value("feature-gates").Broken {
		expect.NeedsGate(c.Pass, flagNeedsGate, n, "'"+flag+"'", c.Gates(), gate)
	}
}

func (c command) serving() {
	c.together("tls-cert-file", "tls-private-key-file")
	if n := c.Given("tls-min-version"); n != nil {
		expect.TLSVersion(c.Pass, flagValue, n)
	}
	if suites := c.cipherSuites(c.givenMembers("tls-cipher-suites")); suites != nil && !c.IsOn("disable-http2-serving") {
		expect.HTTP2Suite(c.Pass, flagValue, suites, c.Value("tls-min-version"))
	}
	seen := map[int64]bool{}
	for _, curve := range c.givenMembers("tls-curve-preferences") {
		id, _ := strconv.ParseInt(curve.text, 0, 32)
		if expect.Curve(c.Pass, flagValue, curve.in, id) && seen[id] {
			c.Report(flagValue, curve.in, "%d is listed twice", id).Remedy("remove one")
		}
		seen[id] = true
	}
}

// cipherSuites returns the members as a list if there are any and all name a suite, or else nil.
func (c command) cipherSuites(suites []member) *yamldoc.Node {
	known := len(suites) > 0
	for _, suite := range suites {
		known = c.named(flagValue, suite, "cipher suite", catalog.CipherSuites) && known
	}
	if !known {
		return nil
	}
	list := suites[0].in.Instead(yamldoc.List, "")
	list.KeyPos = list.Pos
	for _, suite := range suites {
		list.Add("", yamldoc.String, suite.text)
	}
	return list
}

func (c command) requestHeaders() {
	for _, flag := range []string{
		"requestheader-allowed-names", "requestheader-extra-headers-prefix", "requestheader-group-headers", "requestheader-username-headers",
	} {
		for _, header := range c.givenMembers(flag) {
			if strings.TrimSpace(header.text) == "" {
				c.Report(flagValue, header.in, "'%s' has an empty member", flag).Remedy("remove the spare comma")
			}
		}
	}
	const uidFlag = "requestheader-uid-headers"
	c.needsGate(uidFlag, "RemoteRequestHeaderUID")
	headers, standard := c.givenMembers(uidFlag), false
	for _, header := range headers {
		standard = standard || strings.EqualFold(header.text, "X-Remote-Uid")
	}
	if len(headers) > 0 && !standard {
		c.Report(flagValue, headers[0].in, "'%s' lacks X-Remote-Uid, which aggregated APIs need", uidFlag).Remedy("add X-Remote-Uid")
	}
}

// logFlags pairs each path of a logging configuration with its flag.
var logFlags = [][2]string{
	{"format", "logging-format"}, {"flushFrequency", "log-flush-frequency"}, {"vmodule", "vmodule"},
	{"options.json.splitStream", "log-json-split-stream"}, {"options.json.infoBufferSize", "log-json-info-buffer-size"},
	{"options.text.splitStream", "log-text-split-stream"}, {"options.text.infoBufferSize", "log-text-info-buffer-size"},
}

func (c command) logging() {
	settings := map[string]*yamldoc.Node{}
	for _, pair := range logFlags {
		path, flag := pair[0], pair[1]
		if n := c.Given(flag); n != nil && strings.HasSuffix(path, "splitStream") {
			settings[path] = n.Instead(yamldoc.Bool, strconv.FormatBool(c.IsOn(flag)))
		} else if n != nil {
			settings[path] = n
		}
	}
	if len(settings) == 0 || c.Value("feature-gates").Broken {
		return
	}
	expect.Logging(c.Pass, flagValue, func(path string) *yamldoc.Node {
		if n, ok := settings[path]; ok {
			return n
		}
		return c.Section.Instead(yamldoc.Absent, "")
	}, c.Gates())
}

func (c command) metrics() {
	if n := c.filled("show-hidden-metrics-for-version"); n != nil {
		expect.HiddenMetricsVersion(c.Pass, flagValue, n)
	}
	for _, arg := range c.Args.All("allow-metric-labels") {
		pairs, _ := model.SplitPairs(arg.Value)
		for _, pair := range pairs {
			key, _, _ := strings.Cut(pair, "=")
			if metric, label, _ := strings.Cut(key, ","); !isMetricName(metric) || !isMetricName(label) || strings.Contains(label, ":") {
				c.Report(flagValue, arg.ValueNode, "%s does not name a metric and a label", words.Quote(key)).
					Remedy("write metric,label=value,value, and put each of several in double quotes")
			}
		}
	}
	if !catalog.MetricsFlagsAreValidated.In(c.Release) {
		return
	}
	if c.filled("allow-metric-labels-manifest") != nil && c.Has("allow-metric-labels") {
		c.conflict("allow-metric-labels-manifest", "allow-metric-labels")
	}
	for _, metric := range c.givenMembers("disabled-metrics") {
		if !isMetricName(metric.text) {
			c.Report(flagValue, metric.in, "%s is not a metric's name", words.Quote(metric.text)).Remedy("use letters, digits, '_' and ':'")
		}
	}
}

func isMetricName(name string) bool {
	return expect.IsWord(name, letters+digits+"_:", "") && !strings.ContainsAny(name[:1], digits)
}

const (
	letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits  = "0123456789"
)

// versions checks the older releases that a component is to behave like.
func (c command) versions() {
	// Emulation reaches three releases back.
	own := c.WantedRelease
	oldest := max(catalog.VersionEmulation.Since, own-3)
	emulated, ok := c.olderVersion("emulated-version", oldest, own)
	if !ok {
		return
	}
	c.olderVersion("min-compatibility-version", oldest, emulated)
	for _, flag := range []string{"emulation-forward-compatible", "runtime-config-emulation-forward-compatible"} {
		if c.Given(flag) != nil && c.IsOn(flag) && emulated == own {
			c.Report(missingFlag, c.Value(flag), "'%s' needs an 'emulated-version' before %s", flag, own).Remedy("remove it").Unless(c.Patched())
		}
	}
}

// olderVersion returns the release that a flag names, or else the newest that it may.
func (c command) olderVersion(flag string, oldest, newest catalog.Release) (catalog.Release, bool) {
	versions, complete := c.members(flag)
	for i, m := range versions {
		version := strings.TrimSpace(m.text)
		if component, rest, ok := strings.Cut(version, "="); ok && strings.TrimSpace(component) == "kube" {
			version = strings.TrimSpace(rest)
		}
		digits, isVersion := strings.CutPrefix(strings.TrimPrefix(version, "v"), "1.")
		minor, err := strconv.Atoi(strings.TrimSuffix(digits, ".0"))
		if release := catalog.Release(minor); i > 0 || !isVersion || err != nil || release < oldest || release > newest {
			c.Report(flagValue, m.in, "'%s' cannot be %s", flag, words.Show(m.in)).Remedy("give one version from %s to %s, with no patch number", oldest, newest)
			return 0, false
		}
		newest = catalog.Release(minor)
	}
	return newest, complete
}
