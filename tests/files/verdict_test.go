// Package files_test holds the rules for the components' own files and for patches to the verdicts of their real readers.
package files_test

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/report"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

// dropRules report what a reader accepts and does not apply, or what fails only in a cluster, so a start proves nothing against them.
var dropRules = []string{"unknown-field", "duplicate-key", "dropped-text", "admission-entry", "missing-authorizer"}

// elsewhereRules warn of what the default flags and the stock scheduler refuse, and others need not.
var elsewhereRules = []string{"gate-elsewhere", "unknown-scheduler-plugin", "scheduler-kubeconfig"}

// outOfSight holds words of the refusals that docs/files.md lists as not checked.
var outOfSight = []string{
	"compilation failed", "must evaluate to", // CEL
	"no such file", "does not exist", "did not exist", "not found in", "error finding plugin binary", "Couldn't open admission plugin", // other files
}

// path writes the case under dir, and returns the file that its reader is given.
func (c testCase) path(t *testing.T, dir string) string {
	t.Helper()
	file := harness.Write(t, filepath.Join(dir, cmp.Or(c.name, "file.yaml")), c.text)
	if c.plugin != "" {
		return harness.Write(t, filepath.Join(dir, "admission.yaml"), admissionFile(c.plugin, "path: file.yaml"))
	}
	return file
}

// lint gives the linter what the hook would: the text under a temporary name, and --as where the manual asks for it.
func (c testCase) lint(t *testing.T, release catalog.Release) []finding.Finding {
	t.Helper()
	as := cmp.Or(c.name, input.AsForPlugin(c.plugin))
	if c.reader == "tracing" {
		as = input.AsTracing
	}
	linter, err := lint.New(lint.Options{KubernetesVersion: release.String(), As: as})
	if err != nil {
		t.Fatal(err)
	}
	return linter.Text("source", []byte(c.text)).Findings
}

// tally compares verdicts and counts them.
type tally struct{ harness.Tally }

// What a case may be excused for. Each reason has a share of its own, so that one cannot grow within another's.
var (
	outsideTheFile = harness.Excuse{Why: "the refusal rests on CEL or on another file", Percent: 10}
	warned         = harness.Excuse{Why: "a warning names the fault, since flags or other patches may mend it", Percent: 10}
	uncheckedField = harness.Excuse{Why: "the refusal rests on a value of a pod that is not checked", Percent: 15}
	openList       = harness.Excuse{Why: "the patch counts into a list that kubeadm's configuration fills, or has an idle directive", Percent: 10}
	notApplied     = harness.Excuse{Why: "the reader starts, and drops the setting or fails later", Percent: 15}
)

// compare takes the reader's refusal, or "". forMiss excuses the lack of an error unless it is nil, and mayAdd an error of ours alone.
func (n *tally) compare(t *testing.T, c testCase, findings []finding.Finding, refusal string, forMiss *harness.Excuse, mayAdd func(finding.Finding) bool) {
	t.Helper()
	errs := slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool { return f.Severity != finding.Error })
	wrong := slices.IndexFunc(errs, func(f finding.Finding) bool { return !mayAdd(f) })
	switch {
	case c.intact && len(errs) > 0:
		t.Errorf("%s %s: the base has an error: %s", c.reader, c.change, report.Line(&errs[0]))
	case refusal == "" && wrong >= 0:
		t.Errorf("%s %s: false error: %s", c.reader, c.change, report.Line(&errs[wrong]))
	case refusal != "" && len(errs) == 0 && (forMiss == nil || c.intact):
		t.Errorf("%s %s: missed: %.400q", c.reader, c.change, refusal)
	case (refusal != "") == (len(errs) > 0):
		n.Agree(refusal != "")
	case refusal != "":
		n.Excuse(*forMiss, "%s %s: %.200q", c.reader, c.change, refusal)
	default:
		n.Excuse(notApplied, "%s %s: %s", c.reader, c.change, errs[0].Rule)
	}
}

// compareFile is compare for a component's own file.
func (n *tally) compareFile(t *testing.T, c testCase, release catalog.Release, refusal string) {
	t.Helper()
	if c.reader == "credentials" && strings.Contains(refusal, "plugin binary") {
		// The file has passed. Before 1.33, a repeated name is fatal only after its program has been found.
		if refusal = ""; release < 33 && strings.Contains(c.change, `providers="doubled"`) {
			return
		}
	}
	findings := c.lint(t, release)
	var forMiss *harness.Excuse
	switch {
	case slices.ContainsFunc(findings, func(f finding.Finding) bool { return slices.Contains(elsewhereRules, f.Rule) }):
		forMiss = &warned
	case containsAny(refusal, outOfSight...) && !strings.Contains(refusal, "Plugin \""):
		forMiss = &outsideTheFile
	}
	n.compare(t, c, findings, refusal, forMiss, func(f finding.Finding) bool {
		// PodNodeSelector starts with any text, and then drops its selectors or refuses pods.
		return slices.Contains(dropRules, f.Rule) || strings.HasPrefix(c.change, "PodNodeSelector") || strings.HasPrefix(f.Message, "requests cannot be written")
	})
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

func kubeadmConfig(version string) string {
	return "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\nkubernetesVersion: v" + version + "\nencryptionAlgorithm: ECDSA-P256\n"
}
