package cli

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/kubeadm-lint/kubeadm-lint/internal/atomicfile"
	"github.com/kubeadm-lint/kubeadm-lint/internal/config"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/host"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/report"
	"github.com/kubeadm-lint/kubeadm-lint/internal/rewrite"
)

// rewriteRun is one call of fix or migrate.
type rewriteRun struct {
	diff, knownOnly, strict bool
	options                 lint.Options
	format                  *string
}

// rewriter gives a file's new content and the findings that remain, or the reason to leave it alone.
type rewriter func(rewrite.Input) (rewrite.Result, []finding.Finding, error)

func (r *rewriteRun) addFlags(command *cobra.Command) {
	command.Flags().BoolVar(&r.diff, "diff", false, "print the changes, with secrets masked, and write nothing")
	knownOnlyFlag(command, &r.knownOnly)
	r.format = formatFlag(command)
}

func fixCommand() *cobra.Command {
	var run rewriteRun
	command := &cobra.Command{
		Use:   "fix [flags] FILE|DIR ...",
		Short: "Apply the remedies that have one right answer, in place",
		Long: "Apply the remedies that have one right answer, in place, and report the findings that remain.\n" +
			"Comments, order and line ends stay. The exit status is 1 if errors remain.",
		RunE: func(command *cobra.Command, paths []string) error {
			linter, err := host.NewLinter(run.options)
			if err != nil {
				return err
			}
			return run.run(command, paths, func(in rewrite.Input) (rewrite.Result, []finding.Finding, error) { return rewrite.Fix(linter, in) })
		},
	}
	run.addFlags(command)
	lintFlags(command, &run.options)
	asFlag(command, &run.options.As)
	command.Flags().BoolVar(&run.strict, "strict", false, "fail if warnings remain, too")
	return command
}

func migrateCommand() *cobra.Command {
	var run rewriteRun
	command := &cobra.Command{
		Use:   "migrate [flags] FILE|DIR ...",
		Short: "Turn kubeadm's v1beta3 into v1beta4, in place",
		Long: "Turn kubeadm's v1beta3 into v1beta4, in place. kubeadm reads v1beta4 from 1.31, and demands it from 1.37.\n" +
			"Comments, order, line ends and other documents stay. The exit status is 1 if a file cannot be migrated.",
		RunE: func(command *cobra.Command, paths []string) error {
			return run.run(command, paths, func(in rewrite.Input) (rewrite.Result, []finding.Finding, error) {
				result, err := rewrite.Migrate(in)
				return result, nil, err
			})
		},
	}
	run.addFlags(command)
	return command
}

// rewritten is the outcome for one file.
type rewritten struct {
	report.Rewrite
	findings   []finding.Finding
	passedOver bool
	err        error
}

func (r *rewriteRun) run(command *cobra.Command, paths []string, edit rewriter) error {
	if len(paths) == 0 || slices.Contains(paths, stdinPath) {
		return fmt.Errorf("%s works in place: name a file or a directory", command.Name())
	}
	inputs, _ := listInputs(paths)
	total := report.Rewrites{Files: []report.Rewrite{}, Findings: []finding.Finding{}}
	var (
		failures []error
		refused  bool
	)
	for _, file := range onAllCores(inputs, func(in input) rewritten { return r.rewrite(in, edit) }) {
		switch {
		case file.err != nil:
			failures = append(failures, errors.New(complain(command, file.err)))
		case !file.passedOver:
			total.Files, total.Findings = append(total.Files, file.Rewrite), append(total.Findings, file.findings...)
			total.Changed, refused = total.Changed || file.Changed, refused || file.Reason != ""
		}
	}
	if err := errors.Join(failures...); err != nil {
		total.Error = err.Error()
	}
	if err := r.print(command, total); err != nil {
		return err
	}
	if total.Error != "" {
		return errReported
	}
	return verdict(refused || finding.Fails(total.Findings, r.strict))
}

func (r *rewriteRun) rewrite(in input, edit rewriter) rewritten {
	content, err := in.read(nil)
	if err != nil {
		return rewritten{err: err}
	}
	if (in.found || r.knownOnly) && !isLinted(config.Parse(in.path, content, r.options.As), content) {
		return rewritten{passedOver: true}
	}
	original := rewrite.Input{Name: in.path, As: r.options.As, Content: content}
	result, findings, refusal := edit(original)
	file := rewritten{findings: findings}
	file.File, file.Changed, file.Changes = in.path, !bytes.Equal(result.Content, content), append([]rewrite.Change{}, result.Changes...)
	switch {
	case refusal != nil:
		file.Reason = refusal.Error()
	case file.Changed && r.diff:
		file.Diff, file.err = rewrite.Diff(original, result.Content)
	case file.Changed:
		file.err = atomicfile.Replace(in.path, result.Content)
	}
	return file
}

// print keeps stdout for the diff alone, where there is one, so that it can be piped.
func (r *rewriteRun) print(command *cobra.Command, total report.Rewrites) error {
	out := command.OutOrStdout()
	if *r.format == "json" {
		return report.JSON(out, total)
	}
	for _, file := range total.Files {
		if file.Reason != "" {
			complain(command, fmt.Errorf("%s is left as it was: %s", file.File, file.Reason))
		}
	}
	if err := total.Text(out, report.StyleOf(out)); err != nil {
		return err
	}
	if r.diff {
		out = command.ErrOrStderr()
	}
	return report.Text(out, total.Findings, report.StyleOf(out))
}
