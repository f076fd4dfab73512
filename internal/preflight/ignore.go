package preflight

import (
	"slices"
	"strings"
	"unicode"

	"github.com/kubeadm-lint/kubeadm-lint/internal/checkname"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/secret"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// IgnoreList names the checks that may fail. Its zero value ignores nothing.
type IgnoreList struct {
	entries []string
	// namedInConfig tells that kubeadm's own file names a check, beside which kubeadm refuses `all`.
	namedInConfig bool
}

// ParseIgnoreList reads names that stand alone or are separated by commas. Empty and repeated ones are dropped.
func ParseIgnoreList(texts ...string) IgnoreList {
	var list IgnoreList
	seen := map[string]bool{"": true}
	for entry := range strings.SplitSeq(strings.Join(texts, ","), ",") {
		entry = strings.TrimSpace(entry)
		if key := strings.ToLower(entry); !seen[key] {
			seen[key] = true
			list.entries = append(list.entries, entry)
		}
	}
	return list
}

// WithConfig adds the ignorePreflightErrors of kubeadm's file.
func (l IgnoreList) WithConfig(entries []string) IgnoreList {
	merged := ParseIgnoreList(slices.Concat(l.entries, entries)...)
	merged.namedInConfig = l.namedInConfig || slices.ContainsFunc(entries, func(entry string) bool { return !isAll(entry) })
	return merged
}

// Entries returns the names in the list.
func (l IgnoreList) Entries() []string { return l.entries }

func isAll(entry string) bool { return strings.EqualFold(entry, checkname.All) }

// Outcome is a run's checks after the ignore list. Its text is fit to show, and its lists are never nil.
type Outcome struct {
	Checks []Check `json:"checks"`
	// IgnorePreflightErrors is safe to hand to kubeadm's flag of that name.
	IgnorePreflightErrors []string `json:"ignore_preflight_errors"`
	UnusedIgnores         []string `json:"unused_ignores"`
	// Notes says why entries are unused, and what `all` hides.
	Notes []string `json:"notes"`
}

// Failed names the checks that fail.
func (o Outcome) Failed() []string { return Named(o.Checks, Fail) }

// Covers reports whether a check is ignored: a failure or a warning that the list names, and under `all` every failure.
func (l IgnoreList) Covers(check Check) bool {
	return check.Objects() && slices.ContainsFunc(l.entries, func(entry string) bool {
		return strings.EqualFold(entry, check.Name) || check.Status == Fail && isAll(entry)
	})
}

// Apply marks the checks that the list covers as ignored.
func (l IgnoreList) Apply(checks []Check) Outcome {
	outcome := Outcome{Checks: make([]Check, 0, len(checks)), UnusedIgnores: []string{}, Notes: []string{}}
	var lifted []string
	for _, check := range checks {
		if l.Covers(check) {
			if check.Status == Fail {
				lifted = append(lifted, check.Name)
			}
			check.Status = Ignored
		}
		outcome.Checks = append(outcome.Checks, Check{finding.Printable(check.Name), check.Status, finding.Printable(check.Message), finding.Printable(check.Remedy)})
	}
	for _, entry := range l.entries {
		if isAll(entry) && len(lifted) > 0 {
			outcome.Notes = append(outcome.Notes, finding.Printable("'all' hides failures; these names would do: "+strings.Join(lifted, ",")))
		} else if why := whyUnused(entry, checks); why != "" {
			shown := finding.Printable(secret.MaskShapes(entry)) // a word alone is taken for data on its way out, and may be a pasted key
			outcome.UnusedIgnores = append(outcome.UnusedIgnores, shown)
			outcome.Notes = append(outcome.Notes, "the ignore list does not need "+words.Quote(shown)+": "+why)
		}
	}
	outcome.IgnorePreflightErrors = l.forKubeadm(checks)
	return outcome
}

// whyUnused returns "" for an entry that is needed, or may be where this run cannot tell.
func whyUnused(entry string, checks []Check) string {
	if isAll(entry) {
		return "no check fails"
	}
	declared, _ := checkname.Find(entry)
	var objecting []string
	inScope := false
	for _, check := range checks {
		switch {
		case !strings.EqualFold(entry, check.Name):
		case check.Status == Pass:
			return "the check passes"
		default:
			return ""
		}
		if check.Objects() {
			objecting = append(objecting, check.Name)
		}
		other, _ := checkname.Find(check.Name)
		inScope = inScope || other.Scope == declared.Scope
	}
	switch checkname.StandingOf(entry) {
	case checkname.Retired:
		return "kubeadm no longer has that check"
	case checkname.Known:
		if !inScope {
			return ""
		}
		return "no such check applies here" + didYouMean(entry, objecting)
	default:
		return "no check has that name" + didYouMean(entry, append(objecting, checkname.Names()...))
	}
}

func didYouMean(entry string, names []string) string {
	if near := words.Nearest(entry, names); near != "" {
		return "; did you mean '" + near + "'?"
	}
	return ""
}

// forKubeadm never has `all` beside a name, which kubeadm refuses even when the name comes from its file.
func (l IgnoreList) forKubeadm(checks []Check) []string {
	all := slices.ContainsFunc(l.entries, isAll)
	if all && !l.namedInConfig {
		return []string{checkname.All}
	}
	names := slices.Clone(l.entries)
	if all {
		for _, check := range checks {
			if declared, _ := checkname.Find(check.Name); !declared.Own {
				names = append(names, check.Name)
			}
		}
	}
	return slices.DeleteFunc(append([]string{}, ParseIgnoreList(names...).entries...), func(name string) bool {
		return isAll(name) || strings.ContainsFunc(name, needsQuoting) || finding.Printable(secret.MaskShapes(name)) != name
	})
}

// needsQuoting finds what a shell, or the CSV reader behind kubeadm's flag, would act on.
func needsQuoting(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.+@:", r)
}
