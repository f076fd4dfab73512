// Package batch works through files and directories on all cores, and gives the results in a stable order.
package batch

import (
	"io"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/report"
	"github.com/kubeadm-lint/kubeadm-lint/internal/secret"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// Options says how to read the files.
type Options struct {
	// As is what the user says the files are.
	As string
	// KnownOnly passes over files of other kinds even where they are named.
	KnownOnly bool
	// Stdin is read for the path "-", and its findings get StdinName. Without it "-" is a file's name.
	Stdin     io.Reader
	StdinName string
}

// File is a file to work on. As is what it was parsed with.
type File struct {
	Parsed  *input.File
	Content []byte
	As      string
}

// Outcome is what came of all the files.
type Outcome[Result any] struct {
	Results    []Result
	PassedOver int
	// Failures has a message, safe to show, for each file that could not be read or worked on.
	Failures     []string
	HasDirectory bool
}

// Lint lints files and directories.
func Lint(linter *lint.Linter, paths []string, options Options) report.Run {
	outcome := Each(paths, options, func(file File) ([]finding.Finding, error) {
		findings := linter.Parsed(file.Parsed).Findings
		for i := range findings {
			findings[i].Edit = nil // its text may be a slice of the file's, which it would keep in memory
		}
		return findings, nil
	})
	run := report.Run{
		Findings: []finding.Finding{}, Files: len(outcome.Results),
		PassedOver: outcome.PassedOver, Failures: outcome.Failures, HasDirectory: outcome.HasDirectory,
	}
	for _, findings := range outcome.Results {
		run.Findings = append(run.Findings, findings...)
	}
	return run
}

// Each works on the files that the paths lead to. Each core holds one file at a time, and only the results are kept.
func Each[Result any](paths []string, options Options, work func(File) (Result, error)) Outcome[Result] {
	found := searchPaths(paths, options.As)
	outcomes := make([]Outcome[Result], len(found.jobs))
	onAllCores(len(found.jobs), func(i int) { outcomes[i] = runJob(found.jobs[i], options, work) })
	total := Outcome[Result]{HasDirectory: found.hasDirectory}
	for _, outcome := range outcomes {
		total.Results, total.Failures = append(total.Results, outcome.Results...), append(total.Failures, outcome.Failures...)
		total.PassedOver += outcome.PassedOver
	}
	return total
}

func onAllCores(count int, work func(index int)) {
	if count == 1 {
		// The hook saves the start of a thread.
		work(0)
		return
	}
	// The live heap is tiny, so the collector would run after every few files. Memory that is never touched spaces its runs out.
	defer runtime.KeepAlive(make([]byte, 16<<20))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for index := range count {
		group.Go(func() error {
			work(index)
			return nil
		})
	}
	_ = group.Wait() // no goroutine returns an error
}

func runJob[Result any](inputs job, options Options, work func(File) (Result, error)) (outcome Outcome[Result]) {
	fail := func(err error) { outcome.Failures = append(outcome.Failures, secret.Safe(err.Error())) }
	var (
		files  []File
		parsed []*input.File
	)
	for _, in := range inputs {
		switch file, err := in.load(options); {
		case err != nil:
			fail(err)
		case in.named && !options.KnownOnly || file.isLinted():
			files, parsed = append(files, file), append(parsed, file.Parsed)
		default:
			outcome.PassedOver++
		}
	}
	if !inputs[0].named && inputs[0].as == input.AsPatchDirectory {
		input.OrderPatches(parsed)
	}
	for _, file := range files {
		if result, err := work(file); err != nil {
			fail(err)
		} else {
			outcome.Results = append(outcome.Results, result)
		}
	}
	return outcome
}
