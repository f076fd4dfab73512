// Package batch works through files and directories on all cores, and gives the results in a stable order.
package batch

import (
	"fmt"
	"io"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/report"
	"github.com/kubeadm-lint/kubeadm-lint/internal/secret"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// Options says how to read the files.
type Options struct {
	// As is what the user says the files are.
	As string
	// KnownOnly treats the files that are named as those in a directory, and lets a directory have nothing to lint.
	KnownOnly bool
	// Exclude has the patterns of the paths to leave out of a directory.
	Exclude []string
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

// Outcome is what came of all the files, beside their results.
type Outcome struct {
	Files, PassedOver int
	// Failures has a message, safe to show, for each file that could not be read or worked on, and for each directory with nothing to lint.
	Failures     []string
	HasDirectory bool
}

func (o *Outcome) fail(err error) {
	o.Failures = append(o.Failures, finding.Printable(secret.MaskShapes(err.Error())))
}

// Lint lints files and directories.
func Lint(linter *lint.Linter, paths []string, options Options) report.Run {
	run := report.Run{Findings: []finding.Finding{}}
	outcome := Each(paths, options, func(file File) ([]finding.Finding, error) {
		return linter.Parsed(file.Parsed).Findings, nil
	}, func(findings []finding.Finding) {
		run.Omitted += finding.Collect(&run.Findings, findings)
	})
	run.Files, run.PassedOver, run.Failures, run.HasDirectory = outcome.Files, outcome.PassedOver, outcome.Failures, outcome.HasDirectory
	return run
}

// Each works on the files that the paths lead to, several at a time, and hands the results to collect in the files' order.
func Each[Result any](paths []string, options Options, work func(File) (Result, error), collect func(Result)) (total Outcome) {
	if err := exclusions(options.Exclude).check(); err != nil {
		total.fail(err)
		return total
	}
	found := searchPaths(paths, options)
	inOrder(found.jobs, func(sources job) jobOutcome[Result] { return runJob(sources, options, work) }, func(done jobOutcome[Result]) {
		for _, result := range done.results {
			collect(result)
		}
		total.Files, total.PassedOver = total.Files+len(done.results), total.PassedOver+done.PassedOver
		total.Failures = append(total.Failures, done.Failures...)
	})
	total.HasDirectory = len(found.directories) > 0
	for _, dir := range found.directories {
		if !options.KnownOnly && !slices.ContainsFunc(dir.sources, func(s *source) bool { return !s.passedOver }) {
			total.fail(fmt.Errorf("there is nothing to lint in %s: it has no rendered file of a known kind; "+
				"check the path, or pass --known-only if that is expected", dir.path))
		}
	}
	return total
}

type jobOutcome[Result any] struct {
	Outcome
	results []Result
}

func runJob[Result any](sources job, options Options, work func(File) (Result, error)) (outcome jobOutcome[Result]) {
	var (
		files  []File
		parsed []*input.File
		load   patchLoad
	)
	for _, s := range sources {
		file, err := s.load(options)
		if err != nil {
			outcome.fail(err)
			continue
		}
		if s.passedOver = (!s.named || options.KnownOnly) && !file.isMeantForUs(options.As != ""); s.passedOver {
			outcome.PassedOver++
			continue
		}
		if load.add(file.Parsed); len(files) > 0 && load.isPastLimit() {
			outcome.fail(fmt.Errorf("%s and the files after it were not read: the directory has too many patches to apply them in order", s.path))
			break
		}
		files, parsed = append(files, file), append(parsed, file.Parsed)
	}
	if !sources[0].named && sources[0].as == input.AsPatchDirectory {
		input.OrderPatches(parsed)
	}
	for _, file := range files {
		if result, err := work(file); err != nil {
			outcome.fail(err)
		} else {
			outcome.results = append(outcome.results, result)
		}
	}
	return outcome
}

// patchLoad counts the patches of a directory. They are all in memory at once, and each is judged with all earlier ones applied.
type patchLoad struct{ size, values, applied int }

func (l *patchLoad) add(file *input.File) {
	l.size, l.values = l.size+len(file.Source.Text), l.values+file.Values()
	l.applied += l.values
}

func (l *patchLoad) isPastLimit() bool {
	return l.size > yamldoc.MaxSize || l.values > yamldoc.MaxValues || l.applied > 2*yamldoc.MaxValues
}
