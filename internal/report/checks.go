package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
)

// checkLine gives a check as one plain line, which reads well inside Ansible's JSON.
func checkLine(check preflight.Check) string {
	line := check.Name + ": " + check.Message
	if check.Remedy != "" {
		line += "; " + check.Remedy
	}
	return line
}

// CheckLines gives the checks of one status as plain lines.
func CheckLines(checks []preflight.Check, status preflight.Status) []string {
	var lines []string
	for _, check := range checks {
		if check.Status == status {
			lines = append(lines, checkLine(check))
		}
	}
	return lines
}

// Checks writes every check, with the worst last where the eye lands, and then the notes.
func Checks(w io.Writer, outcome preflight.Outcome, style Style) error {
	out := bufio.NewWriter(w)
	for _, status := range preflight.Statuses() {
		for _, check := range outcome.Checks {
			if check.Status != status {
				continue
			}
			fmt.Fprintf(out, "%s %s: %s\n", style.Paint(statusColour(status), fmt.Sprintf("%-7s", status)), style.Paint(Bold, check.Name), check.Message)
			if check.Remedy != "" && check.Objects() {
				fmt.Fprintf(out, "        %s %s\n", style.Paint(Blue, "="), check.Remedy)
			}
		}
	}
	for _, note := range outcome.Notes {
		fmt.Fprintf(out, "%s %s\n", style.Paint(Blue, "note   "), note)
	}
	return out.Flush()
}

func statusColour(status preflight.Status) Colour {
	switch status {
	case preflight.Pass:
		return Green
	case preflight.Fail:
		return Red
	case preflight.Warn:
		return Yellow
	default:
		return Blue
	}
}

// checkSummary gives, for example, "31 pass, 2 warn, 1 fail".
func checkSummary(checks []preflight.Check) string {
	var counts []string
	for _, status := range preflight.Statuses() {
		if n := len(preflight.Named(checks, status)); n > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", n, status))
		}
	}
	return strings.Join(counts, ", ")
}
