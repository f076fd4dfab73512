package flags

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

// subject is one version of one real program.
type subject struct {
	component        catalog.Component
	version, program string
	release          catalog.Release
	plane            *harness.ControlPlane
	api              *harness.API
}

func newSubject(t *testing.T, component catalog.Component, version string) *subject {
	s := &subject{component: component, version: version, program: harness.Program(t, string(component), version)}
	s.release = harness.Release(version)
	switch component {
	case catalog.Etcd:
		s.plane = harness.NewControlPlane(t, harness.Reference)
	case catalog.APIServer, catalog.ControllerManager, catalog.Scheduler:
		s.plane = harness.NewControlPlane(t, version, string(catalog.APIServer))
	}
	return s
}

// Files that trials name. They lie in certificatesDir, which the pods mount.
const (
	pki         = "/etc/kubernetes/pki/"
	auditPolicy = pki + "audit.yaml"
	webhook     = pki + "webhook.conf"
	// kube-proxy and the kubelet look for their kubeconfig once they have accepted the rest.
	missing = "/var/lib/kube-proxy/kubeconfig.conf"
)

func (s *subject) prepare(t *testing.T) {
	switch s.component {
	case catalog.Kubelet, catalog.Proxy:
		harness.ProtectKernel(t)
	case catalog.Etcd:
		s.plane.MustKubeadm(t, (&subject{version: harness.Reference}).file(nil), "init", "phase", "certs", "all")
	case catalog.APIServer, catalog.ControllerManager, catalog.Scheduler:
		s.plane.Prepare(t, s.file(nil))
		harness.Write(t, auditPolicy, "apiVersion: audit.k8s.io/v1\nkind: Policy\nrules:\n- level: None\n")
		harness.Write(t, webhook, harness.Read(t, harness.SuperAdminConf))
		if s.component != catalog.APIServer {
			s.plane.StartAPIServer(t)
			s.api = harness.Connect(t, harness.SuperAdminConf)
		}
	}
}

// file returns the kubeadm file of a trial.
func (s *subject) file(one trial) string {
	version, args := "v1beta4", one.asList()
	if s.release == 30 {
		version, args = "v1beta3", one.asMapping()
	}
	var node, cluster, more string
	switch s.component {
	case catalog.APIServer, catalog.ControllerManager, catalog.Scheduler:
		cluster = model.SectionPath(s.component) + ": {extraArgs: " + args + "}\n"
	case catalog.Etcd:
		cluster = "etcd: {local: {extraArgs: " + args + "}}\n"
	case catalog.Kubelet:
		node = ", kubeletExtraArgs: " + args
	case catalog.Kubeadm:
		cluster = "featureGates: " + one.gatesAsMapping() + "\n"
	case catalog.Proxy:
		more = "---\n" + proxyDocument(one)
	}
	return fmt.Sprintf(`apiVersion: kubeadm.k8s.io/%[1]s
kind: InitConfiguration
localAPIEndpoint: {advertiseAddress: %[2]s}
nodeRegistration: {name: %[3]s, criSocket: "unix:///run/no.sock"%[4]s}
---
apiVersion: kubeadm.k8s.io/%[1]s
kind: ClusterConfiguration
kubernetesVersion: v%[5]s
networking: {podSubnet: 10.244.0.0/16}
%[6]s%[7]s`, version, harness.NodeAddress, harness.NodeName, node, s.version, cluster, more)
}

func proxyDocument(one trial) string {
	return "apiVersion: kubeproxy.config.k8s.io/v1alpha1\nkind: KubeProxyConfiguration\nclientConnection: {kubeconfig: " + missing + "}\n" +
		"featureGates: " + one.gatesAsMapping() + "\n"
}

// starts reports whether the program gets past everything that the file decides.
func (s *subject) starts(t *testing.T, one trial) (bool, string) {
	// A program that neither starts nor ends has not accepted its settings.
	ctx, cancel := context.WithTimeout(t.Context(), 90*time.Second)
	defer cancel()
	command := exec.CommandContext(ctx, s.program, s.arguments(t, one)...)
	command.Dir = t.TempDir()
	if s.api != nil {
		// The last run's lease would hold this one up. There may be none.
		_ = s.api.Try("DELETE", "/apis/coordination.k8s.io/v1/namespaces/kube-system/leases/"+string(s.component), nil, nil)
	}
	if err := os.RemoveAll("/var/lib/etcd"); err != nil {
		t.Fatal(err)
	}
	process := harness.Start(t, command)
	defer process.Stop()
	started := process.Await(t, s.signsOfSuccess(one)...)
	if s.plane != nil {
		started = started && process.Survives(time.Second)
	}
	return started, process.Log(t)
}

func (s *subject) signsOfSuccess(one trial) []string {
	switch s.component {
	case catalog.APIServer:
		return []string{"all system priority classes are created"}
	case catalog.ControllerManager:
		// Each sign comes once every controller has been made.
		if s.release >= 35 {
			return []string{"Starting endpoint controller"}
		}
		return []string{"Caches are synced for endpoint", `"Caches are synced" controller="endpoint`, `"controller":"endpoint"`}
	case catalog.Scheduler:
		// The election comes last, but a gate can hold it up with an API that this API server lacks.
		if slices.ContainsFunc(one, func(a arg) bool { return a.name == gatesFlag || a == arg{"leader-elect", "false"} }) {
			return []string{"Serving securely on"}
		}
		return []string{"ttempting to acquire leader lease"}
	case catalog.Etcd:
		return []string{"ready to serve client requests"}
	case catalog.Kubeadm:
		return []string{"ok\n"}
	}
	return []string{missing + ": no such file"}
}

// arguments takes a static pod's from the product, which TestCommandLinesAreKubeadms holds to the real kubeadm.
func (s *subject) arguments(t *testing.T, one trial) []string {
	var args []string
	switch s.component {
	case catalog.Kubeadm:
		return []string{"config", "validate", "--config=" + harness.Write(t, "/run/kubeadm.yaml", s.file(one))}
	case catalog.Proxy:
		return []string{"--config=" + harness.Write(t, "/run/proxy.yaml", proxyDocument(one))}
	case catalog.Kubelet:
		document := "apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\n"
		if s.release >= 35 {
			document += "failCgroupV1: false\n"
		}
		args = append(args, "--config="+harness.Write(t, "/run/kubelet.yaml", document), "--kubeconfig="+missing)
		for _, arg := range one.merged() {
			args = append(args, "--"+arg.name+"="+arg.value)
		}
		return args
	}
	return written(viewOf(s.file(one), s.version).CommandLine(s.component))
}

func written(command *model.CommandLine) []string {
	var args []string
	for _, arg := range command.Args {
		args = append(args, "--"+arg.Name+"="+arg.Value)
	}
	return args
}
