package kubeletconfig

import (
	"fmt"
	"path/filepath"

	"github.com/kubeadm-lint/kubeadm-lint/internal/atomicfile"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

// kubeletDefault is the resolvConf of a kubelet whose file has none.
const kubeletDefault = "/etc/resolv.conf"

// MendNode mends a node's own kubelet file if its resolvConf names a file that the node lacks. It needs no cluster.
func MendNode(path string, check bool) (Result, error) {
	content, err := lint.ReadFile(path)
	if err != nil {
		return Result{}, err
	}
	found, err := parse(path, string(content), input.KubeletKind)
	if err != nil {
		return Result{}, err
	}
	mended, differences, err := forNode(found, probe.Lacks)
	if err != nil {
		return Result{}, err
	}
	result := newResult(path)
	result.record(found, mended, differences)
	if !result.Changed || check {
		return result, nil
	}
	if result.Backup, err = atomicfile.Backup(path); err != nil {
		return Result{}, err
	}
	return result, atomicfile.Replace(path, []byte(mended.text))
}

// forNode gives a document the resolvConf that kubeadm would choose on a node, in place of one that the node lacks.
func forNode(d document, lacks func(path string) bool) (document, []Difference, error) {
	named := d.resolvConf().Str()
	if named != "" && !filepath.IsAbs(named) {
		named = filepath.Join(filepath.Dir(d.file.Name), named)
	}
	switch {
	case named == "" || !lacks(named):
		return d, []Difference{}, nil
	case !lacks(model.ResolvedResolvConf):
		// There /etc/resolv.conf names a stub on loopback, which would make CoreDNS forward to itself.
		return d.withResolvConf(finding.Edit{Op: finding.SetString, Text: model.ResolvedResolvConf})
	case lacks(kubeletDefault):
		return d, nil, fmt.Errorf("the resolvConf of %s does not exist, and neither does %s; mend the node's resolver first", d.file.Name, kubeletDefault)
	}
	return d.withResolvConf(finding.Edit{Op: finding.Remove})
}
