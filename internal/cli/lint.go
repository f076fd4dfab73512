package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kubeadm-lint/kubeadm-lint/internal/batch"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
	"github.com/kubeadm-lint/kubeadm-lint/internal/report"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// lintRun is one call of the lint command.
type lintRun struct {
	options         lint.Options
	files           batch.Options
	strict, version bool
	format          *string
}

func lintCommand() *cobra.Command {
	var run lintRun
	command := &cobra.Command{
		Use:   "kubeadm-lint [flags] FILE|DIR|- ...",
		Short: "Find what kubeadm or a Kubernetes component would refuse or drop in its configuration",
		Long: "Find what kubeadm or a Kubernetes component would refuse or drop in its configuration.\n\n" +
			"In a directory, templates and files of other kinds are passed over. '-' is standard input.\n" +
			"The exit status is 0 without errors, 1 with errors, and 2 for misuse, a file that cannot be read or a directory with nothing to lint.",
		Example: "  kubeadm-lint --kubernetes-version 1.34 kubeadm-config.yaml\n" +
			"  kubeadm-lint --format sarif clusters/",
		Args:              cobra.ArbitraryArgs,
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault),
		RunE:              run.run,
	}
	lintFlags(command, &run.options)
	flags := command.Flags()
	flags.BoolVar(&run.strict, "strict", false, "fail on warnings too")
	asFlag(command, &run.options.As)
	directoryFlags(command, &run.files)
	flags.StringVar(&run.files.StdinName, "stdin-name", batch.Stdin, "the `PATH` that standard input stands for")
	flags.BoolVar(&run.version, "version", false, "print the version and the Kubernetes releases that it knows")
	run.format = formatFlag(command, "sarif", "github")
	return command
}

func (r *lintRun) run(command *cobra.Command, paths []string) error {
	if r.version {
		return printVersion(command.OutOrStdout(), *r.format)
	}
	if len(paths) == 0 {
		return errors.New("name a file, a directory, or - for standard input; --help lists the commands")
	}
	linter, err := probe.NewLinter(r.options)
	if err != nil {
		return err
	}
	r.files.As, r.files.Stdin = r.options.As, command.InOrStdin()
	total := batch.Lint(linter, paths, r.files)
	for _, failure := range total.Failures {
		complain(command, errors.New(failure))
	}
	if len(total.Failures) > 0 {
		suggestCommand(command, paths[0])
	}
	if err := r.print(command.OutOrStdout(), total); err != nil {
		return err
	}
	if len(total.Failures) > 0 {
		return errReported
	}
	return verdict(finding.Fails(total.Findings, r.strict))
}

// suggestCommand allows for a missing file that is a misspelt command.
func suggestCommand(root *cobra.Command, path string) {
	if _, err := os.Lstat(path); err == nil || strings.ContainsAny(path, "./") {
		return
	}
	var names []string
	for _, command := range root.Commands() {
		names = append(names, command.Name())
	}
	if near := words.Nearest(path, names); near != "" {
		complain(root, fmt.Errorf("the nearest command is '%s'", near))
	}
}

func (r *lintRun) print(out io.Writer, total report.Run) error {
	var err error
	style := report.StyleOf(out)
	switch *r.format {
	case "json":
		return total.JSON(out)
	case "sarif":
		return total.SARIF(out, lint.Rules())
	case "github":
		err = report.Annotations(out, total.Findings)
	default:
		err = report.Text(out, total.Findings, style)
	}
	if err == nil && (total.HasDirectory || total.Omitted > 0 || style.Terminal && total.Files+total.PassedOver > 0) {
		_, err = fmt.Fprintln(out, total.Summary(style))
	}
	return err
}
