package lint

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// judge decides which releases one file is judged for.
type judge struct {
	linter   *Linter
	file     *input.File
	comments comments
	// context is what is known beside the file, and others the comments of the files that are judged with it.
	context *rule.Context
	others  map[*yamldoc.Source]comments
	sources version.Sources
}

func (j *judge) verdict() *rule.Pass {
	j.sources = j.linter.given
	j.sources.Written = version.Parse(j.file.KubernetesVersion())
	var pass *rule.Pass
	switch {
	case cmp.Or(j.sources.Kubeadm, j.sources.Kubernetes).Release != 0:
		pass = j.runWith(0)
	case j.sources.Written.Release != 0:
		pass = j.withOpenKubeadm(j.sources.Written.Release)
	default:
		pass = j.withOpenRelease()
	}
	return j.withExactKubeadm(pass)
}

// withOpenKubeadm judges a file that names its release. kubeadm is of that release or of the next.
func (j *judge) withOpenKubeadm(release catalog.Release) *rule.Pass {
	installed, oldest := j.linter.options.Installed, catalog.Known().First()
	if release < oldest {
		// Every kubeadm that the catalog knows is ahead, and most would refuse the file.
		found, _ := installed.Release()
		j.sources.InstalledRuns = found >= oldest
		return j.runWith(found)
	}
	// Where looking is free it saves the second pass, and the verdict is the same.
	found, isKnown := installed.RecordedRelease()
	if !isKnown && installed.Exists() && catalog.Known().Has(release+1) {
		ahead := fails(j.runWith(release + 1))
		if matching := j.runWith(release); ahead == fails(matching) {
			return matching
		}
		found, _ = installed.Release()
	}
	if !version.Deploys(found, release) && j.fittingReleases().First() == release+1 {
		found = release + 1 // the file's API version shows it
	}
	return j.runWith(found)
}

// withOpenRelease judges a file that names no release against every one that fits.
func (j *judge) withOpenRelease() *rule.Pass {
	if installed, ok := j.linter.options.Installed.RecordedRelease(); ok {
		return j.runWith(installed)
	}
	var all merger
	for release := range j.fittingReleases().All() {
		pass := j.run(version.NewTarget(release, release))
		if pass.Stopped {
			return pass
		}
		all.add(pass)
	}
	if all.failing != 0 && all.failing != all.judged {
		if installed, ok := j.linter.options.Installed.Release(); ok {
			return j.runWith(installed)
		}
	}
	return all.merged()
}

// withExactKubeadm judges again where a finding depends on kubeadm's patch, and the installed one can tell it.
func (j *judge) withExactKubeadm(pass *rule.Pass) *rule.Pass {
	if !slices.ContainsFunc(pass.Reports, func(r *rule.Report) bool { return r.Doubt&rule.KubeadmPatch != 0 }) {
		return pass
	}
	text, _ := j.linter.options.Installed.Version() // without kubeadm the patch stays open
	installed := version.Parse(text)
	if !installed.IsExact() || installed.Release != pass.Kubeadm {
		return pass
	}
	target := pass.Target
	target.KubeadmPatch = installed.Patch
	return j.run(target)
}

// runWith judges the file as if a release of kubeadm were installed, or none for 0.
func (j *judge) runWith(installed catalog.Release) *rule.Pass {
	j.sources.Installed = version.Of(installed)
	return j.run(j.sources.Choose().Target())
}

// fittingReleases leaves out the releases from before the file's API versions: it was not written for those.
// Later releases that have dropped a version stay in, since files outlive their release.
func (j *judge) fittingReleases() catalog.Releases {
	fitting := catalog.Known()
	for _, part := range j.file.Parts {
		var usable catalog.Releases
		for _, kind := range catalog.KindsNamed(part.Kind) {
			for release := range kind.In.All() {
				if kind.APIVersion == part.APIVersion && input.KubeadmAPIStatus(part.APIVersion, part.Kind, release) != input.APIExperimental {
					usable = usable.With(release)
				}
			}
		}
		if usable != 0 {
			fitting &^= fitting.Before(usable.First())
		}
	}
	return fitting
}

func (j *judge) ignores(report *rule.Report) bool {
	comments, isOther := j.others[report.Source]
	if !isOther {
		comments = j.comments
	}
	return j.linter.ignored.has(report) || comments.ignores(report)
}

func (j *judge) run(target version.Target) *rule.Pass {
	pass := &rule.Pass{
		View:    model.NewView(j.file, target),
		Ignored: j.ignores,
		Context: j.context,
	}
	runTopics(pass, j.comments)
	j.linter.allowForReleases(pass)
	return pass
}

func (l *Linter) allowForReleases(pass *rule.Pass) {
	for _, report := range pass.Reports {
		if report.Unknown && report.Severity == finding.Error {
			l.allowForRelease(report, pass.Target)
		}
	}
}

// allowForRelease deals with a name that the catalog lacks, when the catalog also lacks the release.
func (l *Linter) allowForRelease(report *rule.Report, target version.Target) {
	switch {
	case target.IsNewer() && !l.options.AllowNewer:
		report.Hint += fmt.Sprintf(" (if it is newer than %s, update kubeadm-lint or pass --allow-newer)", catalog.Known().Last())
		report.Edit = nil
	case target.IsNewer() || target.IsOlder():
		report.Severity, report.Edit = finding.Warning, nil
	}
}

func fails(pass *rule.Pass) bool {
	return slices.ContainsFunc(pass.Reports, func(r *rule.Report) bool { return r.Severity == finding.Error })
}
