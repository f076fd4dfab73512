package upgrade

import (
	"iter"
	"regexp"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// notCarried names the plugins and options of a Corefile that some version on a path does not know.
func notCarried(corefile string, path catalog.CoreDNSPath) []string {
	var (
		unknown      []string
		plugin       string
		knownPlugin  bool
		alreadyNamed = map[string]bool{}
	)
	add := func(name string) {
		if !alreadyNamed[name] {
			alreadyNamed[name] = true
			unknown = append(unknown, name)
		}
	}
	for depth, name := range directives(corefile) {
		switch {
		case depth == 1:
			if plugin, knownPlugin = name, path.Carries(name, ""); !knownPlugin {
				add("the plugin " + words.Quote(name))
			}
		case depth == 2 && knownPlugin && !path.Carries(plugin, name):
			add("the option " + words.Quote(name) + " of " + words.Quote(plugin))
		}
	}
	return unknown
}

// directives yields the first word of each directive with its depth: 0 for a server, 1 for a plugin and 2 for an option.
// As in the migration library, a '}' closes a block only where a directive could begin.
func directives(corefile string) iter.Seq2[int, string] {
	tokens := regexp.MustCompile(`(?s)"(?:\\.|[^"\\])*"?|#[^\n]*|\n|[^\s#]+`)
	return func(yield func(int, string) bool) {
		depth, inArguments := 0, false
		for _, token := range tokens.FindAllString(corefile, -1) {
			switch {
			case token == "\n" || token[0] == '#':
				inArguments = false
			case token == "{":
				depth, inArguments = depth+1, false
			case inArguments:
			case token == "}":
				depth--
			default:
				inArguments = true
				if !yield(depth, strings.Trim(token, `"`)) {
					return
				}
			}
		}
	}
}
