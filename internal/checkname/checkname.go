// Package checkname knows the name and the page of every preflight check, and tells what a name in an ignore list stands for.
package checkname

import (
	_ "embed" // for host.tsv
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
)

// All is the entry of an ignore list that covers every check.
const All = "all"

// retired names were checks of kubeadm before 1.30.
var retired = []string{
	"DirAvailable--etc-kubernetes-manifests",
	"FileContent--proc-sys-net-bridge-bridge-nf-call-iptables",
	"FileContent--proc-sys-net-bridge-bridge-nf-call-ip6tables",
	"IsDockerSystemdCheck",
	"Service-Docker",
	"Port-10251",
	"Port-10252",
}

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
	When            string
	Level           finding.Severity
	Summary, Remedy string
	// Usual lists the members of a family that a default configuration gives.
	Usual []string
}

// hostChecks has a line for each value in preflight/checks and preflight/fleet, which the linter cannot import. "make docs" writes it.
//
//go:embed host.tsv
var hostChecks string

var (
	readOnce     sync.Once
	declarations []Declaration
)

// Declarations lists the checks of a host, of a cluster and of a fleet. The caller must not change them.
func Declarations() []Declaration {
	readOnce.Do(func() {
		for line := range strings.Lines(hostChecks) {
			c := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
			d := Declaration{Name: c[0], Scope: Scope(c[2]), Own: c[3] == "true", When: c[4], Level: finding.Severity(c[5]), Summary: c[6], Remedy: c[7]}
			if c[1] != "" {
				d.Usual = strings.Fields(c[1])
			}
			declarations = append(declarations, d)
		}
		declarations = slices.Concat(declarations, clusterChecks)
	})
	return declarations
}

// Line returns a declaration as host.tsv has it.
func (d Declaration) Line() string {
	return strings.Join([]string{d.Name, strings.Join(d.Usual, " "), string(d.Scope), strconv.FormatBool(d.Own), d.When, string(d.Level), d.Summary, d.Remedy}, "\t") + "\n"
}

// Find returns the declaration of a check or of its family. Like kubeadm, it takes any letter case.
func Find(name string) (Declaration, bool) {
	for _, d := range Declarations() {
		if strings.EqualFold(name, d.Name) || d.hasMember(name) {
			return d, true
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
