package ansible

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// bind fills the options' variables, and returns the names of the options that were given. The error lists every fault.
func (m *Module) bind(arguments map[string]json.RawMessage) (map[string]bool, error) {
	var faults []error
	var known []string
	given := map[string]bool{}
	for _, option := range m.Options {
		names := append([]string{option.Name}, option.Aliases...)
		known = append(known, names...)
		used := slices.DeleteFunc(names, func(name string) bool { return arguments[name] == nil || string(arguments[name]) == "null" })
		given[option.Name] = len(used) > 0
		switch {
		case len(used) > 1:
			faults = append(faults, fmt.Errorf("%s are names of one option: give only one", strings.Join(used, " and ")))
		case len(used) == 1:
			if err := option.set(arguments[used[0]]); err != nil {
				faults = append(faults, fmt.Errorf("option %s: %w", used[0], err))
			}
		case option.Required:
			faults = append(faults, fmt.Errorf("option %s is required", option.Name))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(arguments)) {
		if !isPrivate(name) && !slices.Contains(known, name) {
			faults = append(faults, m.unknownOption(name, known))
		}
	}
	return given, errors.Join(append(faults, m.combinationFaults(given)...)...)
}

func (m *Module) unknownOption(name string, known []string) error {
	if nearest := words.Nearest(name, known); nearest != "" {
		return fmt.Errorf("module %s has no option %s: did you mean %s?", m.Name, words.Quote(name), nearest)
	}
	return fmt.Errorf("module %s has no option %s: use %s", m.Name, words.Quote(name), words.Or(known))
}

func (m *Module) combinationFaults(given map[string]bool) (faults []error) {
	among := func(names []string) []string {
		return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !given[name] })
	}
	for _, names := range slices.Concat(m.Exclusive, m.ExactlyOne) {
		if both := among(names); len(both) > 1 {
			faults = append(faults, fmt.Errorf("options %s exclude each other", strings.Join(both, " and ")))
		}
	}
	for _, names := range m.ExactlyOne {
		if len(among(names)) == 0 {
			faults = append(faults, fmt.Errorf("give %s", words.Or(names)))
		}
	}
	return faults
}

func (o *Option) set(value json.RawMessage) error {
	if err := convert(value, o.Into); err != nil || len(o.Choices) == 0 {
		return err
	}
	var given []string
	switch into := o.Into.(type) {
	case *string:
		given = []string{*into}
	case *[]string:
		given = *into
	}
	for _, word := range given {
		if !slices.Contains(o.Choices, word) {
			return fmt.Errorf("use %s, not %s", words.Or(o.Choices), words.Quote(word))
		}
	}
	return nil
}
