package report_test

import (
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/report"
)

func TestOutputsPointAtThePlaceToEdit(t *testing.T) {
	for _, c := range []struct {
		origin             *finding.Origin
		annotation, region string
	}{
		{nil, "file=a.yaml,line=3,col=5,endLine=3,endColumn=9,", `"a.yaml"},"region":{"startLine":3,"startColumn":5,"endLine":3,"endColumn":9}`},
		{&finding.Origin{Template: "a.j2", TemplateLine: 7}, "file=a.j2,line=7,", `"a.j2"},"region":{"startLine":7}`},
		{&finding.Origin{Template: "a.j2", TemplateLine: 7, File: "all.yml", Line: 41}, "file=all.yml,line=41,", `"all.yml"},"region":{"startLine":41}`},
	} {
		run := report.Run{Findings: []finding.Finding{{
			File: "a.yaml", Line: 3, Column: 5, EndLine: 3, EndColumn: 9, Severity: finding.Error, Rule: "unlisted", Origin: c.origin,
		}}}
		var annotations, sarif strings.Builder
		if err := report.Annotations(&annotations, run.Findings); err != nil || !strings.HasPrefix(annotations.String(), "::error "+c.annotation+"title=") {
			t.Errorf("the annotation is %q, %v; want it to have %s", annotations.String(), err, c.annotation)
		}
		if err := run.SARIF(&sarif, nil); err != nil || !strings.Contains(strings.Join(strings.Fields(sarif.String()), ""), c.region) {
			t.Errorf("the SARIF is %s, %v; want it to have %s", sarif.String(), err, c.region)
		}
	}
}
