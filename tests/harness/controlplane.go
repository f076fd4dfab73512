package harness

import (
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"sigs.k8s.io/yaml"
)

// AdminConf is the administrator's kubeconfig that kubeadm writes.
const AdminConf = "/etc/kubernetes/admin.conf"

// SuperAdminConf is the kubeconfig that needs no role binding, so it works as soon as the API server does.
const SuperAdminConf = "/etc/kubernetes/super-admin.conf"

// ControlPlane runs one version's real control plane from kubeadm's own files, with no kubelet. Make it before Isolate, and use it after.
type ControlPlane struct {
	Version       string
	kubeadm, etcd string
	programs      map[string]string
}

// NewControlPlane fetches kubeadm, etcd and the named components, such as kube-apiserver.
func NewControlPlane(tb testing.TB, version string, components ...string) *ControlPlane {
	tb.Helper()
	c := &ControlPlane{version, Program(tb, "kubeadm", version), Etcd(tb), map[string]string{}}
	for _, name := range components {
		c.programs[name] = Program(tb, name, version)
	}
	return c
}

// Kubeadm runs kubeadm with the text of a configuration file, which should set kubernetesVersion: there is no network to look it up.
func (c *ControlPlane) Kubeadm(tb testing.TB, config string, args ...string) Outcome {
	tb.Helper()
	mustBeIsolated(tb)
	file := Write(tb, filepath.Join(tb.TempDir(), "kubeadm.yaml"), config)
	return Run(tb, exec.Command(c.kubeadm, append(args, "--config", file)...))
}

// MustKubeadm is Kubeadm for a command that has to succeed.
func (c *ControlPlane) MustKubeadm(tb testing.TB, config string, args ...string) {
	tb.Helper()
	if outcome := c.Kubeadm(tb, config, args...); outcome.Status != 0 {
		tb.Fatalf("kubeadm %q: exit %d\n%s%s\n%s", args, outcome.Status, outcome.Stdout, outcome.Stderr, config)
	}
}

// Prepare writes the certificates, kubeconfigs and static pod manifests under /etc/kubernetes, and starts etcd where the manifests expect it.
func (c *ControlPlane) Prepare(tb testing.TB, config string) {
	tb.Helper()
	for _, phase := range []string{"certs", "kubeconfig", "control-plane"} {
		c.MustKubeadm(tb, config, "init", "phase", phase, "all")
	}
	const pki, address = "/etc/kubernetes/pki/etcd/", "https://127.0.0.1:2379"
	etcd := exec.Command(c.etcd, "--data-dir=/run/etcd", "--listen-client-urls="+address, "--advertise-client-urls="+address,
		"--cert-file="+pki+"server.crt", "--key-file="+pki+"server.key", "--heartbeat-interval=20", "--election-timeout=100")
	Start(tb, etcd).MustLog(tb, "ready to serve client requests")
}

// StaticPod is what a manifest says of its one container.
type StaticPod struct {
	Command      []string
	VolumeMounts []struct {
		Name, MountPath string
		ReadOnly        bool
	}
}

// Manifest reads the manifest that kubeadm last wrote for a component.
func Manifest(tb testing.TB, component string) StaticPod {
	tb.Helper()
	var pod struct {
		Spec struct{ Containers []StaticPod }
	}
	check(tb, yaml.Unmarshal([]byte(Read(tb, "/etc/kubernetes/manifests/"+component+".yaml")), &pod))
	return pod.Spec.Containers[0]
}

// Command returns a component's command as its manifest has it, followed by any more arguments.
func (c *ControlPlane) Command(tb testing.TB, component string, more ...string) *exec.Cmd {
	tb.Helper()
	program, fetched := c.programs[component]
	if !fetched {
		tb.Fatalf("name %s to NewControlPlane", component)
	}
	return exec.Command(program, append(Manifest(tb, component).Command[1:], more...)...)
}

// StartAPIServer starts the API server from its manifest, and returns when it is ready.
func (c *ControlPlane) StartAPIServer(tb testing.TB) *Process {
	tb.Helper()
	server := Start(tb, c.Command(tb, "kube-apiserver")).MustLog(tb, "Serving securely on")
	api := Connect(tb, SuperAdminConf)
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		if api.Try("GET", "/readyz", nil, nil) == nil && api.Try("GET", "/api/v1/namespaces/kube-system", nil, nil) == nil {
			return server
		}
	}
	tb.Fatalf("the API server is not ready:\n%s", server.Log(tb))
	return nil
}
