package expect

import (
	"math"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/staging/src/k8s.io/component-base/logs/api/v1/options.go

// Logging checks a component's log settings. setting gives what holds, after defaults, at a path such as "format" or
// "options.json.splitStream". vmodule may be a list, or a flag's text.
func Logging(p *rule.Pass, r *rule.Rule, setting func(path string) *yamldoc.Node, gates model.Gates) {
	format := setting("format")
	if format.IsSet() && OneOf(p, r, format, "text", "json") && format.Str() == "json" {
		NeedsGate(p, r, format, "the json format", gates, "LoggingBetaOptions")
		if vmodule := setting("vmodule"); !vmodule.IsZero() {
			p.Report(r, vmodule, "verbosity by source file works only with the text format").Remedy("remove it, or log as text")
		}
	}

	flush := setting("flushFrequency")
	nanoseconds, isNumber := flush.Int()
	// Zero stands for the default in a document, but not in a flag.
	if interval, ok := flush.Duration(); interval < 0 || ok && interval == 0 && flush.Name != "flushFrequency" || isNumber && nanoseconds < 0 {
		p.Report(r, flush, "logs cannot be flushed every %s", words.Show(flush)).Remedy("use a duration above zero, such as 5s")
	}

	Between(p, r, setting("verbosity"), 0, math.MaxInt32)
	for _, item := range setting("vmodule").Items() {
		if pattern := item.Get("filePattern"); pattern.Str() == "" || strings.ContainsAny(pattern.Str(), "=,") {
			p.Report(r, pattern, "%s is not a pattern for source files", words.Show(pattern)).Remedy("give one pattern an item, without '=' or ','")
		}
		Between(p, r, item.Get("verbosity"), 0, math.MaxInt32)
	}

	for _, options := range []string{"options.text.", "options.json."} {
		if split := setting(options + "splitStream"); split.IsTrue() && split.Name == "splitStream" {
			// The component resets the field when it merges its flags in.
			p.Report(r, split, "this has no effect in a file").Remedy("remove it, or pass it as a flag").Warn()
		} else if split.IsTrue() {
			NeedsGate(p, r, split, "splitting the log stream", gates, "LoggingAlphaOptions")
		}
		buffer := setting(options + "infoBufferSize")
		if size, ok := model.QuantityOf(buffer); ok && !size.IsZero() {
			NeedsGate(p, r, buffer, "buffering log messages", gates, "LoggingAlphaOptions")
		}
	}
}
