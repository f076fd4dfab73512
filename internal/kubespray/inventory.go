// Package kubespray judges the files that kubespray would write for an inventory, and reports each cause once.
package kubespray

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/origin"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// Inventory is what plugins/plugin_utils/kubespray has rendered.
type Inventory struct {
	// Kubespray is its directory, or "" if there is none. Problem is Ansible's error if the inventory cannot be loaded.
	Kubespray     string       `json:"kubespray"`
	Problem       string       `json:"problem"`
	ControlPlanes []string     `json:"control_planes"`
	EtcdHosts     []string     `json:"etcd_hosts"`
	Hosts         []*Host      `json:"hosts"`
	Trace         origin.Trace `json:"trace"`
}

// Host is one node's files, each under its path on the node.
type Host struct {
	Name         string `json:"name"`
	Version      string `json:"version"`
	VersionPlace int    `json:"version_place"`
	// HasDownload tells that kubespray has a checksum for this version's kubeadm.
	HasDownload bool                `json:"has_download"`
	IgnoreRules []string            `json:"ignore_rules"`
	Files       []*origin.Rendering `json:"files"`
	Unmet       []Assertion         `json:"unmet"`
	// LeftOut has the variables that need a fact with no stand-in, and Unrendered the files that only a real run can render.
	LeftOut    []string `json:"left_out"`
	Unrendered []string `json:"unrendered"`
	// LacksAddresses tells that its files cannot serve preflight: facts were gathered, and an address is still a stand-in.
	LacksAddresses bool `json:"lacks_addresses"`
}

// Verdict is what the files of an inventory come to.
type Verdict struct {
	Findings []finding.Finding `json:"findings"`
	Hosts    int               `json:"hosts"`
	Files    int               `json:"files"`
	// Versions has each value of kube_version.
	Versions []string `json:"versions"`
	// NotChecked says what could not be judged, and why.
	NotChecked []string `json:"not_checked"`
	// Passed tells that nothing stands against checking the hosts.
	Passed bool `json:"passed"`
	// Error says why nothing was judged.
	Error string `json:"error,omitempty"`
}

// Judge lints every host's files. The options' versions are ignored: each host has its own.
func (inventory *Inventory) Judge(options lint.Options) Verdict {
	verdict := Verdict{Findings: []finding.Finding{}, Hosts: len(inventory.Hosts), Versions: []string{}, NotChecked: []string{}}
	if err := inventory.check(); err != nil {
		verdict.Error = err.Error()
		return verdict
	}
	var all causes
	for _, host := range inventory.Hosts {
		faults, err := inventory.judge(host, options)
		if err != nil {
			verdict.Error = err.Error()
			return verdict
		}
		all.add(host.Name, faults)
		verdict.Files += len(host.Files)
		verdict.Versions = append(verdict.Versions, host.Version)
		for _, name := range host.LeftOut {
			verdict.NotChecked = append(verdict.NotChecked, "the value of "+name+", which needs a host's facts")
		}
		if host.LacksAddresses {
			verdict.NotChecked = append(verdict.NotChecked, "hosts by their new files: set ip for each host that gives no facts, as one without Python")
		}
		for _, name := range host.Unrendered {
			verdict.NotChecked = append(verdict.NotChecked, name+", which needs facts or the results of other tasks")
		}
	}
	verdict.Findings, verdict.Versions, verdict.NotChecked = all.findings(), distinct(verdict.Versions), distinct(verdict.NotChecked)
	verdict.Passed = !finding.Fails(verdict.Findings, false)
	return verdict
}

func (inventory *Inventory) check() error {
	switch {
	case inventory.Problem != "":
		return errors.New(inventory.Problem)
	case inventory.Kubespray == "":
		return errors.New("found no kubespray 2.29 or later: run this in its checkout, name that with -e kubespray_dir=DIR, " +
			"or install the collection kubernetes_sigs.kubespray")
	case len(inventory.ControlPlanes) == 0:
		return errors.New("found no host to check: the inventory has none in the group kube_control_plane. " +
			"If it is an .ini file, give -i the file and not its directory, where kubespray's ansible.cfg ignores .ini files")
	case len(inventory.Hosts)+len(inventory.EtcdHosts) == 0:
		return errors.New("found no host to check: --limit leaves none of the groups kube_control_plane, kube_node and etcd")
	}
	return nil
}

func (inventory *Inventory) judge(host *Host, options lint.Options) ([]fault, error) {
	if message := host.versionFault(); message != "" {
		// Every file depends on the version, so the rest would be noise.
		cause := inventory.Trace.Open(&origin.Rendering{}).CauseAt(host.VersionPlace, words.Quote(host.Version))
		hint := "choose one of the versions in its roles/kubespray_defaults/vars/main/checksums.yml, written like 1.34.3"
		return []fault{{finding.Finding{Severity: finding.Error, Rule: UnknownVersion, Message: message, Hint: hint}, cause}}, nil
	}
	options.KubernetesVersion, options.KubeadmVersion = host.Version, host.Version
	options.IgnoreRules = slices.Concat(options.IgnoreRules, host.IgnoreRules)
	linter, err := lint.New(options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", host.Name, err)
	}
	faults := inventory.refusals(host)
	rendered := node{}
	for _, rendering := range host.Files {
		if file := inventory.Trace.Open(rendering); file.Failure == nil {
			rendered[file.Name] = file
		} else {
			found, cause := file.Failed()
			faults = append(faults, fault{found, cause.AmongChanges(&found)})
		}
	}
	for _, found := range lintTogether(linter, rendered) {
		if f, ok := explain(rendered[found.File], found); ok {
			faults = append(faults, f)
		} else if found.Rule == "yaml-syntax" {
			// The stand-in is not to blame, but the fault hides the rest of the document.
			host.Unrendered = append(host.Unrendered, found.File)
		}
	}
	return faults, nil
}

// UnknownVersion is the rule of a finding about kube_version.
const UnknownVersion = "kube-version"

func (host *Host) versionFault() string {
	switch {
	case strings.HasPrefix(host.Version, "v"):
		return words.Quote(host.Version) + " begins with a v, which this kubespray adds itself"
	case !version.Parse(host.Version).IsExact():
		return words.Quote(host.Version) + " is not a whole version, with major, minor and patch"
	case !host.HasDownload:
		return "this kubespray has no checksums for Kubernetes " + host.Version + ", so it cannot download it"
	}
	return ""
}

func distinct(texts []string) []string {
	slices.Sort(texts)
	return slices.Compact(texts)
}
