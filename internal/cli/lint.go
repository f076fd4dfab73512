package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/host"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/report"
)

func lintCommand() *cobra.Command {
	var (
		options lint.Options
		strict  bool
	)
	command := &cobra.Command{
		Use:   "kubeadm-lint [flags] FILE|DIR|- ...",
		Short: "Find what kubeadm or a Kubernetes component would refuse or drop in its configuration",
		Args:  cobra.ArbitraryArgs,
	}
	lintFlags(command, &options)
	command.Flags().BoolVar(&strict, "strict", false, "fail on warnings too")
	command.Flags().StringVar(&options.As, "as", "", "what a file is that has no kind")
	format := formatFlag(command)
	command.RunE = func(command *cobra.Command, paths []string) error {
		if len(paths) == 0 {
			return errors.New("name a file to lint; --help lists the commands")
		}
		linter, err := host.NewLinter(options)
		if err != nil {
			return err
		}
		findings := []finding.Finding{}
		for _, path := range paths {
			result, err := linter.File(path)
			if err != nil {
				return err
			}
			findings = append(findings, result.Findings...)
		}
		out := command.OutOrStdout()
		if *format == "json" {
			err = report.JSON(out, map[string]any{"findings": findings})
		} else {
			err = report.Text(out, findings, report.StyleOf(out))
		}
		if err != nil {
			return err
		}
		return verdict(finding.Fails(findings, strict))
	}
	return command
}
