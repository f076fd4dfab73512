package probe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/secret"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// The files that kubespray renders.
const (
	kubesprayInit         = "kubeadm-config.yaml"
	kubesprayControlPlane = "kubeadm-controlplane.yaml"
	kubesprayWorker       = "kubeadm-client.conf"
	kubesprayKubelet      = "kubelet-config.yaml"
)

// reader finds, reads and lints the files that a plan is made from.
type reader struct {
	preflight.Inputs
	kubeadm  *Kubeadm
	linter   *lint.Linter
	findings []finding.Finding
	notes    []string
}

func (r *reader) read() (*preflight.Plan, error) {
	file, shared, err := r.kubeadmFiles()
	if err != nil {
		return nil, err
	}
	if err := r.chooseVersions(cmp.Or(shared, file)); err != nil {
		return nil, err
	}
	r.File, r.Shared = r.lint(file), r.lint(shared)
	if file != nil && !file.ByKubeadm && !finding.Fails(r.findings, false) {
		return nil, fmt.Errorf("%s has none of kubeadm's kinds; a kubelet's own file goes in kubelet_config", file.Name)
	}
	// The operation decides which other files count, and they in turn decide the kubelet's settings.
	plan := preflight.NewPlan(r.Inputs)
	if kind := plan.LackingKind(); kind != "" && !finding.Fails(r.findings, false) {
		return nil, fmt.Errorf("kubeadm %s cannot run from %s, which has no %s", plan.Operation, r.Config, kind)
	}
	if !plan.RunsKubelet() {
		return plan, nil
	}
	if err := r.readKubelet(plan); err != nil {
		return nil, err
	}
	if dir := plan.PatchDirectory(); dir != "" && plan.Operation != preflight.Member {
		r.PatchesErr = r.readPatches(dir)
	}
	if plan.IsUpgrade() {
		r.lintPodConfigs()
	}
	return preflight.NewPlan(r.Inputs), nil
}

func (r *reader) parse(path, as string) (*input.File, error) {
	text := within(r.Timeout, func(ctx context.Context) (string, error) { return readText(ctx, path) })
	if _, named := errors.AsType[*fs.PathError](text.Err); named {
		return nil, text.Err
	} else if text.Err != nil {
		return nil, fmt.Errorf("read %s: %w", path, text.Err)
	}
	return input.Parse(path, []byte(text.Value), as), nil
}

func (r *reader) lint(file *input.File) *model.View {
	if file == nil {
		return nil
	}
	result := r.linter.Parsed(file)
	r.findings = append(r.findings, result.Findings...)
	return result.View
}

// search returns the first of some files that ConfigDir has, or "".
func (r *reader) search(names ...string) string {
	for _, name := range names {
		if path := filepath.Join(r.ConfigDir, name); r.ConfigDir != "" && exists(path) {
			return path
		}
	}
	return ""
}

// kubeadmFiles returns kubeadm's file and, beside kubespray's join file of a control plane, the one that describes the cluster.
func (r *reader) kubeadmFiles() (file, shared *input.File, err error) {
	if r.ConfigOptional && Lacks(r.Config) {
		r.Config = ""
	}
	path := r.Config
	switch {
	case path != "" || r.Role == preflight.EtcdOnly || r.Operation == preflight.Reset:
	case r.IsUpgrade() || r.Membership.IsMember():
		path = r.search(kubesprayInit) // a join file has served its purpose, and is not kept up to date
	case r.Role == preflight.Worker:
		path = r.search(kubesprayWorker)
	case r.Operation == preflight.Init:
		path = r.search(kubesprayInit)
	default:
		path = r.search(kubesprayControlPlane, kubesprayInit, kubesprayWorker)
	}
	if path == "" || r.Role == preflight.EtcdOnly {
		return nil, nil, nil
	}
	if file, err = r.parse(path, ""); err != nil {
		return nil, nil, err
	}
	if beside := filepath.Join(filepath.Dir(path), kubesprayInit); filepath.Base(path) == kubesprayControlPlane && exists(beside) {
		shared, err = r.parse(beside, "")
	}
	written := preflight.ParseVersion(cmp.Or(shared, file).KubernetesVersion()).Release
	if wanted := preflight.ParseVersion(KubernetesVersionOr(r.Lint.KubernetesVersion)).Release; r.Config == "" && written != 0 && written < wanted {
		r.notes = append(r.notes, secret.Safe(fmt.Sprintf("%s is passed over: it is for %s, and has yet to be rendered for %s", path, written, wanted)))
		return nil, nil, err
	}
	return file, shared, err
}

// readKubelet finds the flags and the file that the kubelet starts with.
func (r *reader) readKubelet(plan *preflight.Plan) error {
	joined := plan.IsUpgrade() || plan.Operation == preflight.Member
	patterns := []string{"/usr/lib/systemd/system/kubelet.service.d/*.conf", "/etc/systemd/system/kubelet.service", "/etc/systemd/system/kubelet.service.d/*.conf"}
	if joined {
		patterns = append(patterns, "/var/lib/kubelet/kubeadm-flags.env")
	}
	var units strings.Builder
	for _, pattern := range append(patterns, "/etc/default/kubelet", "/etc/sysconfig/kubelet", "/etc/kubernetes/kubelet.env") {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			units.WriteString(within(r.Timeout, func(ctx context.Context) (string, error) { return readText(ctx, path) }).Value + "\n")
		}
	}
	r.Kubelet.Flags = preflight.KubeletFlags(units.String())

	path := r.KubeletConfig
	if own := r.Kubelet.Flags["config"]; path == "" && own != preflight.KubeadmKubeletConfig && exists(own) {
		path = own
	}
	if path = cmp.Or(path, r.search(kubesprayKubelet)); path == "" && joined && exists(preflight.KubeadmKubeletConfig) {
		path = preflight.KubeadmKubeletConfig
	}
	if path == "" {
		return nil
	}
	file, err := r.parse(path, "")
	switch {
	case errors.Is(err, fs.ErrPermission) && r.KubeletConfig == "":
		return nil // the settings are then unknown, and IsPrivilegedUser says why
	case err != nil:
		return err
	case path == preflight.KubeadmKubeletConfig && plan.Operation == preflight.Member:
		r.Kubelet.File = r.linter.Parsed(file).View // kubeadm wrote it and the kubelet took it, so there is nothing to mend
	default:
		r.Kubelet.File = r.lint(file)
	}
	return nil
}

// readPatches lints a patches directory in kubeadm's order.
func (r *reader) readPatches(dir string) error {
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		} else if path == dir {
			return fmt.Errorf("%s is a link or a file, and kubeadm takes only a directory", dir)
		}
		file, err := r.parse(path, input.AsPatchDirectory)
		if err == nil && file.Patch != nil {
			r.Patches = append(r.Patches, file)
		}
		return err
	})
	input.OrderPatches(r.Patches)
	for _, patch := range r.Patches {
		r.lint(patch)
	}
	return err
}

// lintPodConfigs lints what the running control plane reads. Ansible validates a file only when it changes, and these outlive releases.
func (r *reader) lintPodConfigs() {
	tree := func(path string) *yamldoc.Node {
		if file, err := r.parse(path, ""); err == nil && len(file.Roots()) > 0 {
			return file.Roots()[0]
		}
		return nil
	}
	for _, component := range []catalog.Component{catalog.APIServer, catalog.Scheduler} {
		for _, named := range preflight.PodConfigs(component, tree) {
			file, err := r.parse(named.Path, named.As)
			named.Err = err
			r.PodConfigs = append(r.PodConfigs, named)
			r.lint(file)
		}
	}
}
