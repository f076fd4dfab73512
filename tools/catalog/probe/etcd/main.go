// Command etcd prints the flags and gates of one etcd version. It does without package emit, which needs Kubernetes' modules.
package main

import (
	"flag"
	"fmt"
	"log"
	"reflect"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/tools/catalog/probe/etcd/etcdmain"
)

func main() {
	set := etcdmain.Flags()
	gateNames := gates(set.Lookup("feature-gates"))
	set.VisitAll(func(f *flag.Flag) {
		traits, instead := "", successor(f.Name, set, gateNames)
		if etcdmain.IsDeprecated(f.Name) || instead != "" {
			traits = "deprecated"
		}
		fmt.Printf("flags\tetcd\t%s\t%s\t%s\t%s\t%s\t\n", f.Name, typeOf(f.Value), f.DefValue, traits, instead)
	})
}

// successor returns the flag, or else the gate, that has taken over the name of an experimental flag.
// The deprecation notices miss some of them.
func successor(name string, set *flag.FlagSet, gateNames []string) string {
	rest, experimental := strings.CutPrefix(name, "experimental-")
	if !experimental {
		return ""
	}
	if set.Lookup(rest) != nil {
		return rest
	}
	rest = strings.TrimSuffix(strings.TrimPrefix(rest, "enable-"), "-enabled")
	for _, gate := range gateNames {
		if strings.EqualFold(gate, strings.ReplaceAll(rest, "-", "")) {
			return "feature-gates=" + gate
		}
	}
	return ""
}

// typeOf names a value's type as pflag would, where pflag has the like.
func typeOf(value flag.Value) string {
	if choice, ok := value.(interface{ Valids() []string }); ok {
		if _, many := reflect.TypeOf(value).Elem().FieldByName("vs"); many {
			return "anyOf:" + strings.Join(choice.Valids(), ",")
		}
		return "oneOf:" + strings.Join(choice.Valids(), ",")
	}
	switch name := reflect.TypeOf(value).Elem().Name(); name {
	case "UniqueURLs":
		return "urls"
	case "StringsValue", "UniqueStringsValue":
		return "string"
	case "IgnoredFlag":
		return "ignored"
	case "featureGate":
		return "mapStringBool"
	case "boolValue", "durationValue", "float64Value", "intValue", "int64Value", "stringValue", "uintValue", "uint32Value", "uint64Value":
		return strings.TrimSuffix(name, "Value")
	default:
		log.Fatalf("etcd has a new type of flag: %s", name)
		return ""
	}
}

// gates prints the gates of a flag that may be nil, and returns their names. It goes by reflection, because etcd 3.5 has no package for gates.
func gates(f *flag.Flag) (names []string) {
	if f == nil {
		return nil
	}
	for name, spec := range reflect.ValueOf(f.Value).MethodByName("GetAll").Call(nil)[0].Seq2() {
		names = append(names, name.String())
		stage := strings.ToLower(spec.FieldByName("PreRelease").String())
		if stage == "" {
			stage = "ga"
		}
		fmt.Printf("gates\tetcd\t%s\t%s\t%t\t%t\t\n", name, stage, spec.FieldByName("Default").Bool(), spec.FieldByName("LockToDefault").Bool())
	}
	return names
}
