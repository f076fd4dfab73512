package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/rewrite"
)

// Rewrites is the outcome of fix or migrate.
type Rewrites struct {
	Changed bool      `json:"changed"`
	Files   []Rewrite `json:"files"`
	// Findings holds those that remain, at their lines in the new text.
	Findings []finding.Finding `json:"findings"`
	// Omitted counts those past finding.MostCollected that were left out.
	Omitted int    `json:"omitted,omitempty"`
	Error   string `json:"error,omitempty"`
}

// Rewrite is what happened to one file or, where there is a Diff, what would.
type Rewrite struct {
	File    string           `json:"file"`
	Changed bool             `json:"changed"`
	Changes []rewrite.Change `json:"changes"`
	Diff    string           `json:"diff,omitempty"`
	// Reason is set for a file that had to be left as it was.
	Reason string `json:"reason,omitempty"`
}

// Text writes each file's diff or else its changes, of which it shows at most MostLines.
func (r Rewrites) Text(w io.Writer, style Style) error {
	out := bufio.NewWriter(w)
	changes := 0
	for _, file := range r.Files {
		if file.Diff != "" {
			fmt.Fprint(out, style.Diff(file.Diff))
			continue
		}
		for _, change := range file.Changes {
			if changes++; changes <= MostLines {
				fmt.Fprintf(out, "%s:%d: %s\n", finding.Printable(file.File), change.Line, describeChange(change, style))
			}
		}
	}
	if changes > MostLines {
		fmt.Fprintf(out, "and %s\n", Count(changes-MostLines, "more change"))
	}
	return out.Flush()
}

func describeChange(change rewrite.Change, style Style) string {
	what := headline(&finding.Finding{Path: change.Path, Message: change.Message})
	if change.Rule == "" {
		return style.Paint(Green, "migrated: ") + what
	}
	what += "; " + change.Edit
	if change.NowInEffect {
		what += style.Paint(Yellow, "; the setting was not being applied, and is now in effect")
	}
	return style.Paint(Green, "fixed: ") + what + " [" + change.Rule + "]"
}

// Diff colours the lines of a unified diff.
func (s Style) Diff(diff string) string {
	colours := map[byte]Colour{'-': Red, '+': Green, '@': Blue}
	var out strings.Builder
	for line := range strings.Lines(diff) {
		if colour, ok := colours[line[0]]; ok {
			line = s.Paint(colour, strings.TrimSuffix(line, "\n")) + "\n"
		}
		out.WriteString(line)
	}
	return out.String()
}
