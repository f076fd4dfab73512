package flags

import (
	"fmt"
	"slices"
	"strings"
)

const gatesFlag = "feature-gates"

type arg struct{ name, value string }

// key is what two arguments may not share in a batch: the flag, or the gate.
func (a arg) key() string {
	if a.name == gatesFlag {
		gate, _, _ := strings.Cut(a.value, "=")
		return gate
	}
	return a.name
}

// trial is the arguments of one start.
type trial []arg

// parse reads "name=value name=value".
func parse(text string) trial {
	var one trial
	for word := range strings.FieldsSeq(text) {
		name, value, _ := strings.Cut(word, "=")
		one = append(one, arg{name, value})
	}
	return one
}

func (t trial) String() string {
	var words []string
	for _, a := range t.merged() {
		words = append(words, a.name+"="+a.value)
	}
	return strings.Join(words, " ")
}

// with joins two trials, unless they disagree.
func (t trial) with(other trial) (trial, bool) {
	joined := slices.Clone(t)
	for _, a := range other {
		if i := slices.IndexFunc(t, func(b arg) bool { return a.key() == b.key() }); i < 0 {
			joined = append(joined, a)
		} else if t[i] != a {
			return nil, false
		}
	}
	// The linter does not know what the gates depend on by default in an imitated release.
	imitates := slices.ContainsFunc(joined, func(a arg) bool {
		return a.value != "" && (a.name == "emulated-version" || a.name == "min-compatibility-version")
	})
	return joined, !imitates || !slices.ContainsFunc(joined, func(a arg) bool { return a.name == gatesFlag })
}

// merged puts all gates in one argument, since v1beta3 has room for no more.
func (t trial) merged() trial {
	var rest trial
	var gates []string
	for _, a := range t {
		if a.name == gatesFlag {
			gates = append(gates, a.value)
		} else {
			rest = append(rest, a)
		}
	}
	if gates != nil {
		rest = append(rest, arg{gatesFlag, strings.Join(gates, ",")})
	}
	return rest
}

func (t trial) format(open, item, end string) string {
	var items []string
	for _, a := range t.merged() {
		items = append(items, fmt.Sprintf(item, a.name, a.value))
	}
	return open + strings.Join(items, ", ") + end
}

func (t trial) asList() string    { return t.format("[", "{name: %q, value: %q}", "]") }
func (t trial) asMapping() string { return t.format("{", "%q: %q", "}") }

func (t trial) gatesAsMapping() string {
	var entries []string
	for _, a := range t {
		entries = append(entries, strings.Replace(a.value, "=", ": ", 1))
	}
	return "{" + strings.Join(entries, ", ") + "}"
}
