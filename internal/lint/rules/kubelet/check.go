package kubelet

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// check judges the settings of one kubelet.
type check struct {
	*rule.Pass
	settings *model.KubeletSettings
	gates    model.Gates
	// doubt is what can add to the settings from outside the file, if anything can, and elsewhere is its name in messages.
	doubt     rule.Doubt
	elsewhere string
	// absent stands for every setting that the file does not mention.
	absent yamldoc.Node
}

func newCheck(p *rule.Pass, settings *model.KubeletSettings) *check {
	c := &check{Pass: p, settings: settings, gates: settings.Gates()}
	switch {
	case settings.Partial:
		c.doubt, c.elsewhere = rule.NamedFile|rule.Flags, "the rest of the kubelet's configuration"
	case settings.Args.Value("config-dir") != "":
		c.doubt, c.elsewhere = rule.NamedFile|p.Patched(), "a drop-in"
	case p.Pods == nil && !p.Init.Get("patches.directory").IsZero():
		c.doubt, c.elsewhere = rule.Patches, "a patch"
	}
	return c
}

// given returns a setting that the file writes down, after defaults. Any other is absent, which costs next to nothing.
func (c *check) given(path string) *yamldoc.Node {
	if !c.settings.Mentions(path) {
		return &c.absent
	}
	n := c.settings.Written(path)
	if !n.IsSet() {
		return n
	}
	// kubeadm may be a release ahead, and pass on a field that this kubelet ignores.
	if _, known := input.KubeletType.FieldAt(path, c.Release); !known {
		return &c.absent
	}
	return c.value(path)
}

// value returns what holds unless something outside the file says otherwise. A finding that rests on it goes through relying.
func (c *check) value(path string) *yamldoc.Node { return c.settings.Assumed(path) }

// entries returns the entries that the file gives a mapping. In a part, null removes a key and $ begins a directive.
func (c *check) entries(path string) []*yamldoc.Node {
	entries := c.given(path).Entries()
	if !c.settings.Partial {
		return entries
	}
	return slices.DeleteFunc(slices.Clone(entries), func(n *yamldoc.Node) bool { return !n.IsSet() || strings.HasPrefix(n.Name, "$") })
}

// firstGiven returns the first of the settings that the file writes down, and else the last, for a finding about all of them.
func (c *check) firstGiven(paths ...string) (n *yamldoc.Node) {
	for _, path := range paths {
		if n = c.given(path); n.IsSet() {
			break
		}
	}
	return n
}

// relying makes a finding a warning if one of the settings that it rests on can come from outside the file.
func (c *check) relying(report *rule.Report, paths ...string) {
	if c.doubt != 0 && slices.ContainsFunc(paths, c.isOpen) {
		c.soften(report)
	}
}

func (c *check) isOpen(path string) bool {
	// Mappings are merged key by key, so the file may show only some of one.
	n := c.settings.Written(path)
	return !c.settings.HasFlag(path) && (!n.IsSet() || n.Kind == yamldoc.Map)
}

func (c *check) soften(report *rule.Report) {
	if c.doubt != 0 && report.Severity == finding.Error {
		report.Unless(c.doubt).Message += ", unless " + c.elsewhere + " mends that"
	}
}

// needs expects a gate to be on for what a node asks. It reports whether it is or may be, and so whether the value is worth checking.
func (c *check) needs(gate string, at *yamldoc.Node, what string) bool {
	if c.gates.Enabled(gate) || c.isGateBroken(gate) {
		return true
	}
	report := expect.NeedsGate(c.Pass, needsGate, at, what, c.gates, gate)
	if c.isGateOpen(gate) {
		c.soften(report)
		return true
	}
	return false
}

func (c *check) isGateBroken(gate string) bool {
	return c.settings.Document.Get("featureGates").Get(gate).Broken ||
		slices.ContainsFunc(c.settings.Args.All("feature-gates"), func(arg model.Arg) bool { return arg.ValueNode.Broken })
}

func (c *check) isGateOpen(gate string) bool {
	_, isSet := c.gates.Setting(gate)
	return c.doubt != 0 && !isSet && c.gates.Component.GateReleases(gate).Has(c.Release)
}

// knownKey expects an entry's key to be one of the names. noun says what they are. It reports whether it is.
func (c *check) knownKey(r *rule.Rule, entry *yamldoc.Node, noun string, names []string) bool {
	if slices.Contains(names, entry.Name) {
		return true
	}
	report := c.ReportKey(r, entry, "the kubelet of %s has no %s %s", c.Release, noun, words.Quote(entry.Name)).Remedy("use %s", words.Or(names)).UnknownName()
	if near := words.Nearest(entry.Name, names); near != "" {
		report.Remedy("did you mean '%s'?", near)
		if strings.EqualFold(near, entry.Name) && !entry.Parent.Get(near).IsSet() {
			report.Fix(finding.RenameKey, near)
		}
		entry.Parent.MarkMisplaced(near)
	}
	report.Break()
	return false
}
