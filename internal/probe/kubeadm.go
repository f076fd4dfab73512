// Package probe is the only code that probes the machine.
package probe

import (
	"context"
	"debug/buildinfo"
	"fmt"
	"os/exec"
	"sync"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
)

const kubeadmDeadline = 5 * time.Second

// Kubeadm is the installed kubeadm. Each question is put to it at most once.
type Kubeadm struct {
	path     func() (string, error)
	recorded func() (catalog.Release, bool)
	version  func() (string, error)
}

// FindKubeadm looks beside this binary and then on PATH, once something is asked.
func FindKubeadm() *Kubeadm {
	k := &Kubeadm{path: sync.OnceValues(func() (string, error) { return FindProgram("kubeadm") })}
	k.recorded = sync.OnceValues(k.releaseByModules)
	k.version = sync.OnceValues(func() (string, error) { return Within(kubeadmDeadline, KubeadmVersion) })
	return k
}

// Version returns what `kubeadm version` says, such as "v1.34.3".
func (k *Kubeadm) Version() (string, error) { return k.version() }

// Exists reports whether there is a kubeadm.
func (k *Kubeadm) Exists() bool {
	_, err := k.path()
	return err == nil
}

// RecordedRelease tells the release without starting kubeadm, which alone takes ten times as long as a lint.
func (k *Kubeadm) RecordedRelease() (catalog.Release, bool) { return k.recorded() }

// Release tells the release by any means.
func (k *Kubeadm) Release() (catalog.Release, bool) {
	if release, ok := k.RecordedRelease(); ok {
		return release, true
	}
	text, _ := k.Version() // no kubeadm and a broken one both leave the release open
	return version.ParseRelease(text)
}

// KubeadmVersion returns the installed kubeadm's version, and starts it only if its binary does not tell.
func KubeadmVersion(ctx context.Context) (string, error) {
	path, err := FindProgram("kubeadm")
	if err != nil {
		return "", err
	}
	if stamp := stampedVersion(path); stamp != "" {
		return stamp, nil
	}
	answer, err := Output(exec.CommandContext(ctx, path, "version", "-o", "short"))
	if err != nil {
		return "", fmt.Errorf("%s version: %w", path, err)
	}
	return answer, nil
}

// releaseByModules reads the binary's list of modules. Release builds record no version of their own there,
// but some of their dependencies move with every minor. Only an exact match with one release counts.
func (k *Kubeadm) releaseByModules() (catalog.Release, bool) {
	path, err := k.path()
	if err != nil {
		return 0, false
	}
	info, err := buildinfo.ReadFile(path)
	if err != nil {
		return 0, false
	}
	versions := map[string]string{}
	for _, module := range info.Deps {
		versions[module.Path] = module.Version
	}
	var matches []catalog.Release
	for release := range catalog.Known().All() {
		same := true
		for _, module := range catalog.KubeadmDependencies.Names(release) {
			same = same && versions[module] == catalog.KubeadmDependencies.Detail(module, release)
		}
		if same {
			matches = append(matches, release)
		}
	}
	if len(matches) != 1 {
		return 0, false
	}
	return matches[0], true
}
