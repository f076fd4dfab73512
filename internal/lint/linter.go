// Package lint runs the rules over a file, for every release that the file may be meant for.
package lint

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Options is what the user decides.
type Options struct {
	// KubernetesVersion is the components' version, and also kubeadm's unless KubeadmVersion is given.
	KubernetesVersion, KubeadmVersion string
	// AllowNewer makes names that the catalog lacks warnings, for a release newer than the catalog.
	AllowNewer bool
	// IgnoreRules holds rule IDs, alone or separated by commas.
	IgnoreRules []string
	// As says what a file is that has no kind.
	As string
	// Installed is asked only where the verdict depends on a release that is left open. It may be nil.
	Installed InstalledKubeadm
}

// InstalledKubeadm tells the release of the kubeadm on this machine, if there is one.
type InstalledKubeadm interface {
	// Exists tells whether there is one.
	Exists() bool
	// Glance tells it without starting the program, where that is possible.
	Glance() (catalog.Release, bool)
	// Ask tells it by any means.
	Ask() (catalog.Release, bool)
}

// Linter lints files with one set of options. It is safe for concurrent use.
type Linter struct {
	options Options
	// Zero stands for a release that is left open.
	kubeadm, components catalog.Release
	ignored             map[string]bool
}

// Result is the verdict on one file.
type Result struct {
	// Findings is sorted by position, and never nil.
	Findings []finding.Finding
	// View is the file as the judged release sees it, or the newest that fits if that is left open.
	View *model.View
}

// New checks the options.
func New(options Options) (*Linter, error) {
	l := &Linter{options: options, ignored: map[string]bool{}}
	var err error
	if l.components, err = parseOption("Kubernetes", options.KubernetesVersion); err != nil {
		return nil, err
	}
	if l.kubeadm, err = parseOption("kubeadm", options.KubeadmVersion); err != nil {
		return nil, err
	}
	l.kubeadm = cmp.Or(l.kubeadm, l.components)
	for _, id := range splitIDs(strings.Join(options.IgnoreRules, ",")) {
		if _, err := Find(id); err != nil {
			return nil, err
		}
		l.ignored[id] = true
	}
	if options.As != "" && !input.IsAs(options.As) {
		return nil, fmt.Errorf("a file cannot be read as %s: use %s", words.Quote(options.As), words.Or(input.AsChoices()))
	}
	return l, nil
}

func parseOption(of, text string) (catalog.Release, error) {
	if text == "" {
		return 0, nil
	}
	release, ok := version.ParseRelease(text)
	if !ok {
		return 0, fmt.Errorf("%s is not a %s version such as 1.34 or v1.34.3", words.Quote(text), of)
	}
	if oldest := catalog.Known().First(); release < oldest-1 {
		return 0, fmt.Errorf("%s %s is too old: kubeadm-lint knows %s", of, release, catalog.Known())
	}
	return release, nil
}

// ReadFile reads a file up to just past the size limit, so that a larger one is refused quickly.
func ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return Read(file)
}

// Read reads a stream up to just past the size limit.
func Read(stream io.Reader) ([]byte, error) {
	return io.ReadAll(io.LimitReader(stream, yamldoc.MaxSize+1))
}

// Text lints a file's content. name goes into the findings.
func (l *Linter) Text(name string, content []byte) Result {
	return l.Parsed(input.Parse(name, content, l.options.As))
}

// Parsed lints a file that is already parsed.
func (l *Linter) Parsed(file *input.File) Result {
	j := &judge{linter: l, file: file, comments: readComments(file)}
	verdict := j.verdict()
	return Result{Findings: present(file, verdict.Reports), View: verdict.View}
}
