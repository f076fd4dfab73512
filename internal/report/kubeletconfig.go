package report

import (
	"encoding/json"
	"io"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeletconfig"
)

// DifferenceLines gives each difference as one plain line.
func DifferenceLines(differences []kubeletconfig.Difference) []string {
	var lines []string
	for _, d := range differences {
		lines = append(lines, d.Path+": "+showValue(d.Stored)+" -> "+showValue(d.Desired))
	}
	return lines
}

func showValue(value any) string {
	if value == nil {
		return "(not set)"
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // the value came from JSON's types
	return finding.Printable(strings.TrimSpace(text.String()))
}

// KubeletConfigSummary says what was done or, in a check, would be.
func KubeletConfigSummary(result kubeletconfig.Result, check bool) string {
	fields := Count(len(result.Differences), "field")
	switch {
	case result.Refused():
		return "the desired configuration has " + Count(finding.Count(result.Findings, finding.Error), "error") + ", so " + result.Subject + " is left as it is"
	case !result.Changed:
		return result.Subject + " needs no change"
	case check:
		return result.Subject + " needs a change in " + fields
	case result.Backup != "" && !result.OfNode:
		return "changed " + fields + " in " + result.Subject + "; the old document is in " + finding.Printable(result.Backup)
	case result.Backup != "":
		return "changed " + fields + " in " + result.Subject + "; restart the kubelet; the backup is " + finding.Printable(result.Backup)
	}
	return "changed " + fields + " in " + result.Subject
}

// KubeletConfig writes the findings, the warnings, the differences and the summary.
func KubeletConfig(w io.Writer, result kubeletconfig.Result, check bool, style Style) error {
	if err := Text(w, result.Findings, style); err != nil {
		return err
	}
	var lines []string
	for _, warning := range result.Warnings {
		lines = append(lines, style.Paint(Yellow, "warning:")+" "+warning)
	}
	colour := Green
	if result.Refused() || check && result.Changed {
		colour = Red
	}
	lines = append(lines, DifferenceLines(result.Differences)...)
	return writeLines(w, append(lines, style.Paint(colour, KubeletConfigSummary(result, check))))
}
