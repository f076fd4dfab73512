// Command catalog writes the tables in internal/catalog/data from the Go modules of each Kubernetes release.
// Run it in its own directory.
//
//	catalog generate [RELEASE...]      probe the releases (default: all pinned) and update the tables
//	catalog add PROBE [RELEASE...]     run one probe and add its rows
//	catalog pin TAG [MODULE@VERSION]   write releases/<release>.mod; the pairs override staging modules
//	catalog changed RELEASE            list upstream's files that differ from the release before, and what rests on each
//	catalog build RELEASE PROGRAM OUT  build a real program, such as kubeadm or etcd, or a ./package of this module, for the tests
package main

import (
	"errors"
	"log"
	"os"
	"strings"
)

func main() {
	log.SetFlags(0)
	if err := run(os.Args[1:]); err != nil {
		log.Fatal("catalog: ", err)
	}
}

func run(args []string) error {
	switch {
	case len(args) >= 1 && args[0] == "generate":
		return generate(args[1:], "")
	case len(args) >= 2 && args[0] == "add":
		return generate(args[2:], args[1])
	case len(args) >= 2 && args[0] == "pin":
		return pin(args[1], args[2:])
	case len(args) == 2 && args[0] == "changed":
		return reportChanged(args[1])
	case len(args) == 4 && args[0] == "build":
		return buildProgram(args[1], args[2], args[3])
	}
	return errors.New("usage: catalog generate [RELEASE...] | add PROBE [RELEASE...] | pin TAG [MODULE@VERSION...] | changed RELEASE | build RELEASE PROGRAM OUT")
}

func buildProgram(name, program, output string) error {
	r, err := loadRelease(name)
	if err != nil {
		return err
	}
	if strings.HasPrefix(program, "./") {
		return r.build(program, output)
	}
	if program != etcdName {
		return r.build("k8s.io/kubernetes/cmd/"+program, output)
	}
	etcd, err := etcdOf(r)
	if err != nil {
		return err
	}
	return etcd.build(etcdModule, output)
}
