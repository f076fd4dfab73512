package controlplane

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// command is one component's command line under judgement.
type command struct {
	*rule.Pass
	*model.CommandLine
}

// isUsual reports whether the component has only kubeadm's own arguments.
func (c command) isUsual() bool {
	return c.Section.Get("extraArgs").IsZero() && c.Pods[c.Component] == nil
}

// text returns the value that decides a flag, and "" if that is unknown.
func (c command) text(flag string) string { return c.Value(flag).Str() }

// filled returns the value of a flag that the file sets to something other than "", or nil.
func (c command) filled(flag string) *yamldoc.Node {
	if n := c.Given(flag); n != nil && n.Str() != "" {
		return n
	}
	return nil
}

// firstGiven returns the value of the first of the flags that the file sets, or nil.
func (c command) firstGiven(flags ...string) *yamldoc.Node {
	for _, flag := range flags {
		if n := c.Given(flag); n != nil {
			return n
		}
	}
	return nil
}

// lacks reports whether a flag is known to be empty. It is not known while a name that may be a slip for it has been reported.
func (c command) lacks(flag string) bool {
	return c.Value(flag).IsZero() && !slices.ContainsFunc(c.Args, func(arg model.Arg) bool {
		name, _, _ := strings.Cut(arg.Name, "=")
		return arg.Entry != nil && arg.ValueNode.Broken && words.Nearest(strings.TrimSpace(name), []string{flag}) != ""
	})
}

// number returns the value of a numeric flag, or that of a duration in seconds.
func (c command) number(flag string) (float64, bool) {
	text := c.text(flag)
	if whole, err := strconv.ParseInt(text, 0, 64); err == nil {
		return float64(whole), true
	}
	if duration, err := time.ParseDuration(text); err == nil {
		return duration.Seconds(), true
	}
	number, err := strconv.ParseFloat(text, 64)
	return number, err == nil
}

// member is one item of a list flag, with the whole value that it is part of.
type member struct {
	text string
	in   *yamldoc.Node
}

// members returns the items of every argument for a list flag, and whether that is all of them.
func (c command) members(flag string) (all []member, complete bool) {
	complete = true
	for _, arg := range c.Args.All(flag) {
		n := arg.Node()
		items, _ := model.SplitList(n.Str())
		for _, item := range items {
			all = append(all, member{item, n})
		}
		complete = complete && !n.Broken
	}
	return all, complete
}

// givenMembers is members for a flag that the file sets.
func (c command) givenMembers(flag string) []member {
	if c.Given(flag) == nil {
		return nil
	}
	all, _ := c.members(flag)
	return all
}

func find(members []member, text string) *yamldoc.Node {
	if i := slices.IndexFunc(members, func(m member) bool { return m.text == text }); i >= 0 {
		return members[i].in
	}
	return nil
}

// named expects a member to be in one of the catalog's lists.
func (c command) named(r *rule.Rule, m member, noun string, list catalog.List) bool {
	release := c.Pass.Release
	switch trimmed := strings.TrimSpace(m.text); {
	case trimmed == "":
		c.Report(r, m.in, "the list has an empty %s", noun).Remedy("remove the spare comma")
	case trimmed != m.text && list.Has(trimmed, release):
		c.Report(r, m.in, "the %s '%s' has white space around it", noun, trimmed).Remedy("write the list with no spaces")
	default:
		return expect.Named(c.Pass, r, m.in, noun, m.text, list, release)
	}
	return false
}

// choice expects a flag that the file sets to be one of the choices.
func (c command) choice(flag string, choices ...string) {
	if n := c.Given(flag); n != nil {
		expect.OneOf(c.Pass, flagValue, n, choices...)
	}
}

// eachOf expects the members of a list flag to be among the choices.
func (c command) eachOf(flag string, choices ...string) {
	for _, m := range c.givenMembers(flag) {
		if !slices.Contains(choices, m.text) {
			c.Report(flagValue, m.in, "%s is not one of the choices for '%s'", words.Quote(m.text), flag).Remedy("use %s", words.Or(choices)).UnknownName()
		}
	}
}

// warnIf runs checks, and makes their findings warnings where the component may start in spite of them.
func (c command) warnIf(uncertain bool, checks func()) {
	first := len(c.Reports)
	checks()
	for _, report := range c.Reports[first:] {
		report.WarnIf(uncertain)
	}
}

// needs expects a flag to be set, because of what stands at a node. A patch may still add it.
func (c command) needs(at *yamldoc.Node, what, flag string) {
	if at != nil && c.lacks(flag) {
		c.Report(missingFlag, at, "%s needs the flag '%s'", what, flag).Remedy("set '%s' too, or remove this", flag).Unless(c.Patched())
	}
}

// flagNeeds expects the second flag to be set if the file sets the first.
func (c command) flagNeeds(flag, other string) {
	if n := c.filled(flag); n != nil {
		c.needs(n, "'"+flag+"'", other)
	}
}

// together expects either both of two flags to be set, or neither.
func (c command) together(a, b string) {
	if at := c.firstGiven(a, b); at != nil && c.text(a) != "" {
		c.needs(cmp.Or(c.Given(b), at), "'"+a+"'", b)
	} else if at != nil && c.text(b) != "" {
		c.needs(at, "'"+b+"'", a)
	}
}

// conflict reports a flag that the file sets beside another, which may be kubeadm's own.
func (c command) conflict(flag, other string) *rule.Report {
	if c.Given(other) == nil {
		return c.Report(conflictingFlags, c.Value(flag), "'%s' cannot be used with '%s', which kubeadm passes", flag, other).
			Remedy("remove '%s'", flag).Unless(c.Patched())
	}
	return c.Report(conflictingFlags, c.Value(flag), "'%s' cannot be used with '%s'", flag, other).Remedy("remove one of the two")
}

// idle warns of a flag that does nothing for want of another.
func (c command) idle(flag, without string) {
	if n := c.filled(flag); n != nil && c.lacks(without) {
		c.Report(idleFlag, n, "'%s' has no effect without '%s'", flag, without).Remedy("set '%s' too, or remove this", without)
	}
}
