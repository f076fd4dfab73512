package ansible

import (
	"bytes"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/report"
	"github.com/kubeadm-lint/kubeadm-lint/internal/secret"
)

func kubesprayReportModule() Module {
	var (
		outcome                 report.Kubespray
		dest, sarifDest         Path
		annotations, reportOnly bool
	)
	return Module{
		Name:    "kubespray_report",
		Since:   "0.2.0",
		Summary: "Sum up the checks of a kubespray inventory and its hosts",
		Description: []string{
			"Gives one summary, writes it for programs, and fails on errors or if no host was checked.",
			"It is the last step of the playbook C(kubeadm_lint.core.kubespray).",
		},
		Options: []Option{
			{Name: "inventory", Into: &outcome.Verdict, Required: true, Doc: "RV(kubeadm_lint.core.kubespray_inventory#module:inventory)."},
			{Name: "preflight", Into: &outcome.Preflight, Doc: "The result of M(kubeadm_lint.core.preflight_fleet), if the hosts were checked."},
			{Name: "preflight_error", Into: &outcome.PreflightError, Doc: "Why the hosts could not be checked."},
			{Name: "strict", Into: &outcome.Strict, Doc: "Fail on warnings about the inventory too."},
			{Name: "dest", Into: &dest, Doc: "A file on the controller to which the result is written as JSON, in check mode too."},
			{Name: "sarif_dest", Into: &sarifDest, Doc: "A file on the controller to which the findings are written as SARIF, in check mode too."},
			{Name: "annotations", Into: &annotations, Doc: "Print the findings as annotations for GitHub Actions."},
			reportOnlyOption(&reportOnly),
		},
		Examples: kubesprayExamples,
		Returns: []Return{
			{Name: "passed", Type: "bool", Doc: "Whether kubespray may be run."},
			{Name: "summary", Type: "list", Elements: "str", Doc: "The lines of the summary."},
		},
		OnController: true,
		Action:       "kubespray.action.ReportAction",
		Run: func(Task) (Result, error) {
			run := outcome.AsRun()
			var commands strings.Builder
			var err error
			if annotations {
				err = report.Annotations(&commands, run.Findings)
			}
			summary := outcome.Summary()
			result := Result{Message: summary[len(summary)-1], Data: map[string]any{
				"passed": outcome.MayRun(), "summary": summary, "annotations": commands.String(),
			}}
			if !outcome.MayRun() && !reportOnly {
				result.Failed, result.Message = true, strings.Join(summary, "\n")
			}
			return result, errors.Join(err,
				writeIfNamed(dest, outcome.JSON),
				writeIfNamed(sarifDest, func(w io.Writer) error { return run.SARIF(w, lint.Rules()) }),
			)
		},
	}
}

func writeIfNamed(dest Path, write func(io.Writer) error) error {
	if dest == "" {
		return nil
	}
	var text bytes.Buffer
	if err := write(&text); err != nil {
		return err
	}
	return os.WriteFile(string(dest), secret.Mask(text.Bytes()), 0o666)
}
