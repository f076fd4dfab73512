package catalog

import (
	_ "embed" // for the table
	"regexp"
	"slices"
	"strings"
)

//go:embed data/coredns.tsv
var coreDNSTable table

// CoreDNSPath is the versions through which one kubeadm release migrates a Corefile.
type CoreDNSPath struct {
	release Release
	// versions holds all that the release knows. The path is those after from, up to and with to.
	versions []string
	from, to int
}

// CoreDNSVersions lists the versions that a release's kubeadm can migrate between, oldest first and without the v.
func CoreDNSVersions(r Release) []string {
	versions := collect(coreDNSTable, r, "version", func(version string, _ row) string { return version })
	slices.SortFunc(versions, func(a, b string) int {
		return slices.CompareFunc(strings.Split(a, "."), strings.Split(b, "."), func(a, b string) int {
			if len(a) != len(b) {
				return len(a) - len(b)
			}
			return strings.Compare(a, b)
		})
	})
	return versions
}

// FindCoreDNSPath returns false unless the release knows both versions and from is not the newer.
func FindCoreDNSPath(from, to string, r Release) (CoreDNSPath, bool) {
	versions := CoreDNSVersions(r)
	path := CoreDNSPath{r, versions, slices.Index(versions, from), slices.Index(versions, to)}
	return path, path.from >= 0 && path.from <= path.to
}

// Carries reports whether every version on the path knows a plugin's option or, for the option "", the plugin.
func (p CoreDNSPath) Carries(plugin, option string) bool {
	known := make([]bool, len(p.versions))
	mark := func(span row) {
		since, until := slices.Index(p.versions, span.next()), slices.Index(p.versions, span.next())
		for i := since; i != until && i < len(known); i++ {
			known[i] = true
		}
	}
	for found := range coreDNSTable.rows("name", plugin, option) {
		if found.in.Has(p.release) {
			mark(found)
		}
	}
	for found := range coreDNSTable.rows("pattern", plugin) {
		if matches, _ := regexp.MatchString(found.next(), option); matches && found.in.Has(p.release) {
			mark(found)
		}
	}
	return !slices.Contains(known[p.from+1:p.to+1], false)
}
