package fleet

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
)

// healthy returns hosts that Ansible reached minutes apart, named a, b, c and so on.
func healthy(count int) Fleet {
	f := Fleet{Checked: map[string]*Result{}}
	for i := range count {
		name, reached := string(rune('a'+i)), 1e9+600*float64(i)
		f.Checked[name] = &Result{ControllerTime: []float64{reached, reached + 0.3}, Report: preflight.Report{Operation: preflight.Join, Profile: preflight.Profile{
			NodeName: name, ProductUUID: name, MachineID: name, Time: [2]float64{reached + 0.1, reached + 0.2}, Kubelet: "1.34.3", CgroupDriver: "systemd",
			Links:     []preflight.Link{{MAC: name, Address: netip.MustParsePrefix(fmt.Sprintf("192.0.2.%d/24", i+1))}},
			Resolvers: map[string]preflight.Resolver{model.ResolvedResolvConf: preflight.ResolverMissing}, TakesResolvConf: true, SurelyTakes: true,
		}}}
	}
	return f
}

func rowsOf(report *Report) string {
	var rows []string
	for _, row := range report.Rows {
		rows = append(rows, strings.TrimSpace(fmt.Sprint(row.Status, " ", row.Name, " ", strings.Join(row.Hosts, ","))))
	}
	return strings.Join(rows, "; ")
}

func shift(p *preflight.Profile, seconds float64) {
	p.Time = [2]float64{p.Time[0] + seconds, p.Time[1] + seconds}
}

func TestComparisons(t *testing.T) {
	type profile = preflight.Profile
	pods := func(prefix string, guessed bool) []preflight.PodRange {
		return []preflight.PodRange{{Range: netip.MustParsePrefix(prefix), NodeMask: 24, Guessed: guessed}}
	}
	var provoked []string
	resolved := func(p *profile) { p.Resolvers[model.ResolvedResolvConf] = preflight.ResolverUsable }
	for name, c := range map[string]struct {
		spoil func(a, b, c *profile)
		want  string
	}{
		"healthy":       {func(_, _, _ *profile) {}, ""},
		"name":          {func(a, _, c *profile) { c.NodeName = a.NodeName }, "fail DuplicateNodeName a,c"},
		"bare name":     {func(a, _, c *profile) { c.NodeName, c.Renamable = a.NodeName, true }, "warn DuplicateNodeName a,c"},
		"unknown":       {func(a, b, _ *profile) { *a, *b = profile{}, profile{} }, ""},
		"clone":         {func(a, b, _ *profile) { b.ProductUUID, b.MachineID = a.ProductUUID, a.MachineID }, "warn DuplicateMachineID a,b; warn DuplicateProductUUID a,b"},
		"MAC":           {func(a, b, _ *profile) { b.Links[0].MAC = a.Links[0].MAC }, "fail DuplicateMAC a,b"},
		"MAC under NAT": {func(a, b, _ *profile) { b.Links = append(b.Links, a.Links...) }, "warn DuplicateMAC a,b"},
		"two addresses": {func(a, b, _ *profile) {
			a.Links = append(a.Links, preflight.Link{MAC: "a", Address: b.Links[0].Address})
		}, ""},
		"some skew":  {func(_, b, _ *profile) { shift(b, -5) }, "warn ClockSkew b"},
		"much skew":  {func(a, _, _ *profile) { shift(a, 400) }, "fail ClockSkew a"},
		"both ways":  {func(a, b, _ *profile) { shift(a, 200); shift(b, -200) }, "fail ClockSkew a; warn ClockSkew a; warn ClockSkew b"},
		"controller": {func(a, b, c *profile) { shift(a, 900); shift(b, 900); shift(c, 900) }, ""},
		"mixed":      {func(a, b, _ *profile) { a.Kubelet, b.CgroupDriver = "1.33.4", "cgroupfs" }, "warn MixedCgroupDrivers b; warn MixedVersions a"},
		"leak": {func(a, b, _ *profile) {
			resolved(a)
			a.SharesResolvConf, b.TakesResolvConf = new(model.ResolvedResolvConf), false
		}, "fail SharedResolvConf c"},
		"possible leak": {func(a, _, _ *profile) { resolved(a) }, "warn SharedResolvConf b,c"},
		"no leak":       {func(a, _, _ *profile) { resolved(a); a.SharesResolvConf = new("") }, ""},
		"small range": {func(a, b, _ *profile) {
			a.PodRanges, b.PodRanges = pods("10.0.0.0/23", false), pods("10.0.0.0/23", false)
		}, "fail PodRangeSize"},
		"guessed range": {func(a, _, _ *profile) { a.PodRanges = pods("10.0.0.0/23", true) }, "warn PodRangeSize"},
		"exact range":   {func(a, _, c *profile) { a.PodRanges, c.NodeName = pods("10.0.0.0/23", false), "" }, ""},
	} {
		f := healthy(3)
		c.spoil(&f.Checked["a"].Profile, &f.Checked["b"].Profile, &f.Checked["c"].Profile)
		if got := rowsOf(Compare(f, nil)); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
		provoked = append(provoked, strings.Fields(c.want)...)
	}
	// Package role provokes those that need the hosts' stations, and the rest have tests of their own.
	for _, check := range Checks() {
		if !check.TriesPaths && !slices.Contains([]*Check{mixedMTU, hostRoles, notChecked, notCompared, etcdBlocksJoin}, check) && !slices.Contains(provoked, check.Name) {
			t.Errorf("no case provokes %s", check.Name)
		}
	}
}

