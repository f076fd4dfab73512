package flags

import (
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/staging/src/k8s.io/component-base/cli/flag/map_string_string.go

// listFault reads the types that have members.
func (p program) listFault(flag catalog.Flag, value string) *fault {
	if flag.Name == "feature-gates" {
		return gatesFault(value, flag.Type != "mapStringBool")
	}
	switch flag.Type {
	case "stringSlice":
		_, ok := model.SplitList(value)
		return unless(ok, "a list with commas between its members", "remove the quotes and brackets from inside the value")
	case "int32Slice":
		return memberFault(value, "whole numbers", "write numbers with commas and no spaces between them", func(member string) bool {
			return integerFault("int32", member) == nil
		})
	case "cidrs":
		return memberFault(value, "address ranges", "write ranges such as 10.0.0.0/8 with commas between them", func(member string) bool {
			_, ok := model.ParseCIDR(member)
			return ok
		})
	case "mapStringString":
		return p.mapFault(flag.Name, value)
	case "colonSeparatedMultimapStringString":
		return pairsFault(value, ":")
	case "stringToString":
		_, ok := model.SplitPairs(value)
		return unless(ok, "key=value pairs", "write key=value, and put each pair that has a comma in double quotes")
	case "pattern=N,...":
		return memberFault(value, "pattern=level pairs", "write, for example, httplog=3,reflector*=4", func(member string) bool {
			pattern, level, _ := strings.Cut(member, "=")
			return member == "" || pattern != "" && integerFault("Level", level) == nil
		})
	case "namedCertKey":
		files, names, hasNames := strings.Cut(value, ":")
		return unless(strings.Count(files, ",") == 1 && (!hasNames || strings.TrimSpace(names) != ""),
			"a certificate, a key and optional names", "write cert.crt,cert.key or cert.crt,cert.key:name,name")
	case "urls":
		return urlsFault(flag.Name, value)
	}
	return nil
}

// memberFault finds the first member that is not ok.
func memberFault(value, wanted, remedy string, ok func(member string) bool) *fault {
	for member := range strings.SplitSeq(value, ",") {
		if !ok(member) {
			return &fault{wanted: wanted, remedy: remedy, member: member}
		}
	}
	return nil
}

// mapFault tells apart the parsers that all call their type mapStringString.
func (p program) mapFault(name, value string) *fault {
	switch {
	case name == "runtime-config" || name == "node-labels":
		return nil
	case name == "oidc-required-claim" || name == "cpu-manager-policy-options",
		name == "topology-manager-policy-options" && !catalog.TopologyFlagTakesSeveral.In(p.release):
		return unless(strings.Contains(value, "="), "one key=value pair", "write key=value, and repeat the flag for more")
	case name == "eviction-hard" || name == "eviction-soft":
		return pairsFault(value, "<")
	}
	return pairsFault(value, "=")
}

func pairsFault(value, joiner string) *fault {
	pair := "key" + joiner + "value"
	return memberFault(value, pair+" pairs", "write "+pair+", with commas between the pairs", func(member string) bool {
		return member == "" || strings.Contains(member, joiner)
	})
}

// gatesFault reads Name=true pairs. Where the flag serves several components, all of them or none have the prefix "kube:".
func gatesFault(value string, prefixes bool) *fault {
	prefixed := prefixes && strings.HasPrefix(strings.TrimLeft(value, ", "), "kube:")
	wanted := "Name=true or Name=false"
	if prefixed {
		wanted = "kube:Name=true or kube:Name=false throughout"
	}
	return memberFault(value, wanted, "write each gate in that form, with commas between them", func(member string) bool {
		pair, hasPrefix := strings.CutPrefix(strings.TrimSpace(member), "kube:")
		name, state, _ := strings.Cut(pair, "=")
		_, err := strconv.ParseBool(strings.TrimSpace(state))
		return member == "" || prefixes && pair == "" && hasPrefix == prefixed || err == nil && hasPrefix == prefixed && !strings.Contains(name, ":")
	})
}

func urlsFault(name, value string) *fault {
	if name == "cors" && value == "*" || name != "cors" && value == "" {
		return nil
	}
	return memberFault(value, "URLs of the form scheme://host:port", "write http or https, a host and a port, and nothing after the port", func(member string) bool {
		_, ok := model.ParseEtcdURL(member)
		return ok
	})
}
