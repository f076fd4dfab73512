package emit

import (
	"regexp"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	cliflag "k8s.io/component-base/cli/flag"
	"k8s.io/component-base/logs"
)

var flagMention = regexp.MustCompile(`--([a-z0-9][a-z0-9-]*[a-z0-9])`)

// CommandFlags prints the flags of a component that component-base's cli.Run starts.
func CommandFlags(component string, command *cobra.Command) {
	command.SetGlobalNormalizationFunc(cliflag.WordSepNormalizeFunc)
	logs.AddFlags(command.PersistentFlags())
	command.InitDefaultHelpFlag()
	Flags(component, command.Flags(), nil)
}

// Flags prints a flag set. fields maps a flag to the configuration field that it overrides.
func Flags(component string, set *pflag.FlagSet, fields map[string]string) {
	set.VisitAll(func(flag *pflag.Flag) {
		var t traits
		t.add(flag.Deprecated != "", "deprecated")
		t.add(flag.Hidden, "hidden")
		Row("flags", component, flag.Name, flag.Value.Type(), flag.DefValue, t.String(), successor(flag, set), fields[flag.Name])
	})
}

// successor is the first other flag that a deprecation notice names.
func successor(flag *pflag.Flag, set *pflag.FlagSet) string {
	for _, mention := range flagMention.FindAllStringSubmatch(flag.Deprecated, -1) {
		if name := mention[1]; name != flag.Name && name != "config" && set.Lookup(name) != nil {
			return name
		}
	}
	return ""
}
