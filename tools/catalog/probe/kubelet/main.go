// Command kubelet prints the flags, gates and kinds of one kubelet release.
package main

import (
	"reflect"
	"strings"

	"github.com/spf13/pflag"
	cliflag "k8s.io/component-base/cli/flag"
	_ "k8s.io/component-base/logs/json/register" // adds two flags
	"k8s.io/kubelet/config/v1beta1"
	_ "k8s.io/kubernetes/cmd/kubelet/app" // registers the gates
	"k8s.io/kubernetes/cmd/kubelet/app/options"
	"k8s.io/kubernetes/pkg/kubelet/apis/config/scheme"

	"github.com/kubeadm-lint/kubeadm-lint/tools/catalog/probe/emit"
)

func main() {
	config, err := options.NewKubeletConfiguration()
	emit.Check(err)
	set := pflag.NewFlagSet("kubelet", pflag.ContinueOnError)
	set.SetNormalizeFunc(cliflag.WordSepNormalizeFunc)
	options.NewKubeletFlags().AddFlags(set)
	options.AddKubeletConfigFlags(set, config)
	options.AddGlobalFlags(set)
	set.BoolP("help", "h", false, "")

	paths := map[uintptr]string{}
	fieldAddresses(paths, "", reflect.ValueOf(config).Elem(), reflect.TypeFor[v1beta1.KubeletConfiguration]())
	fields := map[string]string{}
	set.VisitAll(func(flag *pflag.Flag) { fields[flag.Name] = boundField(paths, reflect.ValueOf(flag.Value), 0) })
	emit.Flags("kubelet", set, fields)
	emit.Gates("kubelet")

	kinds, _, err := scheme.NewSchemeAndCodecs()
	emit.Check(err)
	emit.Kinds(kinds, "KubeletConfiguration", "CredentialProviderConfig")
}

// fieldAddresses maps the address of each field of the internal configuration to its path in a document.
func fieldAddresses(paths map[uintptr]string, path string, internal reflect.Value, versioned reflect.Type) {
	if versioned.Kind() == reflect.Pointer {
		versioned = versioned.Elem()
	}
	leaf := internal.Kind() != reflect.Struct || strings.Contains(internal.Type().Name(), "Duration") ||
		strings.Contains(internal.Type().Name(), "Quantity")
	if leaf {
		paths[internal.Addr().Pointer()] = path
		return
	}
	for _, field := range emit.JSONFields(versioned) {
		if twin := internal.FieldByName(field.Name); twin.IsValid() {
			fieldAddresses(paths, strings.TrimPrefix(path+"."+emit.JSONName(field), "."), twin, field.Type)
		}
	}
}

// boundField finds the field that a flag's value points to, directly or through a wrapper.
func boundField(paths map[uintptr]string, value reflect.Value, depth int) string {
	if value.Kind() == reflect.Pointer {
		if path, ok := paths[value.Pointer()]; ok {
			return path
		}
		value = value.Elem()
	}
	if value.Kind() == reflect.Struct && depth < 2 {
		for i := range value.NumField() {
			if path := boundField(paths, value.Field(i), depth+1); path != "" {
				return path
			}
		}
	}
	return ""
}
