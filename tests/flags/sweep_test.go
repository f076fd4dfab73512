// Package flags holds the rules for flags, gates and static pods to the real programs.
package flags

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

func TestFlagsAndGatesAgainstThePrograms(t *testing.T) {
	for _, version := range harness.SweptVersions() {
		for _, component := range []catalog.Component{
			catalog.APIServer, catalog.ControllerManager, catalog.Scheduler, catalog.Kubelet, catalog.Proxy, catalog.Kubeadm,
		} {
			t.Run(version+"/"+string(component), func(t *testing.T) { sweep(t, component, version) })
		}
	}
	if !harness.Full() {
		return
	}
	// No package has these, so each is compiled: one version of Kubernetes for each minor of etcd.
	for _, version := range []string{"1.32.13", "1.34.4", harness.Built[len(harness.Built)-1]} {
		t.Run(version+"/etcd", func(t *testing.T) { sweep(t, catalog.Etcd, version) })
	}
}

// How many refusals, and how many batches of accepted settings, a sample tries on each program.
const (
	sampledRefusals = 25
	sampledBatches  = 1
)

// unconfirmedPercent is the largest share of all trials whose error may be one that shows only later.
const unconfirmedPercent = 2

// sweep starts the program once for each trial that the linter refuses. A start that succeeds takes far longer,
// so the accepted trials go in batches.
func sweep(t *testing.T, component catalog.Component, version string) {
	s := newSubject(t, component, version)
	if !harness.Isolate(t) {
		return
	}
	s.prepare(t)
	trials := s.trials()
	rand.New(rand.NewPCG(1, uint64(s.release))).Shuffle(len(trials), func(i, j int) { trials[i], trials[j] = trials[j], trials[i] })

	var refused, batches []trial
	accepted := 0
	for _, one := range trials {
		switch errors := s.errors(t, one); {
		case len(errors) == 0:
			accepted++
			batches = s.pack(t, batches, one)
		case slices.ContainsFunc(errors, stopsTheProgram):
			refused = append(refused, one)
		}
	}
	unconfirmed := len(trials) - accepted - len(refused)
	if most := len(trials) * unconfirmedPercent / 100; unconfirmed > most {
		t.Errorf("%d of %d trials have errors that no start can confirm, and at most %d may", unconfirmed, len(trials), most)
	}
	if !harness.Full() {
		refused, batches = refused[:min(len(refused), sampledRefusals)], batches[:sampledBatches]
	}
	for _, one := range refused {
		if started, _ := s.starts(t, one); started {
			t.Errorf("false error: %s starts with %s, but: %s", component, one, s.errors(t, one)[0].Message)
		}
	}
	for _, batch := range batches {
		if started, log := s.starts(t, batch); !started {
			t.Errorf("missed refusal: %s ends with\n%sunder %s", component, lastLines(log), batch)
		}
	}
	t.Logf("ran %d refusals, and %d batches out of %d accepted trials; %d errors show only later", len(refused), len(batches), accepted, unconfirmed)
}

// showsInUse matches the errors of other rules with which a program starts, and then cannot do its work. The lab's scenes prove them.
var showsInUse = regexp.MustCompile(`kubelet-preferred-address-types|kubelet-client-|no pod reaches|discovery document|without TLS|requests cannot be written|systemd or cgroupfs|too low for pods`)

// stopsTheProgram is false for faults that show only later, in a pod or beside other programs, and for those that stop kubeadm.
func stopsTheProgram(f finding.Finding) bool {
	return !showsInUse.MatchString(f.Message+f.Hint) && !slices.Contains([]string{
		"needed-feature", "replaced-default", "kubelet-unreachable", "failing-probe", "unwritable-path", "api-port-mismatch", "port-clash", "coordinated-election", "gate-needs-api", "subnet-size", "etcd-unreachable",
	}, f.Rule)
}

// pack adds a trial to the first batch that the linter still accepts with it.
func (s *subject) pack(t *testing.T, batches []trial, one trial) []trial {
	for i, batch := range batches {
		if joined, ok := batch.with(one); ok && len(s.errors(t, joined)) == 0 {
			batches[i] = joined
			return batches
		}
	}
	return append(batches, one)
}

func (s *subject) errors(t *testing.T, one trial) []finding.Finding {
	linter, err := lint.New(lint.Options{KubernetesVersion: s.version})
	if err != nil {
		t.Fatal(err)
	}
	findings := linter.Text("trial.yaml", []byte(s.file(one))).Findings
	return slices.DeleteFunc(findings, func(f finding.Finding) bool { return f.Severity != finding.Error })
}

func viewOf(text, kubernetes string) *model.View {
	return model.NewView(input.Parse("trial.yaml", []byte(text), ""), version.Sources{Kubernetes: version.Parse(kubernetes)}.Choose().Target())
}

// lastLines returns the part of a log that tells why a program ended.
func lastLines(log string) string {
	lines := strings.Split(strings.TrimSpace(log), "\n")
	first := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "panic: ") })
	if first < 0 {
		lines = slices.DeleteFunc(lines, func(line string) bool {
			return strings.HasPrefix(line, "I") || strings.Contains(line, `"level":"info"`)
		})
		first = max(0, len(lines)-3)
	}
	var text strings.Builder
	for _, line := range lines[first:min(len(lines), first+10)] {
		// A refusal of a long argument gives its reason last.
		line, _, _ = strings.Cut(line, `"stacktrace"`)
		fmt.Fprintln(&text, line[max(0, len(line)-300):])
	}
	return text.String()
}
