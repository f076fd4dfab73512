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
		fmt.Fprintf(out, "::%s file=%s,line=%d,col=%d,title=%s::%s\n",
			f.Severity, property.Replace(finding.Printable(f.File)), f.Line, f.Column, f.Rule, message.Replace(withRemedy(f)))
	}
	return out.Flush()
}
