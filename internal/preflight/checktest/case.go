// Package checktest runs preflight on a host that is only described, as the checks' fixtures do.
//
// The fixture of checks/TOPIC/NAME.go is checks/TOPIC/testdata/NAME.yaml, a list of cases:
//
//	# Everything but the name may be left out.
//	- case: swap is on
//	  version: 1.34.3                  # of kubeadm, the kubelet and the cluster; 1.36.8 unless it is given
//	  options: {operation: join}       # the fields of preflight.Options
//	  config: |                        # kubeadm's file; a document that begins with its kind gets the apiVersion
//	    kind: JoinConfiguration
//	  files:                           # these give the facts text, path and files
//	    /proc/swaps: "Filename\n/swap.img\n"
//	    /var/lib/etcd/: ""             # a directory
//	    /etc/resolv.conf: null         # removed
//	  facts:                           # by name, and then by key or "*"; a struct's fields may be given singly
//	    cgroups: {v2: false}
//	    port: {":2379": {error: in use, value: etcd (pid 7)}}
//	  want: ["warn Swap: swap is on"]  # every warning and failure, with a part of its message or remedy; any other result may be listed
//	  findings: [unknown-flag /etc/default/kubelet:1]  # all of the linter's, if this is given
//
// The errors "missing", "denied", "in use" and "no such address" are those of the system. A case starts from a healthy host, which the
// files checks/*/testdata/healthy.yaml describe together. In facts, $VERSION stands for the version.
package checktest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/run"
)

// ConfigPath is where a case's host has kubeadm's file.
const ConfigPath = "/etc/kubeadm.yaml"

// Case is a host, and what preflight has to say of it.
type Case struct {
	Name            string `json:"case"`
	Version, Config string
	Options         json.RawMessage
	Files           map[string]*string
	Facts           map[string]json.RawMessage
	Want, Findings  []string
}

// Load reads a fixture into a Case or a list of them.
func Load[T any](t testing.TB, path string) (cases T) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err == nil {
		err = yaml.UnmarshalStrict(text, &cases)
	}
	if err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	return cases
}

// Run makes some checks of the case's host. It fails the test for a fact that is not declared or not supplied.
func (c Case) Run(t testing.TB, checks ...*check.Check) (*preflight.Report, error) {
	t.Helper()
	c.Version = cmp.Or(c.Version, "1.36.8")
	options := preflight.DefaultOptions()
	options.Lint.KubernetesVersion = c.Version
	h := &host{t: t, version: c.Version, files: map[string]string{}}
	for _, path := range healthyFiles(t) {
		h.add(Load[Case](t, path))
	}
	h.add(c)
	if c.Config != "" {
		options.Config, h.files[ConfigPath] = ConfigPath, withAPIVersions(c.Config, c.Version)
	}
	if c.Options != nil {
		if err := yaml.UnmarshalStrict(c.Options, &options); err != nil {
			t.Fatal(err)
		}
	}
	survey := &check.Survey{Supply: h.supply}
	report, err := run.With(survey, checks, options)
	for _, fault := range slices.Compact(survey.Undeclared()) {
		t.Error(fault)
	}
	return report, err
}

// healthyFiles finds them from the test of any package in internal/preflight.
func healthyFiles(t testing.TB) []string {
	paths, err := filepath.Glob("../checks/*/testdata/healthy.yaml")
	if len(paths) == 0 {
		t.Fatal("no healthy host is described", err)
	}
	return paths
}

func withAPIVersions(config, version string) string {
	documents := strings.Split(config, "---\n")
	for i, document := range documents {
		apiVersion := "kubeadm.k8s.io/v1beta4"
		switch {
		case !strings.HasPrefix(document, "kind: "):
			continue
		case strings.HasPrefix(document, "kind: KubeletC"):
			apiVersion = "kubelet.config.k8s.io/v1beta1"
		case strings.HasPrefix(document, "kind: KubeProxyC"):
			apiVersion = "kubeproxy.config.k8s.io/v1alpha1"
		case strings.HasPrefix(version, "1.30"):
			apiVersion = "kubeadm.k8s.io/v1beta3"
		}
		documents[i] = "apiVersion: " + apiVersion + "\n" + document
	}
	return strings.Join(documents, "---\n")
}

// Expect holds a report to what the case wants.
func (c Case) Expect(t testing.TB, report *preflight.Report) {
	t.Helper()
	unmet := slices.Clone(c.Want)
	for _, result := range report.Checks {
		before := len(unmet)
		unmet = slices.DeleteFunc(unmet, func(want string) bool {
			head, part, _ := strings.Cut(want, ": ")
			return head == string(result.Status)+" "+result.Name && strings.Contains(result.Message+"\n"+result.Remedy, part)
		})
		if len(unmet) == before && result.Objects() {
			t.Errorf("not wanted: %s %s: %s = %s", result.Status, result.Name, result.Message, result.Remedy)
		}
	}
	if len(unmet) > 0 {
		t.Errorf("wanted %q\ngot %+v", unmet, report.Checks)
	}
	findings := []string{}
	for _, f := range report.Findings {
		findings = append(findings, fmt.Sprintf("%s %s:%d", f.Rule, f.File, f.Line))
	}
	if c.Findings != nil && !slices.Equal(findings, c.Findings) {
		t.Errorf("wanted the findings %q\ngot %+v", c.Findings, report.Findings)
	}
}
