// Package host is the only code that probes the machine.
package host

import (
	"cmp"
	"context"
	"debug/buildinfo"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/config"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
)

// NewLinter completes the options from the environment and the installed kubeadm.
func NewLinter(options lint.Options) (*lint.Linter, error) {
	options.KubernetesVersion = KubernetesVersionOr(options.KubernetesVersion)
	options.KubeadmVersion = KubeadmVersionOr(options.KubeadmVersion)
	options.IgnoreRules = append([]string{os.Getenv("KUBEADM_LINT_IGNORE_RULES")}, options.IgnoreRules...)
	kubeadm := FindKubeadm()
	if options.KubernetesVersion == "" && options.KubeadmVersion == "" {
		go kubeadm.Glance() // every file will want it, so it is read while the first is parsed
	}
	options.Installed = kubeadm
	return lint.New(options)
}

// KubernetesVersionOr returns the given version, or else the environment's.
func KubernetesVersionOr(given string) string {
	return cmp.Or(given, os.Getenv("KUBEADM_LINT_KUBERNETES_VERSION"))
}

// KubeadmVersionOr returns the given version, or else the environment's.
func KubeadmVersionOr(given string) string {
	return cmp.Or(given, os.Getenv("KUBEADM_LINT_KUBEADM_VERSION"))
}

const kubeadmDeadline = 5 * time.Second

// Kubeadm is the installed kubeadm. Each question is put to it at most once.
type Kubeadm struct {
	path    func() (string, error)
	glance  func() (catalog.Release, bool)
	version func() (string, error)
}

// FindKubeadm looks beside this binary and then on PATH, once something is asked.
func FindKubeadm() *Kubeadm {
	k := &Kubeadm{path: sync.OnceValues(func() (string, error) { return FindProgram("kubeadm") })}
	k.glance = sync.OnceValues(k.releaseByModules)
	k.version = sync.OnceValues(k.runVersion)
	return k
}

// FindProgram looks beside this binary, where installers put Kubernetes programs too, then in the directories
// that an Ansible module is told of, since its binary may lie in a temporary one, and then on PATH.
func FindProgram(name string) (string, error) {
	dirs := filepath.SplitList(os.Getenv("KUBEADM_LINT_BIN_DIR"))
	if self, err := os.Executable(); err == nil {
		dirs = slices.Insert(dirs, 0, filepath.Dir(self))
	}
	for _, dir := range dirs {
		if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil {
			return path, nil
		}
	}
	return exec.LookPath(name)
}

// Version returns what `kubeadm version` says, such as "v1.34.3".
func (k *Kubeadm) Version() (string, error) { return k.version() }

// Glance tells the release without starting kubeadm, which alone takes ten times as long as a lint.
func (k *Kubeadm) Glance() (catalog.Release, bool) { return k.glance() }

// Ask tells the release by any means.
func (k *Kubeadm) Ask() (catalog.Release, bool) {
	if release, ok := k.Glance(); ok {
		return release, true
	}
	version, _ := k.Version() // no kubeadm and a broken one both leave the release open
	return config.ParseRelease(version)
}

func (k *Kubeadm) runVersion() (string, error) {
	path, err := k.path()
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(context.Background(), kubeadmDeadline)
	defer cancel()
	command := exec.CommandContext(ctx, path, "version", "-o", "short")
	command.WaitDelay = time.Second
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s version: %w", path, err)
	}
	return strings.TrimSpace(string(output)), nil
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
