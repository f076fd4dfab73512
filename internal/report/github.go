package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
)

// Annotations writes findings as workflow commands of GitHub Actions.
func Annotations(w io.Writer, findings []finding.Finding) error {
	// These escapes are the runner's. With them a file's name or text can neither end the command nor begin another.
	message := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	out := bufio.NewWriter(w)
	for i := range findings {
		f := &findings[i]
		place := f.PlaceToEdit()
		fmt.Fprintf(out, "::%s file=%s,line=%d", f.Severity, property.Replace(finding.Printable(place.File)), place.Line)
		if place.Column > 0 {
			fmt.Fprintf(out, ",col=%d", place.Column)
		}
		if place.EndColumn > 0 {
			fmt.Fprintf(out, ",endLine=%d,endColumn=%d", place.EndLine, place.EndColumn)
		}
		fmt.Fprintf(out, ",title=%s::%s\n", f.Rule, message.Replace(withRemedy(f)))
	}
	return out.Flush()
}
