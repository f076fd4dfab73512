package kubeletconfig

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/kubeadm-lint/kubeadm-lint/internal/atomicfile"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// kubeletDefault is the resolvConf of a kubelet whose file has none.
const kubeletDefault = "/etc/resolv.conf"

// MendNode takes the leaked resolvConf out of a node's own kubelet file, if the node lacks that path. It needs no cluster.
func MendNode(path string, check bool) (Result, error) {
	content, err := lint.ReadFile(path)
	if err != nil {
		return Result{}, err
	}
	found, err := parse(path, string(content), input.KubeletKind)
	if err != nil {
		return Result{}, err
	}
	mended, warnings, err := forNode(found, os.ReadFile)
	if err != nil {
		return Result{}, err
	}
	result := newResult(found, mended)
	result.OfNode, result.Warnings = true, append(result.Warnings, warnings...)
	if !result.Changed || check {
		return result, nil
	}
	if result.Backup, err = atomicfile.Backup(path); err != nil {
		return Result{}, err
	}
	if err = atomicfile.Replace(path, content, []byte(mended.next.text)); err != nil {
		result.discardBackup()
	}
	return result, err
}

// forNode leaves any path but the leaked one, since a later task may still provide it.
func forNode(d document, read func(path string) ([]byte, error)) (_ revision, warnings []string, _ error) {
	named := d.resolvConf().Str()
	if named != "" && !filepath.IsAbs(named) {
		named = filepath.Join(filepath.Dir(d.file.Name), named)
	}
	if _, err := read(named); named == "" || !errors.Is(err, fs.ErrNotExist) {
		return revision{next: d}, nil, nil
	}
	if !Leaks(d.Part) {
		return revision{next: d}, []string{finding.Printable(fmt.Sprintf(
			"the resolvConf %s of %s does not exist; it is not the leaked path and is kept, but no pod starts until the file is there", words.Quote(named), d.file.Name))}, nil
	}
	content, err := read(kubeletDefault)
	if servers, loopback := model.Nameservers(string(content)); err == nil && loopback {
		err = fmt.Errorf("it names the loopback server %s, to which CoreDNS would forward in a circle", servers[0])
	} else if err == nil && len(servers) == 0 {
		err = errors.New("it names no server")
	}
	if err != nil {
		return revision{}, nil, fmt.Errorf("%s is left as it is: its resolvConf %s does not exist, and %s cannot take its place: %w; "+
			"start systemd-resolved, or set resolvConf to a file that names the real servers", d.file.Name, named, kubeletDefault, err)
	}
	mended, err := withoutLeak(d)
	return mended, nil, err
}