func TestAHostWhoseModuleFailedFails(t *testing.T) {
	f := healthy(1)
	f.Checked["failed"], f.Checked["skipped"] = &Result{Message: "no such file"}, &Result{Skipped: true}
	report := Compare(f, []string{"all"})
	if got := rowsOf(report); got != "fail NotChecked failed; warn NotCompared skipped" || len(report.FailedHosts) != 1 || report.FailedHosts["failed"] == nil {
		t.Errorf("the rows are %q, and %v fail", got, report.FailedHosts)
	}
}

func TestNoDelayLooksLikeSkew(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		f, controller := healthy(2+random.IntN(9)), random.NormFloat64()*1000
		for name := range strings.SplitSeq("abcdefghij"[:len(f.Checked)], "") {
			sent := 1e9 + random.Float64()*3600
			began := sent + random.ExpFloat64()*20
			ended := began + random.ExpFloat64()
			f.Checked[name].Profile.Time = [2]float64{began, ended}
			f.Checked[name].ControllerTime = []float64{sent + controller, ended + random.ExpFloat64()*20 + controller}
		}
		if rows := rowsOf(Compare(f, nil)); rows != "" {
			t.Fatal(rows)
		}
	}
}

func TestOnlyCheckedHostsFail(t *testing.T) {
	f := healthy(4)
	cpus := preflight.Result("NumCPU", preflight.Fail, "one CPU")
	for _, result := range f.Checked {
		result.Checks = []preflight.Check{cpus}
	}
	f.Others = map[string]*Result{"d": f.Checked["d"], "e": {Message: "no route to host"}}
	delete(f.Checked, "d")
	f.Expected = []string{"a", "f"}
	f.Others["d"].Profile.NodeName = "c"
	f.Checked["a"].Checks, f.Checked["a"].Findings = nil, []finding.Finding{{Rule: "unknown-field", Severity: finding.Error}}

	report := Compare(f, nil)
	if got, want := rowsOf(report), "fail DuplicateNodeName c,d; fail NumCPU b,c; fail unknown-field a; warn NotCompared e; warn NotCompared f"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if diff := cmp.Diff(map[string][]string{"a": {"unknown-field"}, "b": {"NumCPU"}, "c": {"DuplicateNodeName", "NumCPU"}}, report.FailedHosts); diff != "" {
		t.Error(diff)
	}
}

func TestAnEntryIsUnusedOnlyIfNoHostNeedsIt(t *testing.T) {
	f, list := healthy(2), []string{"numcpu,Mem", "DuplicateNodeName", "ClockSkew"}
	for name, status := range map[string]preflight.Status{"a": preflight.Fail, "b": preflight.Pass} {
		f.Checked[name].Outcome = preflight.ParseIgnoreList(list...).Apply([]preflight.Check{{Name: "NumCPU", Status: status}, {Name: "Mem", Status: preflight.Pass}})
		f.Checked[name].Profile.NodeName = "same"
	}
	report := Compare(f, list)
	if !slices.Equal(report.UnusedIgnores, []string{"Mem", "ClockSkew"}) || rowsOf(report) != "ignored DuplicateNodeName a,b; ignored NumCPU a" || len(report.FailedHosts) > 0 {
		t.Errorf("unused are %v, and the rows %s", report.UnusedIgnores, rowsOf(report))
	}
}

func TestEachHostHasItsOwnIgnoreList(t *testing.T) {
	for name, c := range map[string]struct {
		lists        map[string]string
		rows, failed string
	}{
		"a bystander's all": {map[string]string{"a": "all"}, "fail DuplicateNodeName b,c", "b c"},
		"both":              {map[string]string{"b": "duplicatenodename", "c": "ALL"}, "ignored DuplicateNodeName b,c", ""},
		"one of the two":    {map[string]string{"b": "DuplicateNodeName"}, "fail DuplicateNodeName b,c", "c"},
	} {
		f := healthy(3)
		f.Checked["c"].Profile.NodeName = "b"
		for host, list := range c.lists {
			f.Checked[host].Profile.Ignores = []string{list}
		}
		report := Compare(f, nil)
		failed := strings.Join(slices.Sorted(maps.Keys(report.FailedHosts)), " ")
		if rowsOf(report) != c.rows || failed != c.failed || (len(report.Failed()) > 0) != (failed != "") {
			t.Errorf("%s: the rows are %q, and %q fail %v", name, rowsOf(report), failed, report.Failed())
		}
	}
}

func TestAnEntryStaysForAHostThatSkipsItsCheck(t *testing.T) {
	f := healthy(3)
	for name, status := range map[string]preflight.Status{"a": preflight.Pass, "b": preflight.Skip, "c": preflight.Pass} {
		f.Checked[name].Checks = []preflight.Check{{Name: "Port-6443", Status: status}}
		f.Checked[name].Profile.Ignores = []string{"Port-6443", "Prot-6443"}
	}
	if unused := Compare(f, nil).UnusedIgnores; !slices.Equal(unused, []string{"Prot-6443"}) {
		t.Errorf("unused are %v", unused)
	}
}

func TestAFindingsRowNamesItsField(t *testing.T) {
	f := healthy(1)
	f.Checked["a"].Findings = []finding.Finding{{Rule: "kubelet-value", File: "/etc/kubelet.yaml", Line: 3, Path: "maxPods", Message: "-5 is out of range"}}
	if got, want := Compare(f, nil).Rows[0].Message, "/etc/kubelet.yaml:3: maxPods: -5 is out of range"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
