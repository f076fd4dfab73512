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
)

// judge decides which releases one file is judged for.
type judge struct {
	linter   *Linter
	file     *input.File
	comments comments
}

func (j *judge) verdict() *rule.Pass {
	kubeadm := j.linter.kubeadm
	written, hasVersion := version.ParseRelease(j.file.KubernetesVersion())
	switch {
	case kubeadm != 0 && hasVersion:
		return j.run(kubeadm, cmp.Or(j.linter.components, written))
	case kubeadm != 0:
		return j.run(kubeadm, cmp.Or(j.linter.components, kubeadm))
	case hasVersion:
		return j.withOpenKubeadm(written)
	}
	return j.withOpenRelease()
}

// withOpenKubeadm judges a file that names its release. kubeadm is of that release or of the next.
func (j *judge) withOpenKubeadm(release catalog.Release) *rule.Pass {
	if oldest := catalog.Known().First(); release < oldest {
		// Every kubeadm that the catalog knows is ahead, and most would refuse the file.
		if installed, ok := j.installed(InstalledKubeadm.Ask); ok && installed >= oldest {
			return j.run(installed, release)
		}
		return j.run(release, release)
	}
	// Where looking is free it saves the second pass, and the verdict is the same.
	if installed, ok := j.installed(InstalledKubeadm.Glance); ok {
		if installed == release+1 {
			return j.run(installed, release)
		}
		return j.run(release, release)
	}
	if installed := j.linter.options.Installed; installed == nil || !installed.Exists() || !catalog.Known().Has(release+1) {
		return j.run(release, release)
	}
	ahead := fails(j.run(release+1, release))
	matching := j.run(release, release)
	if ahead != fails(matching) {
		if installed, ok := j.installed(InstalledKubeadm.Ask); ok && installed == release+1 {
			return j.run(installed, release)
		}
	}
	return matching
}

// withOpenRelease judges a file that names no release against every one that fits.
func (j *judge) withOpenRelease() *rule.Pass {
	if installed, ok := j.installed(InstalledKubeadm.Glance); ok {
		return j.run(installed, installed)
	}
	var all merger
	for release := range j.fittingReleases().All() {
		all.add(j.run(release, release))
	}
	if all.failing != 0 && all.failing != all.judged {
		if installed, ok := j.installed(InstalledKubeadm.Ask); ok {
			return j.run(installed, installed)
		}
	}
	return all.merged()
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

func (j *judge) installed(how func(InstalledKubeadm) (catalog.Release, bool)) (catalog.Release, bool) {
	if j.linter.options.Installed == nil {
		return 0, false
	}
	return how(j.linter.options.Installed)
}

func (j *judge) run(kubeadm, components catalog.Release) *rule.Pass {
	pass := &rule.Pass{
		View:    model.NewView(j.file, version.NewTarget(kubeadm, components)),
		Ignored: func(id string, line int) bool { return j.linter.ignored[id] || j.comments.ignores(id, line) },
	}
	j.comments.check(pass)
	for _, topic := range Topics() {
		if topic.Check != nil {
			topic.Check(pass)
		}
	}
	for _, report := range pass.Reports {
		if report.Unknown && report.Severity == finding.Error {
			j.allowForRelease(report, pass.Target)
		}
	}
	return pass
}

// allowForRelease deals with a name that the catalog lacks, when the catalog also lacks the release.
func (j *judge) allowForRelease(report *rule.Report, target version.Target) {
	switch {
	case target.IsNewer() && !j.linter.options.AllowNewer:
		report.Hint += fmt.Sprintf(" (if it is newer than %s, update kubeadm-lint or pass --allow-newer)", catalog.Known().Last())
		report.Edit = nil
	case target.IsNewer() || target.IsOlder():
		report.Severity, report.Edit = finding.Warning, nil
	}
}

func fails(pass *rule.Pass) bool {
	return slices.ContainsFunc(pass.Reports, func(r *rule.Report) bool { return r.Severity == finding.Error })
}
