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
	return expect.IsWord(name, expect.Alphanumerics+"_:", "") && !strings.ContainsAny(name[:1], expect.Digits)
}
