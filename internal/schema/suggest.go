package schema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
)

// suggest adds the names of flags and gates for an editor to complete. They forbid nothing: judging them is the linter's work.
func (d document) suggest(s Schema, path string) {
	if path == "featureGates" {
		gates := Schema{}
		for _, gate := range d.reader.Program.Gates(d.release) {
			gates[gate.Name] = describeGate(gate)
		}
		s["properties"] = gates
		return
	}
	list, isName := strings.CutSuffix(path, "[].name")
	i := slices.IndexFunc(model.ArgLists, func(args model.ArgList) bool { return args.Kind == d.kind.Name && args.Path == list })
	if i < 0 || !isName && s["items"] != nil {
		return
	}
	names, entries := []string{}, Schema{}
	for _, flag := range model.ArgLists[i].Component.Flags(d.components) {
		if !flag.Hidden {
			names, entries[flag.Name] = append(names, flag.Name), ofTypes("string")
		}
	}
	if isName {
		s["examples"] = names
	} else {
		s["properties"] = entries
	}
}

func describeGate(gate catalog.Gate) Schema {
	s := ofTypes("boolean")
	verb := "by default"
	if gate.Locked {
		verb = "and locked"
	}
	s["description"] = fmt.Sprintf("%s; %t %s", gate.Stage, gate.Default, verb)
	return s
}
