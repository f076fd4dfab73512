package preflight

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/version"

	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

func (j *judge) programs() {
	wanted := j.Kubernetes.Release
	if j.Step != Init {
		wanted = 0
	}
	for _, program := range j.Kubeadm.programs(wanted) {
		name, found := "FileExisting-"+program.name, j.Programs[program.name]
		switch {
		case j.leftToInstaller(name):
		case found.Err != nil:
			j.add(Result(name, program.absent, "%s is not on PATH", program.name))
		default:
			j.pass(name, "found %s", found.Value)
		}
	}
}

func (j *judge) kubernetesVersion() {
	const name = "KubernetesVersion"
	kubeadm := j.Kubeadm.Release
	if j.Installed.Release != 0 {
		kubeadm = min(kubeadm, j.Installed.Release)
	}
	switch {
	case j.leftToInstaller(name):
	case j.Kubernetes.Release > kubeadm:
		j.warn(name, "kubeadm %s is older than the wanted Kubernetes %s", kubeadm, j.Kubernetes.Release)
	default:
		j.pass(name, "kubeadm %s is no older than the wanted Kubernetes %s", kubeadm, j.Kubernetes.Release)
	}
}

// installedKubelet returns the version in "Kubernetes v1.34.3", or nil.
func (f *Facts) installedKubelet() *version.Version {
	text, ok := strings.CutPrefix(strings.TrimSpace(f.Kubelet.Value), "Kubernetes v")
	if parsed, err := version.ParseSemantic(text); ok && err == nil {
		return parsed
	}
	return nil
}

// unreadableKubelet says why installedKubelet gives nothing.
func (f *Facts) unreadableKubelet() string {
	if f.Kubelet.Err != nil {
		return "the kubelet's version cannot be read: " + f.Kubelet.Err.Error()
	}
	return "kubelet --version prints no version but " + words.Quote(f.Kubelet.Value)
}

func (j *judge) kubeletVersion() {
	const name, furthestBehind = "KubeletVersion", 3
	installed, oldest := j.installedKubelet(), j.Kubeadm.Release-furthestBehind
	switch {
	case j.leftToInstaller(name):
	case installed == nil:
		j.fail(name, "%s", j.unreadableKubelet())
	case installed.LessThan(version.MustParseSemantic(oldest.String() + ".0")):
		j.fail(name, "the kubelet is %s, and kubeadm %s needs %s.0 or later", installed, j.Kubeadm.Release, oldest)
	case j.is(Init) && (installed.Major() > 1 || int(installed.Minor()) > int(j.Kubernetes.Release)):
		j.fail(name, "the kubelet is %s, and may not be ahead of the control plane's %s", installed, j.Kubernetes.Release)
	default:
		j.pass(name, "the kubelet is %s", installed)
	}
}

func (j *judge) kubeletService() {
	name := "Service-Kubelet"
	if j.Kubeadm.Release >= 35 {
		name = "Service-kubelet"
	}
	switch {
	case j.leftToInstaller(name) || j.unknown(name, Warn, j.KubeletEnabled.Err):
	case j.KubeletEnabled.Value:
		j.pass(name, "the kubelet's service is enabled")
	default:
		j.warn(name, "the kubelet's service is absent or not enabled, so it will not start after a reboot")
	}
}
