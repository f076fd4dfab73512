package systemd

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"syscall"
)

// Disk is where a service's files are read from.
type Disk interface {
	Read(path string) (string, error)
	// List returns the paths of the files in a directory, and may add those below it.
	List(dir string) []string
}

// searchPath lists the directories of units, the one that counts most first.
// https://github.com/systemd/systemd/blob/v252/src/basic/path-lookup.c
var searchPath = []string{
	"/etc/systemd/system.control", "/run/systemd/system.control", "/run/systemd/transient", "/run/systemd/generator.early",
	"/etc/systemd/system", "/etc/systemd/system.attached", "/run/systemd/system", "/run/systemd/system.attached", "/run/systemd/generator",
	"/usr/local/lib/systemd/system", "/usr/lib/systemd/system", "/lib/systemd/system", "/run/systemd/generator.late",
}

// Service is a unit with its drop-ins and environment files.
type Service struct {
	// Path is that of the unit, and "" if there is none.
	Path string
	// Files are all that were read, in order.
	Files []*File
	// Command is the program and its arguments, and Before has the commands that run first.
	Command []Word
	Before  [][]Word
	// Environment is what its commands get from the unit and its files.
	Environment map[string]string
	// Programs are those of the commands that must not fail, Command's among them.
	Programs []Word
	// User is "" for root. Conditions are paths without which the service is not started.
	User       string
	Conditions []string
	// Refusal says why systemd will not start the service, if it will not.
	Refusal string
	Masked  bool
	// Lacks is an environment file without which it will not, unless something has made it by then.
	Lacks string
	// Err is why a file could not be read. The rest is then not to be trusted.
	Err error

	name, hostname string
	// expanded counts the bytes of the commands so far.
	expanded int
	settings
}

func newService(name, hostname string) *Service {
	return &Service{name: name, hostname: hostname, settings: settings{last: map[string]Word{}, filters: map[string][]Word{}}}
}

// Load finds a service, such as kubelet.service, as it will be after a daemon-reload.
func Load(disk Disk, name, hostname string) *Service {
	s := newService(name, hostname)
	var content string
	switch s.Path, content = s.find(disk, name); {
	case s.Path == "":
	case content == "":
		s.Masked = true
		s.refuse("%s is masked", s.Path)
	default:
		s.readUnit(s.Path, content)
		s.readDropIns(disk)
		s.resolve(disk)
		s.findRequired(disk)
	}
	return s
}

// find returns the file of a unit, or "". A link to /dev/null or an empty file masks the unit.
func (s *Service) find(disk Disk, name string) (file, content string) {
	for _, dir := range searchPath {
		if content, found := s.read(disk, path.Join(dir, name)); found {
			return path.Join(dir, name), content
		}
	}
	return "", ""
}

// Assume is Load for a unit that is not installed, and is taken to have a given text.
func Assume(disk Disk, name, hostname, unit string) *Service {
	s := newService(name, hostname)
	s.readUnit("", unit)
	s.readDropIns(disk)
	s.resolve(disk)
	return s
}

func (s *Service) refuse(format string, args ...any) {
	if s.Refusal == "" {
		s.Refusal = fmt.Sprintf(format, args...)
	}
}

func (s *Service) read(disk Disk, path string) (content string, found bool) {
	content, err := disk.Read(path)
	if len(content) > MaxSize {
		err = fmt.Errorf("%s is larger than %d KiB", path, MaxSize>>10)
	}
	if err != nil && s.Err == nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) {
		s.Err = err
	}
	return content, err == nil
}

// readDropIns applies them in the order of their names. Of several with one name only the first that is found counts.
func (s *Service) readDropIns(disk Disk) {
	byName := map[string]string{}
	for _, owner := range []string{s.name, "service"} {
		for _, dir := range searchPath {
			for _, file := range matching(disk, path.Join(dir, owner+".d", "*.conf")) {
				if byName[path.Base(file)] == "" {
					byName[path.Base(file)] = file
				}
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		if content, found := s.read(disk, byName[name]); found {
			s.readUnit(byName[name], content)
		}
	}
}

// matching expands a pattern in the last part of a path. As in a shell, it leaves out hidden files.
func matching(disk Disk, pattern string) []string {
	if !strings.ContainsAny(pattern, "*?[") {
		return []string{pattern}
	}
	return slices.DeleteFunc(slices.Clone(disk.List(path.Dir(pattern))), func(file string) bool {
		matches, _ := path.Match(pattern, file) // a bad pattern matches nothing
		return !matches || strings.HasPrefix(path.Base(file), ".")
	})
}

// resolve reads the environment files, whose variables count more than those of the unit, and makes the commands.
func (s *Service) resolve(disk Disk) {
	all := s.environment
	for _, named := range s.files {
		pattern, optional := strings.CutPrefix(named.Text, "-")
		needed := !optional && !named.Unknown
		for _, file := range matching(disk, pattern) {
			if content, found := s.read(disk, file); found {
				parsed := ParseEnvironment(file, content)
				s.Files, needed = append(s.Files, parsed), false
				if !slices.ContainsFunc(parsed.Faults, func(f Fault) bool { return f.Kind == NotText }) {
					all = append(all, parsed.Variables...)
				} else if !optional {
					s.refuse("%s is not UTF-8 text", file)
				}
			}
		}
		if needed {
			s.Lacks = pattern
		}
	}
	variables := map[string]Variable{}
	s.Environment = map[string]string{}
	for _, variable := range all {
		if !slices.Contains(s.unset, variable.Name) {
			variables[variable.Name], s.Environment[variable.Name] = variable, variable.value.String()
		}
	}
	for _, c := range s.startPre {
		s.Before = append(s.Before, s.expand(c, variables))
		if !strings.Contains(c.prefix, "-") {
			s.Programs = append(s.Programs, newWord(c.words[0], c.pos))
		}
	}
	switch {
	case len(s.start) == 0:
		s.refuse("%s has no ExecStart", s.name)
	case len(s.start) > 1 && !s.oneshot:
		s.refuse("%s has a second ExecStart at %s, with no empty ExecStart= before it", s.name, s.Place(Word{Pos: s.start[1].pos}))
	case s.oneshot && slices.Contains([]string{"always", "on-success"}, s.last["Restart"].Text):
		s.refuse("%s has Type=oneshot, which does not go with the Restart=%s at %s", s.name, s.last["Restart"].Text, s.Place(s.last["Restart"]))
	default:
		s.Command = s.expand(s.start[len(s.start)-1], variables)
		s.Programs = append(s.Programs, s.Command[0])
	}
}

// expand replaces the variables of a command. It gives up on a unit that repeats long ones past what the kernel would take.
func (s *Service) expand(c command, variables map[string]Variable) []Word {
	var words []Word
	for i, word := range c.words {
		if i == 0 || strings.Contains(c.prefix, ":") {
			words = append(words, newWord(word, c.pos))
			continue
		}
		if s.expanded > MaxSize {
			s.Err = fmt.Errorf("the commands of %s are longer than %d KiB", s.name, MaxSize>>10)
			break
		}
		for _, made := range expand(word, variables, c.pos) {
			words, s.expanded = append(words, made), s.expanded+len(made.Text)+1
		}
	}
	return words
}

// FileOf returns the file in which a word is written.
func (s *Service) FileOf(word Word) *File {
	return s.Files[slices.IndexFunc(s.Files, func(f *File) bool { return f.Source == word.Pos.Source })]
}

// Place gives, for example, "/etc/default/kubelet:1".
func (s *Service) Place(word Word) string {
	return fmt.Sprintf("%s:%d", s.FileOf(word).Path, word.Pos.Line)
}
