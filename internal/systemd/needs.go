package systemd

import (
	"path"
	"slices"
	"strings"
)

// setDependency applies one setting of the section [Unit].
func (s *Service) setDependency(key string, value text) {
	switch key {
	case "Wants":
		s.wanted = append(s.wanted, strings.Fields(value.String())...)
	case "Requires", "BindsTo":
		s.required = append(s.required, strings.Fields(value.String())...)
	case "ConditionPathExists", "AssertPathExists":
		// One that is negated, or is one of several choices, begins with another sign.
		var plain []string
		if file := value.String(); path.IsAbs(file) && !strings.Contains(file, "%") {
			plain = []string{file}
		}
		s.Conditions = extend(s.Conditions, value, plain)
	}
}

// Starts reports whether systemd starts another unit along with the service, or runs the service in that slice.
func (s *Service) Starts(unit string) bool {
	return slices.Contains(s.wanted, unit) || slices.Contains(s.required, unit)
}

// findRequired looks for the services and sockets without which this one is not started. Other kinds of unit need no file.
func (s *Service) findRequired(disk Disk) {
	for _, name := range s.required {
		if kind := path.Ext(name); kind != ".service" && kind != ".socket" || strings.ContainsAny(name, "@%/") {
			continue
		}
		if _, content := s.find(disk, name); content == "" {
			s.refuse("it requires %s, which is not installed or is masked", name)
		}
	}
}
