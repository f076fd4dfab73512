package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kubeadm-lint/kubeadm-lint/internal/config"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/host"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/report"
)

// lintRun is one call of the lint command.
type lintRun struct {
	options           lint.Options
	strict, knownOnly bool
	version           bool
	stdinName         string
	format            *string
}

func lintCommand() *cobra.Command {
	var run lintRun
	command := &cobra.Command{
		Use:   "kubeadm-lint [flags] FILE|DIR|- ...",
		Short: "Find what kubeadm or a Kubernetes component would refuse or drop in its configuration",
		Long: "Find what kubeadm or a Kubernetes component would refuse or drop in its configuration.\n\n" +
			"In a directory, files of other kinds are passed over. '-' is standard input.\n" +
			"The exit status is 0 without errors, 1 with errors, and 2 for misuse or a file that cannot be read.",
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
	knownOnlyFlag(command, &run.knownOnly)
	flags.StringVar(&run.stdinName, "stdin-name", stdinPath, "the `PATH` that standard input stands for")
	flags.BoolVar(&run.version, "version", false, "print the version and the Kubernetes releases that it knows")
	run.format = formatFlag(command, "sarif", "github")
	return command
}

// linted is what is kept of a file: its text and tree are let go, so memory does not grow with the files' number.
type linted struct {
	findings   []finding.Finding
	passedOver bool
	err        error
}

func (r *lintRun) run(command *cobra.Command, paths []string) error {
	if r.version {
		return printVersion(command.OutOrStdout(), *r.format)
	}
	if len(paths) == 0 {
		return errors.New("name a file, a directory, or - for standard input; --help lists the commands")
	}
	linter, err := host.NewLinter(r.options)
	if err != nil {
		return err
	}
	inputs, hasDirectory := listInputs(paths)
	total := report.Run{Findings: []finding.Finding{}}
	for i, file := range onAllCores(inputs, func(in input) linted { return r.lint(linter, in, command.InOrStdin()) }) {
		switch {
		case file.err != nil:
			total.Failures = append(total.Failures, complain(command, withCommandHint(command, inputs[i].path, file.err)))
		case file.passedOver:
			total.PassedOver++
		default:
			total.Files++
			total.Findings = append(total.Findings, file.findings...)
		}
	}
	if err := r.print(command.OutOrStdout(), total, hasDirectory); err != nil {
		return err
	}
	if len(total.Failures) > 0 {
		return errReported
	}
	return verdict(finding.Fails(total.Findings, r.strict))
}

func (r *lintRun) lint(linter *lint.Linter, in input, stdin io.Reader) linted {
	content, err := in.read(stdin)
	if err != nil {
		return linted{err: err}
	}
	name := in.path
	if name == stdinPath {
		name = r.stdinName
	}
	file := config.Parse(name, content, r.options.As)
	if (in.found || r.knownOnly) && !isLinted(file, content) {
		return linted{passedOver: true}
	}
	findings := linter.Parsed(file).Findings
	for i := range findings {
		findings[i].Edit = nil // its text may be a slice of the file's
	}
	return linted{findings: findings}
}

// withCommandHint allows for a missing file that is a misspelt command.
func withCommandHint(root *cobra.Command, path string, err error) error {
	if !errors.Is(err, fs.ErrNotExist) || strings.ContainsAny(path, "./") {
		return err
	}
	var names []string
	for _, command := range root.Commands() {
		names = append(names, command.Name())
	}
	if near := rule.Nearest(path, names); near != "" {
		return fmt.Errorf("%w; the nearest command is '%s'", err, near)
	}
	return err
}

func (r *lintRun) print(out io.Writer, total report.Run, hasDirectory bool) error {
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
	if err == nil && (hasDirectory || style.Terminal && total.Files+total.PassedOver > 0) {
		_, err = fmt.Fprintln(out, total.Summary(style))
	}
	return err
}
