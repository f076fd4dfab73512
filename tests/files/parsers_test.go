package files_test

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness/mutate"
)

// agreeOnBraces gives a reader each form of a document that begins with a brace.
func agreeOnBraces(t *testing.T, version string, c testCase, document string, refusalOf func(testCase) string) {
	t.Helper()
	for _, form := range mutate.Braced(document) {
		c.text = form[1]
		if findings, refusal := c.lint(t, harness.Release(version)), refusalOf(c); finding.Fails(findings, false) != (refusal != "") {
			t.Errorf("%s %s, %s: we find %v, and the program says %.300q", c.reader, c.change, form[0], findings, refusal[max(0, len(refusal)-300):])
		}
	}
}

func refusalOf(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	if outcome := harness.Run(t, command); outcome.Status != 0 {
		return outcome.Stderr
	}
	return ""
}

func TestKubeadmAndTheSchedulerChooseTheirParserAsWeDo(t *testing.T) {
	version := harness.Reference
	kubeadm, scheduler := harness.Program(t, "kubeadm", version), harness.Program(t, "kube-scheduler", version)
	if !harness.Isolate(t) {
		return
	}
	validate := func(c testCase) string {
		return refusalOf(t, exec.Command(kubeadm, "config", "validate", "--config", c.path(t, t.TempDir())))
	}
	const endpoint = `{"apiVersion": "kubeadm.k8s.io/v1beta4", "kind": "InitConfiguration", "localAPIEndpoint": {"advertiseAddress": "192.0.2.1", "bindPort": 100}}`
	agreeOnBraces(t, version, testCase{reader: "kubeadm"}, endpoint, validate)
	for _, form := range mutate.Braced(`{"apiVersion": "kubelet.config.k8s.io/v1beta1", "kind": "KubeletConfiguration", "maxPods": 100}`) {
		c := testCase{text: kubeadmConfig(version) + "---\n" + form[1]}
		if findings, refusal := c.lint(t, harness.Release(version)), validate(c); finding.Fails(findings, false) != (refusal != "") {
			t.Errorf("a later document, %s: we find %v, and kubeadm says %q", form[0], findings, refusal)
		}
	}
	agreeOnBraces(t, version, testCase{reader: "patch", name: "etcd+merge.json"}, `{"metadata": {"labels": {"a/b": "c"}}, "spec": {"terminationGracePeriodSeconds": 100}}`,
		func(c testCase) string {
			config := kubeadmConfig(version) + "---\n" + rule.Init + "patches: {directory: " + filepath.Dir(c.path(t, t.TempDir())) + "}\n"
			return refusalOf(t, exec.Command(kubeadm, "init", "phase", "etcd", "local", "--config", harness.Write(t, filepath.Join(t.TempDir(), "kubeadm.yaml"), config)))
		})
	agreeOnBraces(t, version, testCase{reader: "scheduler"}, `{"apiVersion": "kubescheduler.config.k8s.io/v1", "kind": "KubeSchedulerConfiguration", "parallelism": 100}`,
		func(c testCase) string {
			dir := t.TempDir()
			return refusalOf(t, exec.Command(scheduler, "--config="+c.path(t, dir), "--master=https://127.0.0.1:1", "--secure-port=0", "--write-config-to="+filepath.Join(dir, "written")))
		})
}

// The API server has three ways to read a file, and two of them changed.
func TestTheAPIServerChoosesItsParsersAsWeDo(t *testing.T) {
	versions := []string{harness.Reference}
	if harness.Full() {
		versions = harness.Packaged[1:4]
	}
	for _, version := range versions {
		t.Run(version, func(t *testing.T) {
			plane := harness.NewControlPlane(t, version, "kube-apiserver")
			if !harness.Isolate(t) {
				return
			}
			writeCredentials(t, plane)
			refusal := func(c testCase) string { return apiServerRefusal(t, plane, c) }
			agreeOnBraces(t, version, testCase{reader: "egress"}, `{"apiVersion": "apiserver.k8s.io/v1beta1", "kind": "EgressSelectorConfiguration"}`, refusal)
			if !harness.Full() {
				return
			}
			agreeOnBraces(t, version, testCase{reader: "tracing"}, `{"apiVersion": "apiserver.config.k8s.io/v1beta1", "kind": "TracingConfiguration", "samplingRatePerMillion": 100}`, refusal)
			agreeOnBraces(t, version, testCase{reader: "admission", change: "ImagePolicyWebhook", plugin: "ImagePolicyWebhook"},
				`{"imagePolicy": {"kubeConfigFile": "/etc/kubernetes/admin.conf", "allowTTL": 100}}`, refusal)
		})
	}
}
