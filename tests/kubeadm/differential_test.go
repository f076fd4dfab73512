// Package kubeadm_test compares the linter with the real `kubeadm config validate`.
package kubeadm_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/report"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness/mutate"
)

func TestWhateverKubeadmRefusesWeRefuse(t *testing.T) {
	for i, version := range harness.Versions() {
		t.Run(version, func(t *testing.T) {
			kubeadm := harness.Program(t, "kubeadm", version)
			if !harness.Isolate(t) {
				return
			}
			// kubeadm looks for this file on disk, which a linter must not.
			harness.Write(t, "/etc/kubernetes/discovery.conf", "")
			bases, mutants := casesFor(t, version)
			o := newOracle(t, kubeadm, version)
			for _, base := range bases {
				if refusal, errors := o.judge(base); refusal != "" || len(errors) > 0 {
					t.Fatalf("%s is not valid: %s %v", base.name, refusal, errors)
				}
			}
			o.compare(slices.Concat(wholeFileCases(t, version), sampleEachField(mutants, uint64(i))))
		})
	}
}

// sampleEachField takes one mutant of every field, unless the run is a full one.
func sampleEachField(byField [][]testCase, seed uint64) []testCase {
	var cases []testCase
	for i, mutants := range byField {
		cases = append(cases, mutate.Sample(mutants, 1, seed<<32+uint64(i))...)
	}
	return cases
}

type oracle struct {
	t       *testing.T
	kubeadm string
	linter  *lint.Linter
	dir     string
	files   atomic.Int64
}

func newOracle(t *testing.T, kubeadm, version string) *oracle {
	linter, err := lint.New(lint.Options{KubeadmVersion: version})
	if err != nil {
		t.Fatal(err)
	}
	return &oracle{t: t, kubeadm: kubeadm, linter: linter, dir: t.TempDir()}
}

// judge returns kubeadm's refusal, if any, and our errors.
func (o *oracle) judge(c testCase) (string, []finding.Finding) {
	path := harness.Write(o.t, filepath.Join(o.dir, fmt.Sprint(o.files.Add(1))), c.text)
	refusal := ""
	if outcome := harness.Run(o.t, exec.Command(o.kubeadm, "config", "validate", "--config", path)); outcome.Status != 0 {
		refusal = outcome.Stderr
	}
	findings := o.linter.Text("case", []byte(c.text)).Findings
	return refusal, slices.DeleteFunc(findings, func(f finding.Finding) bool { return f.Severity != finding.Error })
}

// What a case may be excused for.
var (
	onDisk      = harness.Excuse{Why: "kubeadm looks for a file on disk", Percent: 1}
	goesFurther = harness.Excuse{Why: "our error is of a rule that goes beyond `config validate`", Percent: 20}
)

func (o *oracle) compare(cases []testCase) {
	var group errgroup.Group
	var tally harness.Tally
	group.SetLimit(2)
	for _, c := range cases {
		group.Go(func() error {
			refusal, errors := o.judge(c)
			switch wrong := slices.IndexFunc(errors, func(f finding.Finding) bool { return mirrorsKubeadm(&f, c) }); {
			case (refusal != "") == (len(errors) > 0):
				tally.Agree(refusal != "")
			case looksAtDisk(refusal, c):
				tally.Excuse(onDisk, "%s", c.name)
			case refusal != "":
				o.t.Errorf("missed: %s\n\tkubeadm: %s", c.name, refusal)
			case wrong >= 0:
				o.t.Errorf("false error: %s\n\t%s", c.name, report.Line(&errors[wrong]))
			default:
				tally.Excuse(goesFurther, "%s: %s", c.name, errors[0].Rule)
			}
			return nil
		})
	}
	_ = group.Wait() // failures go to the test
	tally.Finish(o.t)
}

func looksAtDisk(refusal string, c testCase) bool {
	return strings.Contains(c.name, "kubeConfigPath=") && strings.Contains(refusal, "a file on disk")
}

// mirrorsKubeadm reports whether a rule claims no more than kubeadm's own validation, so that kubeadm must agree with its errors.
// The other rules go further on purpose, and are compared with the components or with kubeadm's later phases.
func mirrorsKubeadm(f *finding.Finding, c testCase) bool {
	switch f.Rule {
	case "unknown-field", "wrong-type", "duplicate-key", "api-version", "kubeadm-choice", "absolute-path", "unnamed-argument":
		// `config validate` reads an UpgradeConfiguration only from 1.36, and component documents only beside the cluster's.
		return !c.partlyRead
	case "yaml-syntax", "empty-document", "unknown-kind", "duplicate-kind", "bootstrap-token", "token-settings", "certificate-key",
		"discovery", "cert-san", "dns-domain", "subnet-form", "subnet-size":
		return true
	case "kubernetes-version":
		return f.Kind == "ClusterConfiguration" && !c.toleratedByPrerelease
	case "image-name":
		return strings.HasSuffix(f.Path, "imageRepository")
	case "api-endpoint":
		return f.Path == "controlPlaneEndpoint"
	case "external-etcd":
		// Older releases pass no endpoint, or an IPv6 one without brackets, on to an API server that can dial neither.
		return f.Path != "etcd.external.endpoints" && !strings.Contains(c.text, "https://fd00::1:2379")
	}
	return false
}
