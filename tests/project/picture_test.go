package project_test

import (
	"fmt"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/report"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

const pictured = "docs/examples/crash-loop.yaml"

func TestGeneratedPictureShowsRealOutput(t *testing.T) {
	linter, err := lint.New(lint.Options{})
	if err != nil {
		t.Fatal(err)
	}
	name := filepath.Base(pictured)
	var screen strings.Builder
	screen.WriteString("$ kubeadm-lint " + name + "\n")
	findings := linter.Text(name, []byte(harness.Read(t, filepath.Join(harness.Root(), pictured)))).Findings
	if err := report.Text(&screen, findings, report.Style{Terminal: true, Colour: true}); err != nil {
		t.Fatal(err)
	}
	path, want := filepath.Join(harness.Root(), "docs", "output.svg"), drawTerminal(screen.String())
	if os.Getenv("UPDATE") != "" {
		harness.Write(t, path, want)
	}
	if harness.Read(t, path) != want {
		t.Error("docs/output.svg is stale: run make docs")
	}
}

func TestKubeadmPassesThePicturedFile(t *testing.T) {
	kubeadm := harness.Program(t, "kubeadm", harness.Reference)
	if !harness.Isolate(t) {
		return
	}
	if got := harness.Run(t, exec.Command(kubeadm, "config", "validate", "--config", filepath.Join(harness.Root(), pictured))); got.Status != 0 {
		t.Errorf("the README says that kubeadm passes it: %+v", got)
	}
}

func drawTerminal(screen string) string {
	const lineHeight, columnWidth, margin = 18, 7.9, 14
	fills := map[report.Colour]string{report.Bold: "#ffffff", report.Red: "#ff7b72", report.Yellow: "#e3b341", report.Blue: "#79c0ff"}
	painted := regexp.MustCompile("\x1b\\[([0-9;]+)m(.*?)\x1b\\[0m")
	lines, columns := strings.Split(strings.TrimSpace(screen), "\n"), 0
	var body strings.Builder
	for i, line := range lines {
		columns = max(columns, len(painted.ReplaceAllString(line, "$2")))
		text := painted.ReplaceAllStringFunc(html.EscapeString(line), func(span string) string {
			parts := painted.FindStringSubmatch(span)
			return fmt.Sprintf(`<tspan fill="%s" font-weight="bold">%s</tspan>`, fills[report.Colour(parts[1])], parts[2])
		})
		fmt.Fprintf(&body, "<text x=\"%d\" y=\"%d\" xml:space=\"preserve\">%s</text>\n", margin, margin+(i+1)*lineHeight-4, text)
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="monospace" font-size="13" fill="#c9d1d9">
<rect width="100%%" height="100%%" rx="6" fill="#0d1117"/>
%s</svg>
`, int(float64(columns)*columnWidth)+2*margin, len(lines)*lineHeight+2*margin, body.String())
}
