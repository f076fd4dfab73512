package report_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/fleet"
	"github.com/kubeadm-lint/kubeadm-lint/internal/report"
)

func TestFleetTableStaysShort(t *testing.T) {
	hosts := map[string]*fleet.Result{}
	for i := range 9 {
		checks := []preflight.Check{{Name: "Swap", Status: preflight.Warn, Message: "on\x1b[2J", Remedy: "swapoff"}}
		if i > 2 {
			checks = append(checks, preflight.Check{Name: "Mem", Status: preflight.Fail, Message: fmt.Sprint(i, " MiB"), Remedy: "add some"})
		}
		hosts[fmt.Sprint("w", i)] = &fleet.Result{Report: preflight.Report{Operation: "join", Outcome: preflight.Outcome{Checks: checks}}}
	}
	want := `STATUS  CHECK  HOSTS                          DETAIL
fail    Mem    w3                             3 MiB
fail    Mem    w4                             4 MiB
fail    Mem    w5                             5 MiB
fail    Mem    w6                             6 MiB
                                              = add some
               w7, w8                         and 2 more rows, which the JSON has
warn    Swap   w0, w1, w2, w3, w4 and 4 more  on\x1b[2J
                                              = swapoff
note: the ignore list does not need 'Memm': no check has that name; did you mean 'Mem'?
preflight failed on 6 of 9 hosts (9 join)`
	if diff := cmp.Diff(want, strings.Join(report.FleetTable(fleet.Compare(fleet.Fleet{Checked: hosts}, []string{"Memm"})), "\n")); diff != "" {
		t.Error(diff)
	}
}

func TestNoHostIsNoPass(t *testing.T) {
	if got, want := report.FleetVerdict(&fleet.Report{NotCompared: []string{"a"}}), "preflight ran on no host (not compared: a)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
