package systemd

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// command is one of an ExecStart= or ExecStartPre=, before its variables are replaced.
type command struct {
	words []text
	pos   yamldoc.Position
	// prefix has the signs before the program. With "-" the command may fail, and with ":" variables are not replaced.
	prefix string
}

// settings is what a unit and its drop-ins add up to.
type settings struct {
	start, startPre  []command
	environment      []Variable
	files            []Word
	unset            []string
	wanted, required []string
	oneshot          bool
	// last has the last value of every other setting of the section [Service].
	last map[string]Word
	// filters has the lines of each setting that is one.
	filters map[string][]Word
}

// readUnit adds a unit or a drop-in to the settings.
// https://github.com/systemd/systemd/blob/v252/src/shared/conf-parser.c
func (s *Service) readUnit(path, content string) {
	f, rest := open(path, content)
	s.Files = append(s.Files, f)
	section := ""
	for len(rest) > 0 {
		var line text
		line, rest = nextLine(rest)
		key, value, isSetting := line.cut()
		switch {
		case len(line) == 0:
		case line[0].b == '[':
			section = line.String()
		case !isSetting:
			f.fault(NoAssignment, line)
		case section == "[Unit]":
			s.setDependency(key.trim().String(), value.trim())
		case section == "[Service]":
			s.set(f, key.trim().String(), value.trim())
		}
	}
}

// nextLine joins continued lines. A comment may stand among them, and does not continue itself.
func nextLine(t text) (joined, rest text) {
	for len(t) > 0 {
		line := t[:t.until("\r\n")]
		if t = t[len(line):]; len(t) > 1 && t[:2].String() == "\r\n" {
			t = t[1:]
		}
		t = t[min(1, len(t)):]
		if code := line.skip(whiteSpace); len(code) > 0 && code[0].in("#;") {
			continue
		}
		joined = append(joined, line...)
		if plain := line.String(); (len(plain)-len(strings.TrimRight(plain, `\`)))%2 == 0 {
			break
		}
		joined[len(joined)-1].b = ' '
	}
	return joined.trim(), t
}

// set applies one setting. An empty value clears a list.
// https://github.com/systemd/systemd/blob/v252/src/core/load-fragment.c
func (s *Service) set(f *File, key string, value text) {
	switch key {
	case "User":
		s.User = value.String()
	case "Slice":
		s.wanted = append(s.wanted, value.String())
	case "Type":
		s.oneshot = value.String() == "oneshot"
	case "ExecStart":
		s.start = extend(s.start, value, s.commands(f, value))
	case "ExecStartPre":
		s.startPre = extend(s.startPre, value, s.commands(f, value))
	case "Environment":
		s.environment = extend(s.environment, value, s.assignments(f, value))
	case "UnsetEnvironment":
		s.unset = extend(s.unset, value, strings.Fields(value.String()))
	case "EnvironmentFile":
		var named []Word
		if path, ok := s.specifiers(value); ok && strings.HasPrefix(strings.TrimPrefix(path.String(), "-"), "/") {
			named = []Word{newWord(path, path[0].pos)}
		}
		s.files = extend(s.files, value, named)
	default:
		if delete(s.last, key); len(value) > 0 {
			s.last[key] = newWord(value, value[0].pos)
		}
		if slices.Contains(filters, key) {
			s.filters[key] = extend(s.filters[key], value, []Word{s.last[key]})
		}
	}
}

func extend[T any](list []T, value text, more []T) []T {
	if len(value) == 0 {
		return nil
	}
	return append(list, more...)
}

func (s *Service) assignments(f *File, value text) []Variable {
	var variables []Variable
	words, ok := split(value, true)
	if !ok {
		f.fault(BadSyntax, value)
	}
	for _, word := range words {
		replaced, ok := s.specifiers(word)
		switch name, assigned, isAssignment := replaced.cut(); {
		case len(word) == 0:
		case !ok:
			f.fault(BadSyntax, word)
		case !isAssignment || !isName(name.String()):
			f.fault(NoAssignment, word)
		default:
			variables = append(variables, Variable{name.String(), word[0].pos, assigned})
		}
	}
	return variables
}

func (s *Service) commands(f *File, value text) []command {
	words, ok := split(value, true)
	var all []command
	for begun := false; ok && len(words) > 0; words = words[1:] {
		var word text
		word, ok = s.specifiers(words[0])
		switch {
		case word.String() == ";":
			begun = false
		case begun:
			all[len(all)-1].words = append(all[len(all)-1].words, word)
		default:
			program := word.skip("@-:+!")
			prefix := word[:len(word)-len(program)].String()
			all, begun = append(all, command{[]text{program}, value[0].pos, prefix}), true
			if strings.Contains(prefix, "@") && len(words) > 1 {
				words = words[1:] // the name that the program gets for itself
			}
		}
	}
	if !ok {
		s.refuse("systemd cannot read the command at %s:%d, for a quote that is not closed or a %% that is not doubled", f.Path, value[0].pos.Line)
	}
	return all
}
