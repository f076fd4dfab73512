package controlplane

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

func (c command) etcdLogging() {
	c.choice("logger", "zap")
	c.choice("log-format", "json", "console", "")
	if n := c.Given("log-level"); n != nil {
		levels := []string{"debug", "info", "warn", "error", "dpanic", "panic", "fatal", ""}
		if !slices.Contains(levels, strings.ToLower(n.Str())) {
			expect.OneOf(c.Pass, flagValue, n, levels...)
		}
	}
	outputs := c.etcdMembers("log-outputs")
	if at := find(outputs, ""); at != nil {
		c.Report(flagValue, at, "a log output is empty").Remedy("write stderr, stdout or a file").Break()
	}
	if at := find(outputs, "default"); at != nil && len(outputs) > 1 {
		c.Report(flagValue, at, "'default' cannot be one of several log outputs").Remedy("write stderr in its place")
	}
	if rotation := "enable-log-rotation"; c.Given(rotation) != nil && c.IsOn(rotation) && !c.Value("log-outputs").Broken {
		if len(c.logFiles()) != 1 {
			c.Report(missingFlag, c.Value(rotation), "log rotation needs exactly one file in 'log-outputs'").Remedy("name one file there, or remove this")
		}
		if n := c.Given("log-rotation-config-json"); n != nil && json.Unmarshal([]byte(n.Str()), new(map[string]any)) != nil {
			c.Report(flagValue, n, "%s is not a JSON object", words.Show(n)).Remedy(`write, for example, {"maxsize": 100}`)
		}
	}
	if c.IsOn("enable-distributed-tracing") || c.IsOn("experimental-enable-distributed-tracing") {
		c.within(limit{"distributed-tracing-sampling-rate", 0, 1_000_000}, limit{"experimental-distributed-tracing-sampling-rate", 0, 1_000_000})
	}
}

// logFiles returns those of etcd's log outputs that are files.
func (c command) logFiles() []member {
	return slices.DeleteFunc(c.etcdMembers("log-outputs"), func(output member) bool {
		return slices.Contains([]string{"default", "stderr", "stdout", "systemd/journal"}, output.text)
	})
}
