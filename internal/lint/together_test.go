package lint_test

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
)

// section gives a component some flags, as name=value, and the directory /site as its /in.
func section(component string, flags ...string) string {
	var text strings.Builder
	text.WriteString(component + ":\n  extraVolumes: [{name: site, hostPath: /site, mountPath: /in}]\n  extraArgs:\n")
	for _, flag := range flags {
		name, value, _ := strings.Cut(flag, "=")
		fmt.Fprintf(&text, "  - {name: %s, value: %q}\n", name, value)
	}
	return text.String()
}

func TestTogether(t *testing.T) {
	const (
		v1        = "apiVersion: apiserver.config.k8s.io/v1\nkind: "
		kms       = v1 + "EncryptionConfiguration\nresources:\n- resources: [secrets]\n  providers:\n  - kms: {name: a, endpoint: 'unix:///in/kms.sock'}\n"
		anonymous = v1 + "AuthenticationConfiguration\nanonymous:\n  enabled: true\n  conditions: [{path: /livez}, {path: /readyz}]\n"
		admission = v1 + "AdmissionConfiguration\nplugins:\n- name: EventRateLimit\n"
		bare      = "apiVersion: kubescheduler.config.k8s.io/v1\nkind: KubeSchedulerConfiguration\n"
		scheduler = bare + "clientConnection: {kubeconfig: /etc/kubernetes/scheduler.conf}\n"
		plugin    = scheduler + "profiles:\n- plugins: {score: {enabled: [{name: Coscheduling}]}}\n"
		server    = "spec:\n  containers:\n  - name: kube-apiserver\n"
		tcpProbes = server + "    livenessProbe: &p {httpGet: null, tcpSocket: {port: 6443}}\n    readinessProbe: *p\n    startupProbe: *p\n"
		etcdData  = "etcd: {local: {extraArgs: [{name: wal-dir, value: /wal}]}}\n"
		softLimit = "---\n" + rule.Kubelet + "evictionSoft: {memory.available: 1Gi}\n"
	)
	oidc, withFile := section("apiServer", "oidc-issuer-url=https://login.example"), section("scheduler", "config=/in/file")
	type files = map[string]string
	for _, c := range []struct {
		name, cluster string
		files         files
		want          string
	}{
		{"no patch adds the partner", oidc, files{"etcd.yaml": "metadata: {labels: {a: b}}"}, "error missing-flag kubeadm.yaml:10"},
		{"a patch adds the partner", oidc, files{"kube-apiserver.yaml": server + "    args: [--oidc-client-id, me]"}, ""},
		{"a patch ends in a flag without its value", "", files{"kube-apiserver.yaml": server + "    args: [--event-ttl]"}, "error patched-command kube-apiserver.yaml:4"},
		{"a patch gives a switch a word of its own", "", files{"kube-apiserver.yaml": server + "    args: [--profiling, 'false']"}, "error patched-command kube-apiserver.yaml:4"},
		{"a patch gives a bad value a word of its own", "", files{"kube-apiserver.yaml": server + "    args: [--event-ttl, 2d]"}, "error flag-syntax kube-apiserver.yaml:4"},
		{"a patch gives etcd a flag with one dash", "", files{"etcd.yaml": "spec: {containers: [{name: etcd, args: [-log-level, debug]}]}"}, ""},
		{"a patch turns a need off", "", files{"kube-apiserver.yaml": server + "    args: [--allow-privileged=false]"}, "error needed-feature kube-apiserver.yaml:4"},
		{"a patch lacks a partner", "", files{"kube-apiserver.yaml": server + "    args: [--oidc-client-id=me]"}, "error missing-flag kube-apiserver.yaml:4"},
		{"a comment in that patch", "", files{"kube-apiserver.yaml": server + "    args: [--oidc-client-id=me] # kubeadm-lint: ignore=missing-flag"}, ""},
		{"a wrapper hides the flags", oidc, files{"kube-apiserver+json.yaml": "- {op: add, path: /spec/containers/0/command/0, value: nice}"}, "warning missing-flag kubeadm.yaml:10"},
		{"etcd writes to no volume", etcdData, nil, "error unwritable-path kubeadm.yaml:7"},
		{"a patch mounts one", etcdData, files{"etcd.yaml": "spec:\n  volumes: [{name: w, hostPath: {path: /w}}]\n  containers: [{name: etcd, volumeMounts: [{name: w, mountPath: /wal}]}]"}, ""},
		{"a patch mounts a volume of the configuration", section("apiServer"), files{"kube-apiserver.yaml": server + "    volumeMounts: [{name: site, mountPath: /too}]"}, ""},
		{"a patch mounts no volume", "", files{"kube-apiserver.yaml": server + "    volumeMounts: [{name: site, mountPath: /too}]"}, "error patched-pod kube-apiserver.yaml:4"},
		{"a patch adds to no variables", "", files{"etcd+json.yaml": "- {op: add, path: /spec/containers/0/env/-, value: {name: A}}"}, "error patch-place etcd+json.yaml:1"},
		{"anonymous probes", section("apiServer", "anonymous-auth=false"), nil, "error failing-probe kubeadm.yaml:10"},
		{"probes that need no login", section("apiServer", "anonymous-auth=false"), files{"kube-apiserver.yaml": tcpProbes}, ""},
		{"a port that the probes miss", section("scheduler", "secure-port=10359"), files{"kube-scheduler.yaml": "metadata: {labels: {a: b}}"}, "error failing-probe kubeadm.yaml:10"},
		{"probes that follow it", section("scheduler", "secure-port=10359"), files{"kube-scheduler+json.yaml": "- {op: replace, path: /spec/containers/0/ports/0/containerPort, value: 10359}"}, ""},
		{"anonymous access in the file", section("apiServer", "authentication-config=/in/file"), files{"/site/file": anonymous}, ""},
		{"anonymous access twice", section("apiServer", "authentication-config=/in/file", "anonymous-auth=true"), files{"/site/file": anonymous}, "error conflicting-flags /site/file:3"},
		{"anonymous access without the probes", section("apiServer", "authentication-config=/in/file"), files{"/site/file": strings.Replace(anonymous, "readyz", "healthz", 1)}, "error failing-probe /site/file:5"},
		{"KMS v1", section("apiServer", "encryption-provider-config=/in/file"), files{"/site/file": kms}, "error gate-elsewhere /site/file:6"},
		{"KMS v1 with its gate", section("apiServer", "encryption-provider-config=/in/file", "feature-gates=KMSv1=true"), files{"/site/file": kms}, "warning deprecated-gate kubeadm.yaml:11"},
		{"a socket on no volume", section("apiServer", "encryption-provider-config=/in/file"), files{"/site/file": strings.Replace(kms, "/in/kms.sock'", "/run/kms.sock', apiVersion: v2", 1)}, "error unmounted-file /site/file:6"},
		{"a file of another kind", section("apiServer", "encryption-provider-config=/in/file"), files{"/site/file": anonymous}, "error flag-value /site/file:2"},
		{"a file that is not at hand", withFile, nil, ""},
		{"a scheduler without a kubeconfig", withFile, files{"/site/file": bare}, "error scheduler-kubeconfig /site/file:1"},
		{"a plugin that it lacks", withFile, files{"/site/file": plugin}, "error unknown-scheduler-plugin /site/file:5"},
		{"an image that may have it", withFile, files{"/site/file": plugin, "kube-scheduler.yaml": "spec: {containers: [{name: kube-scheduler, image: own}]}"}, "warning unknown-scheduler-plugin /site/file:5"},
		{"an entry of a plugin that is off", section("apiServer", "admission-control-config-file=/in/file"), files{"/site/file": admission}, ""},
		{"the file of a plugin", section("apiServer", "admission-control-config-file=/in/file", "enable-admission-plugins=NodeRestriction,EventRateLimit,ImagePolicyWebhook"),
			files{"/site/file": admission + "  path: limits\n", "/site/limits": "apiVersion: eventratelimit.admission.k8s.io/v1alpha1\nkind: Configuration\n"},
			"error admission-plugin /site/file:3, error admission-setting /site/limits:1"},
		{"a pod that must not run as root", "", files{"etcd.yaml": "spec: {securityContext: {runAsNonRoot: true}}"}, "error patched-pod etcd.yaml:1"},
		{"a kubelet's limit without its period", softLimit, files{"kubeletconfiguration.yaml": "maxPods: 50"}, "error kubelet-eviction kubeadm.yaml:10"},
		{"a patch gives the period", softLimit, files{"kubeletconfiguration.yaml": "evictionSoftGracePeriod: {memory.available: 1m}"}, ""},
		{"a patch lacks the period", "", files{"kubeletconfiguration.yaml": "evictionSoft: {memory.available: 1Gi}"}, "error kubelet-eviction kubeletconfiguration.yaml:1"},
		{"a patch has a bad value", "", files{"kubeletconfiguration.yaml": "maxPods: -1"}, "error kubelet-value kubeletconfiguration.yaml:1"},
		{"etcd under another name than the host's", "etcd: {local: {extraArgs: [{name: name, value: other}]}}\n", nil, "error etcd-member kubeadm.yaml:7, warning shared-node-value kubeadm.yaml:7"},
	} {
		t.Run(c.name, func(t *testing.T) {
			text := rule.Init + "patches: {directory: /patches}\n---\n" + rule.Cluster + c.cluster
			node := lint.Node{Files: []*input.File{input.Parse("kubeadm.yaml", []byte(text), "")}, Hostname: "node1", Read: func(path string) ([]byte, error) {
				if content, ok := c.files[path]; ok {
					return []byte(content), nil
				}
				return nil, fs.ErrNotExist
			}}
			for name, content := range c.files {
				if name[0] != '/' {
					node.Patches = append(node.Patches, input.Parse(name, []byte(content), input.AsPatchDirectory))
				}
			}
			input.OrderPatches(node.Patches)
			linter, err := lint.New(lint.Options{KubernetesVersion: "1.34"})
			if err != nil {
				t.Fatal(err)
			}
			var got, messages []string
			for _, f := range linter.Together(node).Findings {
				got, messages = append(got, fmt.Sprintf("%s %s %s:%d", f.Severity, f.Rule, f.File, f.Line)), append(messages, f.Message)
			}
			if strings.Join(slices.Compact(got), ", ") != c.want {
				t.Errorf("got %q, want %q\n%s", got, c.want, strings.Join(messages, "\n"))
			}
		})
	}
}
