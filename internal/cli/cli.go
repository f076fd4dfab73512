// Package cli is the command line: it parses arguments, calls the packages that judge, and prints.
package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/report"
	"github.com/kubeadm-lint/kubeadm-lint/internal/secret"
)

// The exit statuses.
const (
	statusFine   = 0
	statusFaults = 1
	statusFailed = 2
)

var (
	// errFaults ends a command that has reported faults.
	errFaults = errors.New("faults were found")
	// errReported ends a command that could not do all its work, and has said so in its own output.
	errReported    = errors.New("the failure was reported")
	errTextForPath = errors.New("an argument is the text of a file: give the file's path, or pipe the text to 'kubeadm-lint -'")
)

// Main runs a command line and returns its exit status.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := lintCommand()
	if len(args) == 0 || slices.ContainsFunc(args, needsCommands) {
		root.AddCommand(fixCommand(), migrateCommand(), explainCommand(), schemaCommand(), preflightCommand(), upgradeCommand(), kubeletConfigCommand())
	}
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	maskedOut, maskedErr := &secret.Writer{To: stdout}, &secret.Writer{To: stderr}
	root.SetErr(maskedErr)
	root.PersistentPreRun = func(command *cobra.Command, _ []string) {
		if needsMasking(command) {
			root.SetOut(maskedOut)
		}
	}

	err := errTextForPath
	if !slices.ContainsFunc(args, input.IsTextForPath) {
		err = cmp.Or(root.Execute(), maskedOut.Flush(), maskedErr.Flush())
	}
	switch {
	case err == nil:
		return statusFine
	case errors.Is(err, errFaults):
		return statusFaults
	case !errors.Is(err, errReported):
		message := complain(root, err)
		if wantsJSON(args) {
			// Nothing is left to tell of a broken stdout.
			_ = report.JSON(maskedOut, map[string]any{"error": message, "findings": []finding.Finding{}})
		}
	}
	return statusFailed
}

// needsMasking is false for the commands that print only this program's own text, with its example tokens, or only findings.
// Those are masked as they are made, by what is known of their file.
func needsMasking(command *cobra.Command) bool {
	if !command.HasParent() {
		return false
	}
	own := []string{"explain", "schema", "help", "completion", cobra.ShellCompRequestCmd}
	return !slices.Contains(own, command.Name()) && !slices.Contains(own, command.Parent().Name())
}

// needsCommands tells an argument that may name a command or ask for their list. The hook has only options, versions
// and paths, and saves the time of setting up every command.
func needsCommands(arg string) bool {
	isOption := strings.HasPrefix(arg, "--") && !strings.HasPrefix(arg, "--help")
	return !isOption && !strings.ContainsAny(arg, "./")
}

// complain writes an error to stderr, and returns its message.
func complain(command *cobra.Command, err error) string {
	message := finding.Printable(err.Error())
	fmt.Fprintln(command.ErrOrStderr(), "kubeadm-lint:", message)
	return message
}

// wantsJSON looks at the raw arguments, since parsing may have stopped before --format.
func wantsJSON(args []string) bool {
	i := slices.Index(args, "--format")
	return slices.Contains(args, "--format=json") || i >= 0 && i+1 < len(args) && args[i+1] == "json"
}

// show writes a result as JSON or as text.
func show[Result any](command *cobra.Command, format string, result Result, text func(io.Writer, Result, report.Style) error) error {
	out := command.OutOrStdout()
	if format == "json" {
		return report.JSON(out, result)
	}
	return text(out, result, report.StyleOf(out))
}

// verdict turns the outcome of a command into its error.
func verdict(faulty bool) error {
	if faulty {
		return errFaults
	}
	return nil
}
