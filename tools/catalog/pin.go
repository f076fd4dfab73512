package main

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strings"
)

var stagingLine = regexp.MustCompile(`(k8s\.io/[a-z-]+) => \./staging`)

// pin writes a release's module file. k8s.io/kubernetes names its staging modules at v0.0.0, so each needs a replacement.
func pin(tag string, overrides []string) error {
	parts := strings.Split(tag, ".")
	if len(parts) < 3 || parts[0] != "v1" {
		return fmt.Errorf("%q is not a tag such as v1.38.0", tag)
	}
	answer, err := goCommand(strings.TrimPrefix(newerGo, "go"), "list", "-m", "-json", "k8s.io/kubernetes@"+tag).Output()
	if err != nil {
		return err
	}
	var module struct{ GoMod, GoVersion string }
	if err := json.Unmarshal(answer, &module); err != nil {
		return err
	}
	upstream, err := os.ReadFile(module.GoMod)
	if err != nil {
		return err
	}

	var text strings.Builder
	fmt.Fprintf(&text, "module %s\n\ngo %s\n\nrequire k8s.io/kubernetes %s\n\nreplace (\n", ownModule, module.GoVersion, tag)
	for _, line := range stagingLine.FindAllStringSubmatch(string(upstream), -1) {
		name, version := line[1], "v0"+strings.TrimPrefix(tag, "v1")
		for _, override := range overrides {
			if other, ok := strings.CutPrefix(override, name+"@"); ok {
				version = other
			}
		}
		fmt.Fprintf(&text, "\t%s => %s %s\n", name, name, version)
	}
	text.WriteString(")\n")
	return os.WriteFile(modFileOf("1."+parts[1]), []byte(text.String()), 0o644)
}
