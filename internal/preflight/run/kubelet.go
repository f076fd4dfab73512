package run

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/systemd"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

const kubeletService = "kubelet.service"

// packagedUnit stands in where no unit is installed. It reads what those of kubeadm's Debian and RPM packages do.
const packagedUnit = `[Service]
EnvironmentFile=-` + preflight.KubeadmFlagsFile + `
EnvironmentFile=-/etc/default/kubelet
EnvironmentFile=-/etc/sysconfig/kubelet
ExecStart=kubelet --config=` + model.KubeletConfigPath + ` $KUBELET_KUBEADM_ARGS $KUBELET_EXTRA_ARGS
`

// disk gives systemd's files as they will be when kubeadm starts the kubelet.
type disk struct {
	*check.Host
	isNew bool
}

func (d disk) Read(path string) (string, error) {
	if d.isNew && path == preflight.KubeadmFlagsFile {
		return "KUBELET_KUBEADM_ARGS=--", nil
	}
	return facts.Text.Get(d.Host, path)
}

// List follows a link to the directory, which the slash makes it do.
func (d disk) List(dir string) []string { return facts.Files.Value(d.Host, dir+"/") }

// readService finds the kubelet's unit, or else takes it to be the one that an installer will bring.
func (r *reader) readService(plan *preflight.Plan) *systemd.Service {
	files := disk{r.host, plan.IsNew()}
	if service := systemd.Load(files, kubeletService, r.Hostname); service.Path != "" || service.Err != nil {
		return service
	}
	unit := packagedUnit
	if path := r.search(kubesprayFlags); path != "" {
		unit = "[Service]\nEnvironmentFile=" + strings.ReplaceAll(path, "%", "%%") + "\nExecStart=kubelet"
		for _, variable := range systemd.ParseEnvironment(path, facts.Text.Value(r.host, path)).Variables {
			if word := " $" + variable.Name + " "; input.HoldsKubeletFlags(variable) && !strings.Contains(unit, word) {
				unit += word
			}
		}
	}
	return systemd.Assume(files, kubeletService, r.Hostname, unit)
}

// readKubelet finds the command line and the files that the kubelet starts with.
func (r *reader) readKubelet(plan *preflight.Plan) error {
	r.KubeletSources.Service = r.readService(plan)
	kubelet := preflight.NewPlan(r.Inputs).Kubelet
	if dir := kubelet.Args.Value("config-dir"); dir != "" {
		r.readDropIns(filepath.Join("/", dir))
	}
	path := r.kubeletFile(plan, kubelet)
	if path == "" {
		return nil
	}
	file, err := r.parse(path, "")
	switch {
	case err != nil && r.KubeletConfig == "":
		return nil // the settings are then unknown, and KubeletCommand says why
	case err != nil:
		return err
	case path == model.KubeletConfigPath && plan.Operation == preflight.Member:
		r.KubeletSources.File = r.linter.Parsed(file).View // kubeadm wrote it and the kubelet took it, so there is nothing to mend
	default:
		r.KubeletSources.File = r.lint(file)
	}
	return nil
}

// kubeletFile returns the file that the kubelet runs from, or "" if kubeadm has yet to write it.
func (r *reader) kubeletFile(plan *preflight.Plan, kubelet *preflight.Kubelet) string {
	path := preflight.ConfigOf(kubelet.Args)
	if r.KubeletSources.Service.Path == "" || kubelet.Wrapped {
		path = cmp.Or(r.search(kubesprayKubelet), path, model.KubeletConfigPath)
	}
	if path == model.KubeletConfigPath && (plan.IsNew() || plan.IsUpgrade() && r.Stored != nil) {
		path = ""
	}
	return cmp.Or(r.KubeletConfig, path)
}

// readDropIns lints the files of the kubelet's --config-dir, which it looks for at any depth.
func (r *reader) readDropIns(dir string) {
	sources := &r.KubeletSources
	paths, err := facts.Files.Get(r.host, dir)
	for _, path := range paths {
		if filepath.Ext(path) != ".conf" {
			continue
		}
		file, unread := r.parse(path, input.AsKubeletDropIn)
		if err = cmp.Or(err, unread); unread == nil {
			sources.DropIns = append(sources.DropIns, file)
			r.lint(file)
		}
	}
	sources.DropInsErr = err
}

// lintKubelet lints the real command line together with the document, for the kubelet that will run it.
func (r *reader) lintKubelet(plan *preflight.Plan) {
	k, sources := plan.Kubelet, plan.KubeletSources
	if sources.Service == nil || plan.Kubernetes.Release == 0 {
		return
	}
	whole := lint.Kubelet{Args: k.Args, Strays: k.Strays, ByKubeadm: k.ByKubeadm}
	if k.Known && k.Document != nil {
		whole.Document = k.Document
	} else if k.Known {
		whole.Document = &model.Document{Root: &yamldoc.Node{Kind: yamldoc.Map}}
	}
	for _, file := range sources.Service.Files {
		whole.Files = append(whole.Files, input.OfService(file))
	}
	for _, view := range []*model.View{plan.File, sources.File} {
		if view != nil && view.Source != nil {
			whole.Files = append(whole.Files, view.File)
		}
	}
	release := plan.Kubernetes.Release
	if !plan.IsUpgrade() {
		release = facts.KubeletRelease(r.survey.Host("the kubelet's linter", plan, facts.KubeletVersion))
	}
	for _, found := range r.linter.Kubelet(whole, version.NewTarget(plan.Kubeadm.Release, release)) {
		isKubeadms := found.File == preflight.KubeadmFlagsFile && found.Severity == finding.Warning && !plan.IsUpgrade()
		if !isKubeadms {
			r.addFinding(found)
		}
	}
}

// addFinding lets a finding take the place of the same one from a pass that saw less.
func (r *reader) addFinding(found finding.Finding) {
	i := slices.IndexFunc(r.findings, func(f finding.Finding) bool {
		return f.File == found.File && f.Line == found.Line && f.Column == found.Column && f.Rule == found.Rule && f.Subject == found.Subject
	})
	if i < 0 {
		r.findings = append(r.findings, found)
	} else if r.findings[i].Severity != found.Severity {
		r.findings[i] = found
	}
}
