package controlplane

import (
	"path"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

const encrypted = apiServerArgs + "  - name: encryption-provider-config\n    value: /etc/kubernetes/enc/enc.yaml\n"

var unmountedFile = &rule.Rule{
	ID:       "unmounted-file",
	Severity: finding.Error,
	Summary:  "A flag names a file that none of the static pod's volumes provides.",
	Detail: "The component runs in a container that sees little of the node but certificatesDir, so it exits though the file is there. " +
		"With patches.directory set this is a warning.",
	Bad:  encrypted,
	Good: encrypted + "  extraVolumes:\n  - name: enc\n    hostPath: /etc/kubernetes/enc\n    mountPath: /etc/kubernetes/enc\n    readOnly: true\n",
}

const audited = apiServerArgs + "  - name: audit-policy-file\n    value: /etc/kubernetes/pki/audit.yaml\n" +
	"  - name: audit-log-path\n    value: /var/log/audit/api.log\n  extraVolumes:\n  - name: audit-logs\n" + auditVolume

var unwritablePath = &rule.Rule{
	ID:       "unwritable-path",
	Severity: finding.Error,
	Summary:  "A component is to write its log or data on a read-only volume, or on none.",
	Detail: "On a read-only volume it exits. On none, what it writes is lost with the container: an error for etcd's data, and a warning for a log. " +
		"With patches.directory set all are warnings.",
	Bad:  audited + "    readOnly: true\n",
	Good: audited,
}

// Each path is compared with every mount, so past this many mounts only the volumes themselves are checked.
const mostMounts = 256

func (c command) paths(mounts model.Mounts) {
	// With nothing added, kubeadm mounts what it passes.
	if mounts.Partial || len(mounts.All) > mostMounts || c.Pods[c.Component] == nil && c.Section.IsZero() && c.Cluster.Get("etcd.external").IsZero() {
		return
	}
	reported := map[string]bool{}
	for _, file := range c.InputFiles() {
		// One volume of kubeadm's serves many of its flags, so one report is enough.
		if dir := path.Dir(file.Path); file.Arg.Entry != nil || !reported[dir] {
			reported[dir] = !c.readable(mounts, file)
		}
	}
	if n := c.filled("audit-log-path"); n != nil && n.Str() != "-" {
		c.writable(mounts, n, n.Str(), true)
	}
	for _, flag := range []string{"data-dir", "wal-dir"} {
		if n := c.filled(flag); n != nil {
			c.writable(mounts, n, n.Str(), false)
		}
	}
	for _, output := range c.logFiles() {
		c.writable(mounts, output.in, output.text, true)
	}
}

func (c command) readable(mounts model.Mounts, file model.InputFile) bool {
	if m, _, mounted := mounts.Holder(file.Path); mounted || model.InImage(file.Path) {
		c.fitsPathType(m, file.Path)
		return true
	}
	at, section := file.Arg.ValueNode, model.SectionPath(c.Component)
	if file.Path == "" {
		c.Report(unmountedFile, at, "'%s' names no file", file.Arg.Flag()).Remedy("name one, or remove the argument")
		return false
	}
	report := c.Report(unmountedFile, at, "no volume of the pod provides %s for '%s'", words.Quote(file.Path), file.Arg.Flag())
	switch {
	case !path.IsAbs(file.Path):
		report.Remedy("write an absolute path that lies on one of the pod's volumes")
	case c.Component == catalog.Etcd:
		report.Remedy("put the file in the etcd directory of certificatesDir, or add a volume with a patch")
	case file.Arg.Entry == nil:
		report.Remedy("mount it in %s.extraVolumes, and give no volume there the name of one of kubeadm's", section)
	default:
		// Its directory may hold what the pod should not see, such as admin.conf.
		report.Remedy("add a volume for it to %s.extraVolumes, with this hostPath and mountPath and pathType File", section)
	}
	return false
}

// fitsPathType expects the volume that holds a file to be a file if it is mounted at that path, and a directory if above it.
func (c command) fitsPathType(m model.Mount, file string) {
	if m.Item == nil {
		return
	}
	pathType := m.Item.Get("pathType")
	switch isFile := path.Join("/", m.Path) == path.Join("/", file); {
	case isFile && strings.HasPrefix(pathType.Str(), "Directory"):
		c.Report(podVolume, pathType, "a flag names %s as a file, but the volume is a directory", words.Quote(file)).
			Remedy("use pathType File, or mount the directory above it")
	case !isFile && strings.HasPrefix(pathType.Str(), "File"):
		c.Report(podVolume, pathType, "a flag names %s below this volume, but the volume is a file", words.Quote(file)).Remedy("use pathType Directory")
	}
}

func (c command) writable(mounts model.Mounts, at *yamldoc.Node, file string, isLog bool) {
	switch m, _, mounted := mounts.Holder(file); {
	case model.InImage(file):
	case !mounted && isLog:
		c.Report(unwritablePath, at, "%s is on no volume, so the log is lost with the container", words.Quote(file)).
			Remedy("mount its directory from the node").Warn()
	case !mounted:
		c.Report(unwritablePath, at, "%s is on no volume, so etcd loses its data with the container", words.Quote(file)).
			Remedy("set etcd.local.dataDir, which kubeadm mounts, and use only paths below it")
	case m.ReadOnly && m.Item != nil:
		c.Report(unwritablePath, m.Item.Get("readOnly"), "the volume is read-only, but the log %s is to be written on it", words.Quote(file)).
			Remedy("set readOnly to false, or give the log a volume of its own")
	case m.ReadOnly:
		c.Report(unwritablePath, at, "%s is on kubeadm's read-only volume '%s'", words.Quote(file), m.Name).
			Remedy("give the log a volume of its own").Unless(rule.Node.If(m.IfPresent))
	case isLog:
		c.fitsPathType(m, file)
	}
}
