package cli

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kubeadm-lint/kubeadm-lint/internal/atomicfile"
	"github.com/kubeadm-lint/kubeadm-lint/internal/batch"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
	"github.com/kubeadm-lint/kubeadm-lint/internal/report"
	"github.com/kubeadm-lint/kubeadm-lint/internal/rewrite"
)

// rewriteRun is one call of fix or migrate.
type rewriteRun struct {
	diff, strict bool
	files        batch.Options
	options      lint.Options
	format       *string
}

// rewriter gives a file's new content and the findings that remain, or the reason to leave it alone.
type rewriter func(rewrite.Input) (rewrite.Result, []finding.Finding, error)

func (r *rewriteRun) addFlags(command *cobra.Command) {
	command.Flags().BoolVar(&r.diff, "diff", false, "print the changes, with secrets masked, and write nothing")
	directoryFlags(command, &r.files)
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
			linter, err := probe.NewLinter(run.options)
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
	findings []finding.Finding
}

func (r *rewriteRun) run(command *cobra.Command, paths []string, edit rewriter) error {
	if len(paths) == 0 || slices.Contains(paths, batch.Stdin) {
		return fmt.Errorf("%s works in place: name a file or a directory", command.Name())
	}
	r.files.As = r.options.As
	total := report.Rewrites{Files: []report.Rewrite{}, Findings: []finding.Finding{}}
	refused := false
	outcome := batch.Each(paths, r.files, func(file batch.File) (rewritten, error) { return r.rewrite(file, edit) }, func(file rewritten) {
		total.Files, total.Omitted = append(total.Files, file.Rewrite), total.Omitted+finding.Collect(&total.Findings, file.findings)
		total.Changed, refused = total.Changed || file.Changed, refused || file.Reason != ""
	})
	total.Error = strings.Join(outcome.Failures, "\n")
	for _, failure := range outcome.Failures {
		complain(command, errors.New(failure))
	}
	if err := r.print(command, total); err != nil {
		return err
	}
	if total.Error != "" {
		return errReported
	}
	return verdict(refused || finding.Fails(total.Findings, r.strict))
}

func (r *rewriteRun) rewrite(file batch.File, edit rewriter) (done rewritten, err error) {
	original := rewrite.Input{Name: file.Parsed.Name, As: file.As, Content: file.Content}
	result, findings, refusal := edit(original)
	done.File, done.Changed = original.Name, !bytes.Equal(result.Content, original.Content)
	done.Changes, done.findings = append([]rewrite.Change{}, result.Changes...), findings
	switch {
	case refusal != nil:
		done.Reason = refusal.Error()
	case done.Changed && r.diff:
		done.Diff, err = rewrite.Diff(original, result.Content)
	case done.Changed:
		err = atomicfile.Replace(original.Name, original.Content, result.Content)
	}
	return done, err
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
