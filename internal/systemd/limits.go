package systemd

import (
	"slices"
	"strconv"
	"strings"
)

// The settings that take rights or resources from a service's program.
// https://github.com/systemd/systemd/blob/v252/man/systemd.exec.xml

// filters are the settings whose lines add up to a list of what is allowed or, after a "~", of what is not.
var filters = []string{"CapabilityBoundingSet", "RestrictAddressFamilies", "SystemCallFilter"}

// Forbids returns the line of a filter that withholds something, which may go by any of several names.
func (s *Service) Forbids(key string, names ...string) (by Setting, forbidden bool) {
	for i, line := range s.filters[key] {
		list, denies := strings.CutPrefix(line.Text, "~")
		listed := slices.ContainsFunc(strings.Fields(list), func(word string) bool {
			word, _, _ = strings.Cut(word, ":") // the error that a call gives
			return slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(word, name) })
		})
		switch {
		case listed || i == 0:
			by, forbidden = Setting{key, line}, listed == denies
		case denies && list == "" && key == "CapabilityBoundingSet":
			forbidden = false
		}
	}
	return by, forbidden && s.isConfined()
}

// OwnNetwork returns the setting that leaves the service's program with no interface but a loopback of its own.
func (s *Service) OwnNetwork() (by Setting, found bool) {
	return Setting{"PrivateNetwork", s.last["PrivateNetwork"]}, s.isConfined() && s.isOn("PrivateNetwork")
}

// MemoryBelow returns a setting that limits the service to fewer bytes than some.
// https://github.com/systemd/systemd/blob/v252/man/systemd.resource-control.xml
func (s *Service) MemoryBelow(least float64) (by Setting, found bool) {
	limit := s.last["MemoryMax"]
	for suffix, unit := range map[string]float64{"": 1, "K": 1 << 10, "M": 1 << 20} {
		number, hasSuffix := strings.CutSuffix(limit.Text, suffix)
		if amount, err := strconv.ParseFloat(number, 64); hasSuffix && err == nil && amount > 0 && amount*unit < least {
			return Setting{"MemoryMax", limit}, true
		}
	}
	return Setting{}, false
}
