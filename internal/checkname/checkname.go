// Package checkname declares every preflight check, and tells what a name in an ignore list stands for.
package checkname

import (
	"slices"
	"strconv"
	"strings"
)

// All is the entry of an ignore list that covers every check.
const All = "all"

// Scope is what a check looks at.
type Scope string

// The scopes.
const (
	Node    Scope = "node"
	Cluster Scope = "cluster"
	Fleet   Scope = "fleet"
)

// Declaration describes a check, or a family of checks whose names end in a port, a path or a program.
type Declaration struct {
	// Name ends in a placeholder such as <port> for a family.
	Name  string
	Scope Scope
	// Own tells that kubeadm has no such check.
	Own bool
	// When names the operations, and Level says whether the check fails or warns.
	When, Level     string
	Summary, Remedy string
	// Usual lists the members of a family that a default configuration gives.
	Usual []string
}

// Declarations lists kubeadm's checks and then our own.
func Declarations() []Declaration { return slices.Concat(kubeadmChecks, ownChecks) }

// Find returns the declaration of a check or of its family. Like kubeadm, it takes any letter case.
func Find(name string) (Declaration, bool) {
	for _, list := range [][]Declaration{kubeadmChecks, ownChecks} {
		for _, d := range list {
			if strings.EqualFold(name, d.Name) || d.hasMember(name) {
				return d, true
			}
		}
	}
	return Declaration{}, false
}

func (d Declaration) hasMember(name string) bool {
	prefix, placeholder, isFamily := strings.Cut(d.Name, "<")
	if !isFamily || len(name) <= len(prefix) || !strings.EqualFold(name[:len(prefix)], prefix) {
		return false
	}
	switch member := name[len(prefix):]; placeholder {
	case "port>":
		port, err := strconv.ParseUint(member, 10, 16)
		return err == nil && port > 0
	case "path>":
		return member[0] == '-'
	default:
		return slices.ContainsFunc(d.Usual, func(usual string) bool { return strings.EqualFold(usual, name) })
	}
}

// Standing is what an entry of an ignore list is worth.
type Standing int

// The standings. A retired name was a check of kubeadm before 1.30.
const (
	Unknown Standing = iota
	Known
	Retired
)

// StandingOf judges an entry as it is written: kubeadm trims no spaces.
func StandingOf(entry string) Standing {
	if slices.ContainsFunc(retired, func(name string) bool { return strings.EqualFold(name, entry) }) {
		return Retired
	}
	if _, ok := Find(entry); ok && !strings.Contains(entry, "<") || strings.EqualFold(entry, All) {
		return Known
	}
	return Unknown
}

// Names lists All, the checks and the usual members of each family, as candidates for a near miss.
func Names() []string {
	names := []string{All}
	for _, d := range Declarations() {
		if d.Usual == nil {
			names = append(names, d.Name)
		}
		names = append(names, d.Usual...)
	}
	return names
}

// ForPath builds a name as kubeadm does, with a hyphen for each slash.
func ForPath(family, path string) string { return family + "-" + strings.ReplaceAll(path, "/", "-") }
