package upgrade

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/coredns/corefile-migration/migration"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
)

// libraryRelease is the kubeadm that has the version of the migration library in go.mod.
const libraryRelease catalog.Release = 38

func TestCorefilesAreJudgedAsTheLibraryDoes(t *testing.T) {
	versions := migration.ValidVersions()
	if got := catalog.CoreDNSVersions(libraryRelease); !slices.Equal(got, versions) {
		t.Fatalf("the catalog has %v, and the library %v", got, versions)
	}
	plugins := []string{
		"errors", "ready # template", "template IN A", "proxy . 192.0.2.1", "\"log\"", "health { lameduck 5s\n}", "health {\r\n lameduck 5s\r\n}",
		"forward . \"a } b\" {\nmax_concurrent 9\n}", "forward . {\nnext NXDOMAIN\n}", "forward . {\nfail_fast\n}", "kubernetes . {\nupstream\n}",
		"hosts {\n192.0.2.1 a\nfd00::1 b\n}", "hosts {\n::1 c\n}", "cache {\ndisable success {\ndeeper\n}\n}", "log \"two\nlines\"", "import {$MORE}", "loop#comment",
	}
	random, refused := rand.New(rand.NewPCG(1, 2)), 0
	for range 1000 {
		pair := []string{plugins[random.IntN(len(plugins))], plugins[random.IntN(len(plugins))]}
		corefile := ".:53 {\n" + strings.Join(pair[:random.IntN(3)], "\n") + "\n}\n"
		from, to := versions[random.IntN(len(versions))], versions[len(versions)-1-random.IntN(25)]
		notices, err := migration.Unsupported(from, to, corefile)
		checks := dnsFacts{Tags: []string{"v" + from}, CustomTag: to, Corefile: corefile}.checks(libraryRelease)
		if (checks[0].Status == preflight.Fail) != (err != nil || len(notices) > 0) || (checks[1].Status == preflight.Fail) != (err != nil) {
			t.Fatalf("from %s to %s the library says %v, %v, and we say %+v:\n%s", from, to, notices, err, checks, corefile)
		}
		refused += min(len(notices), 1)
	}
	if refused < 100 {
		t.Errorf("only %d Corefiles had something unsupported", refused)
	}
}

func TestEachKubeadmMigratesItsPredecessorsCoreDNS(t *testing.T) {
	for release := range catalog.Known().After(catalog.Known().First()).All() {
		found := dnsFacts{Tags: []string{catalog.Constants.Detail("coredns", release-1)}, Corefile: ".:53 {\nerrors\n}"}
		if checks := found.checks(release); len(preflight.Named(checks, preflight.Pass)) != 2 {
			t.Errorf("%s: %+v", release, checks)
		}
	}
}

func TestUnknownWordsAreNamedOnce(t *testing.T) {
	found := dnsFacts{Tags: []string{"v1.12.0"}, Corefile: "a {\ntemplate {\nanswer\n}\nlog {\nloud\n}\n}\nb {\ntemplate\n}"}
	if got := found.checks(34)[0].Message; !strings.HasSuffix(got, ": the plugin 'template', the option 'loud' of 'log'") {
		t.Error(got)
	}
}

func TestTheImageTagIsTheTargetFrom138(t *testing.T) {
	custom := dnsFacts{CustomTag: "v1.9.3"}
	if before, from := custom.target(37), custom.target(38); before == "1.9.3" || from != "1.9.3" {
		t.Errorf("1.37 migrates to %s, and 1.38 to %s", before, from)
	}
}
