// Package lint runs the rules over a file, for every release that the file may be meant for.
package lint

import (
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
	// IgnoreRules holds entries of the form RULE or RULE@PATH, alone or separated by commas.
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
	// RecordedRelease tells it without starting the program, where that is possible.
	RecordedRelease() (catalog.Release, bool)
	// Release tells it by any means.
	Release() (catalog.Release, bool)
	// Version starts it, and returns what it says, such as "v1.34.3".
	Version() (string, error)
}

// noKubeadm stands for a machine that has none, or whose kubeadm is not to count.
type noKubeadm struct{}

func (noKubeadm) Exists() bool                             { return false }
func (noKubeadm) RecordedRelease() (catalog.Release, bool) { return 0, false }
func (noKubeadm) Release() (catalog.Release, bool)         { return 0, false }
func (noKubeadm) Version() (string, error)                 { return "", os.ErrNotExist }

// Linter lints files with one set of options. It is safe for concurrent use.
type Linter struct {
	options Options
	// given has the versions of the options.
	given   version.Sources
	ignored ignoreList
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
	l := &Linter{options: options, ignored: ignoreList{}}
	var err error
	if l.given.Kubernetes, err = parseOption("Kubernetes", options.KubernetesVersion); err != nil {
		return nil, err
	}
	if l.given.Kubeadm, err = parseOption("kubeadm", options.KubeadmVersion); err != nil {
		return nil, err
	}
	if options.Installed == nil {
		l.options.Installed = noKubeadm{}
	}
	for _, entry := range splitEntries(strings.Join(options.IgnoreRules, ",")) {
		if err := l.ignored.add(entry); err != nil {
			return nil, err
		}
	}
	if options.As != "" && !input.IsAs(options.As) {
		return nil, fmt.Errorf("a file cannot be read as %s: use %s", words.Quote(options.As), words.Or(input.AsChoices()))
	}
	return l, nil
}

func parseOption(of, text string) (version.Version, error) {
	v := version.Parse(text)
	switch {
	case text == "":
	case v.Text == "":
		return v, fmt.Errorf("%s is not a %s version such as 1.34 or v1.34.3", words.Quote(text), of)
	case v.Release < catalog.Known().First()-1:
		return v, fmt.Errorf("%s %s is too old: kubeadm-lint knows %s", of, v.Release, catalog.Known())
	}
	return v, nil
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
	return l.Parsed(input.ParseBriefly(name, content, l.options.As))
}

// Parsed lints a file that is already parsed.
func (l *Linter) Parsed(file *input.File) Result {
	j := &judge{linter: l, file: file, comments: readComments(file)}
	verdict := j.verdict()
	return Result{Findings: present(file, verdict.Reports), View: verdict.View}
}
