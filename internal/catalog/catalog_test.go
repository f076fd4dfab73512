package catalog

import (
	"slices"
	"strings"
	"testing"
)

func TestEveryRowIsFoundByItsKey(t *testing.T) {
	for name, table := range map[string]table{
		"kinds": kindTable, "fields": fieldTable, "defaults": defaultTable, "flags": flagTable, "gates": gateTable, "names": nameTable,
	} {
		lines := slices.Collect(strings.Lines(string(table)))
		if !slices.IsSorted(lines) || len(lines) == 0 {
			t.Fatalf("%s is empty or not sorted", name)
		}
		claimed := map[[2]string]Releases{}
		for _, line := range lines {
			columns := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
			key, in := [2]string(columns), parseSpans(columns[len(columns)-1])
			if table.releases(key[:]...)&in != in || in&^Known() != 0 || claimed[key]&in != 0 {
				t.Errorf("%s: %q is not found, or not the only row of its key in %s", name, line, in)
			}
			claimed[key] |= in
		}
	}
}

func TestAKeyMatchesWholeColumnsOnly(t *testing.T) {
	for _, name := range []string{"", "max-pod", "max-pods\tint32", "max-podsx", "\x00", "~"} {
		if in := Kubelet.FlagReleases(name); in != 0 {
			t.Errorf("%q is found in %s", name, in)
		}
	}
}

func TestKnownChangesBetweenReleases(t *testing.T) {
	kubelet := Type("kubelet/v1beta1.KubeletConfiguration")
	for _, c := range []struct {
		got  Releases
		want string
	}{
		{APIServer.GateReleases("AppArmor"), "1.30 to 1.32"},
		{Kubelet.FlagReleases("pod-infra-container-image"), "1.30 to 1.34"},
		{kubelet.FieldReleases("failCgroupV1").Before(33), "1.31 to 1.32"},
		{Phases("upgrade-apply").Releases("preflight").Before(33), "1.32"},
		{Releases(0).With(30).With(32).With(33), "1.30, 1.32 to 1.33"},
	} {
		if c.got.String() != c.want {
			t.Errorf("got %s, want %s", c.got, c.want)
		}
	}
	if flag, _ := Kubelet.Flag("resolv-conf", 34); flag.Field != "resolvConf" {
		t.Errorf("resolv-conf is %+v", flag)
	}
	before, _ := kubelet.Default("failCgroupV1", 34)
	if after, _ := kubelet.Default("failCgroupV1", 35); before != "false" || after != "true" {
		t.Errorf("failCgroupV1 defaults to %s and then to %s", before, after)
	}
}
