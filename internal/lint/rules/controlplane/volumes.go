package controlplane

import (
	"path"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/phases/controlplane/volumes.go
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/pkg/apis/core/validation/validation.go

const auditVolume = "    hostPath: /var/log/audit\n    mountPath: /var/log/audit\n"

var podVolume = &rule.Rule{
	ID:       "pod-volume",
	Severity: finding.Error,
	Summary:  "An extra volume makes a static pod invalid, or is dropped for another of its name.",
	Detail: "kubeadm writes the manifest unchecked, and the kubelet then passes over it: no container starts, and only the kubelet's log says why. " +
		"With patches.directory set this is a warning.",
	Bad:  rule.Cluster + "apiServer:\n  extraVolumes:\n  - name: audit_logs\n" + auditVolume,
	Good: rule.Cluster + "apiServer:\n  extraVolumes:\n  - name: audit-logs\n" + auditVolume,
}

// volumes checks the extra volumes, and returns the pod's mounts.
func (c command) volumes() model.Mounts {
	mounts := c.MountsOf(c.CommandLine)
	items := c.Section.Get("extraVolumes").Items()
	if len(items) == 0 && c.Pods[c.Component] == nil {
		return mounts
	}
	for _, item := range items {
		if c.Pods[c.Component] == nil || slices.ContainsFunc(mounts.All, func(m model.Mount) bool { return m.Item == item }) {
			c.volume(item)
		}
	}
	for _, pair := range mounts.Replaced {
		earlier, later := pair[0], pair[1]
		c.Report(podVolume, later.Item.Get("name"), "kubeadm drops the volume of line %d, which has the same name", earlier.Item.Pos.Line).
			Remedy("give each volume its own name").WarnIf(earlier.Path == later.Path)
		mounts.Partial = mounts.Partial || earlier.Path != later.Path
	}
	byPath := map[string]model.Mount{}
	for _, m := range mounts.All {
		if other, taken := byPath[m.Path]; taken {
			c.samePath(m, other)
		}
		byPath[m.Path] = m
	}
	return mounts
}

func (c command) samePath(m, other model.Mount) {
	if m.Item == nil || other.Item != nil && m.Item.Pos.Line == 0 {
		m, other = other, m
	}
	if m.Item == nil {
		return
	}
	report := c.Report(podVolume, m.Item.Get("mountPath"), "the volume %s is mounted at %s too", words.Quote(other.Name), words.Quote(m.Path)).
		Remedy("keep one of the two").Unless(rule.Node.If(other.IfPresent))
	if other.Item == nil {
		report.Remedy("remove this volume, or name it '%s' to replace kubeadm's", other.Name)
	}
}

func (c command) volume(item *yamldoc.Node) {
	name, host := item.Get("name"), item.Get("hostPath")
	expect.Label(c.Pass, podVolume, name)
	for _, n := range []*yamldoc.Node{host, item.Get("mountPath")} {
		if n.IsZero() {
			c.Report(podVolume, n, "the volume has no %s", n.Name).Remedy("set %s to an absolute path", n.Name)
		}
	}
	if slices.Contains(strings.Split(host.Str(), "/"), "..") {
		c.Report(podVolume, host, "a host path cannot have '..' in it").Remedy("write %s", words.Quote(path.Clean(host.Str())))
	} else if host.Str() != "" && !path.IsAbs(host.Str()) {
		c.Report(podVolume, host, "the host path %s is relative, so the container runtime does not find it", words.Show(host)).
			Remedy("write an absolute path")
	}
	expect.HostPathType(c.Pass, podVolume, item.Get("pathType"))
}
