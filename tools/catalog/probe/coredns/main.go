// Command coredns prints what one kubeadm release's Corefile migration library knows.
package main

import (
	"log"
	"reflect"

	"github.com/coredns/corefile-migration/migration"

	"github.com/kubeadm-lint/kubeadm-lint/tools/catalog/probe/emit"
)

// word is a plugin itself, one of its options by name, or a pattern for the names of some.
type word struct{ plugin, kind, text string }

func main() {
	// since holds the version from which each word has been known without a break.
	since := map[word]string{}
	versions := migration.ValidVersions()
	for i, version := range versions {
		if i > 0 && migration.ValidUpMigration(versions[i-1], version) != nil {
			log.Fatalf("no migration leads from %s to %s, and the catalog takes the versions for one chain", versions[i-1], version)
		}
		emit.Row("coredns", "version", version)
		known := words(version)
		for w, first := range since {
			if !known[w] {
				emit.Row("coredns", w.kind, w.plugin, w.text, first, version)
				delete(since, w)
			}
		}
		for w := range known {
			if since[w] == "" {
				since[w] = version
			}
		}
	}
	for w, first := range since {
		emit.Row("coredns", w.kind, w.plugin, w.text, first, "")
	}
}

// words reads fields that the library does not export.
func words(version string) map[word]bool {
	known := map[word]bool{}
	plugins := reflect.ValueOf(migration.Versions[version]).FieldByName("plugins")
	for _, plugin := range plugins.MapKeys() {
		known[word{plugin.String(), "name", ""}] = true
		for field, kind := range map[string]string{"namedOptions": "name", "patternOptions": "pattern"} {
			for _, option := range plugins.MapIndex(plugin).FieldByName(field).MapKeys() {
				known[word{plugin.String(), kind, option.String()}] = true
			}
		}
	}
	return known
}
