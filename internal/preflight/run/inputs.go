package run

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// The files that kubespray renders.
const (
	kubesprayInit         = "kubeadm-config.yaml"
	kubesprayControlPlane = "kubeadm-controlplane.yaml"
	kubesprayWorker       = "kubeadm-client.conf"
	kubesprayFlags        = "kubelet.env"
	kubesprayKubelet      = preflight.KubesprayKubeletFile
)

// reader finds, reads and lints the files that a plan is made from.
type reader struct {
	preflight.Inputs
	survey   *check.Survey
	host     *check.Host
	linter   *lint.Linter
	findings []finding.Finding
	notes    []string
}

func newReader(survey *check.Survey, options preflight.Options) *reader {
	host := survey.Host("the reader", &preflight.Plan{Inputs: preflight.Inputs{Options: options}},
		facts.StoredDocument, facts.CertifiedName, facts.OwnNode, facts.MirrorPods,
		facts.Process, facts.Text, facts.Path, facts.Files, facts.Membership, facts.KubeadmVersion)
	return &reader{Inputs: host.Inputs, survey: survey, host: host, findings: []finding.Finding{}}
}

func (r *reader) read() (*preflight.Plan, error) {
	r.Hostname = facts.Process.Value(r.host).Hostname
	r.HasDirectory = func(dir string) bool { return facts.Exists(r.host, dir) }
	r.HasManifests = facts.Exists(r.host, preflight.Manifest("kube-apiserver"))
	if r.Operation == preflight.Auto && r.Role != preflight.EtcdOnly {
		r.Membership = facts.FindMembership(r.host)
	}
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
	if plan.IsUpgrade() {
		return r.readUpgrade(plan)
	}
	r.readJoinedCluster(plan)
	if err := r.readKubelet(plan); err != nil {
		return nil, err
	}
	if dir := plan.PatchDirectory(); plan.Is(preflight.Member) {
		_ = r.readPatches(dir) // they have done their work, and only tell what the node should have
	} else {
		r.lintPatches(dir)
	}
	r.lintTogether(preflight.NewPlan(r.Inputs))
	return preflight.NewPlan(r.Inputs), nil
}

func (r *reader) parse(path, as string) (*input.File, error) {
	text, err := facts.Text.Get(r.host, path)
	if _, named := errors.AsType[*fs.PathError](err); named {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("read %s: %w", path, err)
	}
	return input.Parse(path, []byte(text), as), nil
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
		if path := filepath.Join(r.ConfigDir, name); r.ConfigDir != "" && facts.Exists(r.host, path) {
			return path
		}
	}
	return ""
}

// kubeadmFiles returns kubeadm's file and, beside kubespray's join file of a control plane, the one that describes the cluster.
func (r *reader) kubeadmFiles() (file, shared *input.File, err error) {
	if r.ConfigOptional && probe.IsMissing(facts.Path.Err(r.host, r.Config)) {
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
	if beside := filepath.Join(filepath.Dir(path), kubesprayInit); filepath.Base(path) == kubesprayControlPlane && facts.Exists(r.host, beside) {
		shared, err = r.parse(beside, "")
	}
	written := version.Parse(cmp.Or(shared, file).KubernetesVersion()).Release
	if wanted := version.Parse(probe.KubernetesVersionOr(r.Lint.KubernetesVersion)).Release; r.Config == "" && written != 0 && written < wanted {
		r.notes = append(r.notes, finding.Printable(fmt.Sprintf("%s is passed over: it is for %s, and has yet to be rendered for %s", path, written, wanted)))
		return nil, nil, err
	}
	return file, shared, err
}

// readPatches reads a patches directory, if there is one, in kubeadm's order.
func (r *reader) readPatches(dir string) error {
	if dir == "" {
		return nil
	}
	paths, err := facts.Files.Get(r.host, dir)
	if slices.Contains(paths, dir) {
		return fmt.Errorf("%s is a link or a file, and kubeadm takes only a directory", dir)
	}
	for _, path := range paths {
		file, unread := r.parse(path, input.AsPatchDirectory)
		if err = cmp.Or(err, unread); unread == nil && file.Patch != nil {
			r.Patches = append(r.Patches, file)
		}
	}
	input.OrderPatches(r.Patches)
	return err
}

func (r *reader) lintPatches(dir string) {
	r.PatchesErr = r.readPatches(dir)
	for _, patch := range r.Patches {
		r.lint(patch)
	}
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
		for _, named := range preflight.PodConfigs(component, r.Kubernetes.Release, tree) {
			file, err := r.parse(named.Path, named.As)
			named.Err = err
			r.PodConfigs = append(r.PodConfigs, named)
			r.lint(file)
		}
	}
}
