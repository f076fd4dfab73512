package preflight

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func TestIgnoreList(t *testing.T) {
	checks := []Check{
		Result("NumCPU", Fail, ""), Result("Port-6443", Fail, ""), Result("Mem", Pass, ""),
		Result("Swap", Warn, ""), Result("ImagePull", Skip, ""), Result("FailSwapOn", Pass, ""),
	}
	for name, c := range map[string]struct {
		given                          string
		config, ignored, clean, unused []string
		note                           string
	}{
		"nothing": {given: ""},
		"as kubespray passes it": {
			given:   ",numcpu, Swap,,NumCPU",
			ignored: []string{"NumCPU", "Swap"}, clean: []string{"numcpu", "Swap"},
		},
		"merged with the file": {
			given: "NumCPU,", config: []string{"Port-6443"},
			ignored: []string{"NumCPU", "Port-6443"}, clean: []string{"NumCPU", "Port-6443"},
		},
		"all beside a name": {
			given: "NumCPU,ALL", note: "these names would do: NumCPU,Port-6443",
			ignored: []string{"NumCPU", "Port-6443"}, clean: []string{"all"},
		},
		"all in the file": {
			given: "NumCPU", config: []string{"all"}, note: "'all' hides failures",
			ignored: []string{"NumCPU", "Port-6443"}, clean: []string{"all"},
		},
		"all beside a name in the file": {
			given: "all", config: []string{"NumCPU"}, note: "'all' hides failures",
			ignored: []string{"NumCPU", "Port-6443"}, clean: []string{"NumCPU", "Port-6443", "Mem", "Swap", "ImagePull"},
		},
		"a passing check": {given: "Mem", clean: []string{"Mem"}, unused: []string{"Mem"}, note: "the check passes"},
		"a typo":          {given: "NumCPUs", clean: []string{"NumCPUs"}, unused: []string{"NumCPUs"}, note: "did you mean 'NumCPU'?"},
		"another port":    {given: "Port-6433", clean: []string{"Port-6433"}, unused: []string{"Port-6433"}, note: "did you mean 'Port-6443'?"},
		"a retired name":  {given: "Port-10251", clean: []string{"Port-10251"}, unused: []string{"Port-10251"}, note: "no longer has"},
		"checks not made": {given: "ImagePull,CreateJob,ClockSkew", clean: []string{"ImagePull", "CreateJob", "ClockSkew"}},
		"shell syntax":    {given: "a; b", unused: []string{"a; b"}, note: "no check has that name"},
		"a pasted token":  {given: "abcdef.0123456789abcdef", unused: []string{"abcdef.***"}, note: "'abcdef.***'"},
	} {
		t.Run(name, func(t *testing.T) {
			outcome := ParseIgnoreList(c.given).WithConfig(c.config).Apply(checks)
			got := [][]string{Named(outcome.Checks, Ignored), outcome.IgnorePreflightErrors, outcome.UnusedIgnores}
			if diff := cmp.Diff([][]string{c.ignored, c.clean, c.unused}, got, cmpopts.EquateEmpty()); diff != "" {
				t.Errorf("ignored, clean and unused:\n%s", diff)
			}
			if notes := strings.Join(outcome.Notes, "\n"); !strings.Contains(notes, c.note) || (notes == "") != (c.note == "") {
				t.Errorf("notes are %q, want %q", notes, c.note)
			}
		})
	}
}

func TestAllIsUnusedWhenNothingFails(t *testing.T) {
	outcome := ParseIgnoreList("all").Apply([]Check{Result("Swap", Warn, "")})
	if !slices.Equal(outcome.UnusedIgnores, []string{"all"}) || outcome.Checks[0].Status != Warn {
		t.Errorf("got %+v", outcome)
	}
}
