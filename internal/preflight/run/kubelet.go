package run

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/systemd"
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
	if service := systemd.Load(files, kubeletService, r.Hostname); len(r.Fresh) == 0 && (service.Path != "" || service.Err != nil) {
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
	if path := kubelet.Args.Value("image-credential-provider-config"); path != "" {
		r.readCredentialProviders(filepath.Join("/", path))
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

// readCredentialProviders lints their file, or the files of their directory. NamedFiles reports one that is missing.
func (r *reader) readCredentialProviders(path string) {
	paths := slices.DeleteFunc(slices.Clone(facts.Files.Value(r.host, path+"/")), func(file string) bool {
		return filepath.Dir(file) != path || !slices.Contains([]string{".json", ".yaml", ".yml"}, filepath.Ext(file))
	})
	for _, path := range append(paths, path) {
		if file, err := r.parse(path, ""); err == nil {
			for _, document := range r.lint(file).Documents {
				for _, provider := range document.Get("providers").Items() {
					if name := provider.Get("name").Str(); name != "" {
						r.KubeletSources.CredentialProviders = append(r.KubeletSources.CredentialProviders, name)
					}
				}
			}
		}
	}
}
