// Package expect holds the checks of values that rules share. Each reports under the rule that its caller names.
package expect

import (
	"math"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// OneOf expects a string to be one of the choices, among which "" allows an unset one. It reports whether it is.
func OneOf(p *rule.Pass, r *rule.Rule, n *yamldoc.Node, choices ...string) bool {
	if slices.Contains(choices, n.Str()) {
		return !n.Broken
	}
	named := slices.DeleteFunc(slices.Clone(choices), func(choice string) bool { return choice == "" })
	report := p.Report(r, n, "%s is not one of the choices", words.Show(n)).Remedy("use %s", words.Or(named)).UnknownName()
	if near := words.Nearest(n.Str(), named); near != "" {
		report.Remedy("did you mean '%s'? The choices are %s", near, words.Or(named))
		if strings.EqualFold(near, n.Str()) {
			report.Fix(finding.SetString, near)
		}
	}
	report.Break()
	return false
}

// Between expects a number, where there is one, to lie from low to high. It reports whether there is one that does.
func Between(p *rule.Pass, r *rule.Rule, n *yamldoc.Node, low, high int64) bool {
	value, ok := n.Float()
	if !ok || value >= float64(low) && value <= float64(high) {
		return ok
	}
	report := p.Report(r, n, "%s is out of range", words.Show(n)).Remedy("use a number from %d to %d", low, high).Break()
	if high == math.MaxInt64 {
		report.Remedy("use %d or more", low)
	}
	return false
}

// AtLeast expects a number, where there is one, to be low or more.
func AtLeast(p *rule.Pass, r *rule.Rule, n *yamldoc.Node, low int64) bool {
	return Between(p, r, n, low, math.MaxInt64)
}

// Named expects a name, taken from a node, to be in one of the catalog's lists. noun says what the list holds.
// It reports whether it is.
func Named(p *rule.Pass, r *rule.Rule, n *yamldoc.Node, noun, name string, list catalog.List, release catalog.Release) bool {
	in := list.Releases(name)
	if in.Has(release) {
		return true
	}
	NotInRelease(p, r, n, noun, name, in, release, list.Names(release))
	return false
}

// NotInRelease reports a name that a release lacks. in is the releases that have it, and known is what this release has.
func NotInRelease(p *rule.Pass, r *rule.Rule, n *yamldoc.Node, noun, name string, in catalog.Releases, release catalog.Release, known []string) *rule.Report {
	if why := words.Availability(in, release); why != "" {
		report := p.Report(r, n, "the %s %s %s", noun, words.Quote(name), why).About(name).Remedy("remove it")
		if in.Before(release) == 0 {
			report.Remedy("remove it, or deploy a newer release than %s", release)
		}
		return report
	}
	report := p.Report(r, n, "Kubernetes %s has no %s %s", release, noun, words.Quote(name)).About(name).Remedy("remove it").UnknownName()
	if near := words.Nearest(name, known); near != "" {
		report.Remedy("did you mean '%s'?", near)
		if strings.EqualFold(near, name) && n.Str() == name {
			report.Fix(finding.SetString, near)
		}
	} else if len(known) > 0 && len(known) <= 12 {
		report.Remedy("use %s", words.Or(known))
	}
	return report
}

// AbsolutePath expects a path, where there is one, to begin at the root.
func AbsolutePath(p *rule.Pass, r *rule.Rule, n *yamldoc.Node) {
	if n.Str() != "" && !strings.HasPrefix(n.Str(), "/") {
		p.Report(r, n, "%s is not an absolute path", words.Show(n)).Remedy("give the path from '/', as the component sees it")
	}
}

// NotNegative expects a duration, where there is one, to be zero or more.
func NotNegative(p *rule.Pass, r *rule.Rule, n *yamldoc.Node) {
	if duration, _ := n.Duration(); duration < 0 {
		p.Report(r, n, "%s is negative", words.Show(n)).Remedy("use a duration above zero, or remove the setting").Break()
	}
}

// HostPathType expects the type of a host's path, where there is one, to be one that the kubelet knows.
func HostPathType(p *rule.Pass, r *rule.Rule, n *yamldoc.Node) {
	OneOf(p, r, n, "", "Directory", "DirectoryOrCreate", "File", "FileOrCreate", "Socket", "CharDevice", "BlockDevice")
}

// MeantBool returns "true" or "false" for a word that is meant as one of them, such as Yes, and "" for any other.
func MeantBool(word string) string {
	switch strings.ToLower(word) {
	case "true", "yes", "on":
		return "true"
	case "false", "no", "off":
		return "false"
	}
	return ""
}
