package cluster_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

// The ClusterConfiguration and the KubeletConfiguration of some clusters. ARGS(a=b c=d) stands for arguments in the release's form.
var unedited = map[string]string{
	"the defaults": "",
	"many settings": `imageRepository: mirror.example.test:5000/k8s
clusterName: own
networking: {podSubnet: "10.244.0.0/16,fd00:1::/56", serviceSubnet: "10.97.0.0/16,fd00:2::/112", dnsDomain: own.test}
apiServer:
  extraArgs: ARGS(authorization-mode=Node,RBAC,Webhook oidc-client-id=own bind-address=0.0.0.0 enable-admission-plugins=PodSecurity)
  extraVolumes: [{name: logs, hostPath: /var/log/, mountPath: /logs/, readOnly: true}, {name: ca-certs, hostPath: /own, mountPath: /etc/ssl/certs}]
controllerManager: {extraArgs: ARGS(bind-address=:: flex-volume-plugin-dir=/opt/flex)}
scheduler: {extraArgs: ARGS(bind-address=192.0.2.11 v=2)}
etcd: {local: {dataDir: /data/etcd, imageRepository: quay.example.test/coreos, imageTag: v3.5.16, extraArgs: ARGS(listen-metrics-urls=https://0.0.0.0:2382)}}
---
` + kubeletHeader + `cgroupDriver: cgroupfs
failSwapOn: false
shutdownGracePeriod: 90s
evictionHard: {memory.available: 1024Mi}
registerWithTaints: [{key: a, effect: NoSchedule}]
reservedMemory: [{numaNode: 0, limits: {memory: 1024Mi}}]
logging: {flushFrequency: 5s}
`,
	"an external etcd": "etcd: {external: {endpoints: ['https://a:2379', 'https://b:2379'], caFile: /etc/etcd/ca, certFile: /opt/etcd/crt, keyFile: /opt/etcd/key}}\n",
}

var patches = map[string]string{
	"kube-apiserver.yaml":       "spec: {containers: [{name: kube-apiserver, resources: {limits: {memory: 4096Mi, cpu: 2}}, env: [{name: A, value: b}]}]}",
	"kube-scheduler+json.yaml":  "[{op: remove, path: /spec/containers/0/livenessProbe}, {op: add, path: /spec/containers/0/command/-, value: --profiling=false}]",
	"etcd+merge.yaml":           "metadata: {annotations: {backup: 'yes'}}",
	"kubeletconfiguration.yaml": "maxPods: 42",
}

func (c *testCluster) withArguments(text string) string {
	return regexp.MustCompile(`ARGS\(.*?\)`).ReplaceAllStringFunc(text, func(match string) string {
		form, list := "{name: %s, value: %q}", "[%s]"
		if harness.Release(c.Version) == catalog.Known().First() {
			form, list = "%s: %q", "{%s}"
		}
		var items []string
		for word := range strings.FieldsSeq(match[len("ARGS(") : len(match)-1]) {
			name, value, _ := strings.Cut(word, "=")
			items = append(items, fmt.Sprintf(form, name, value))
		}
		return fmt.Sprintf(list, strings.Join(items, ", "))
	})
}

// handEdits returns what preflight says of the node's files before an upgrade to a release.
func (c *testCluster) handEdits(t *testing.T, target catalog.Release, more ...string) preflight.Check {
	t.Helper()
	var report struct{ Checks []preflight.Check }
	args := words("preflight --operation upgrade-apply --format json --timeout 30s --kubernetes-version "+target.String(), more...)
	harness.Run(t, exec.Command(c.binary, args...)).Decode(t, &report)
	return report.Checks[slices.IndexFunc(report.Checks, func(check preflight.Check) bool { return check.Name == "HandEdits" })]
}

func (c *testCluster) ownFilesShowNoHandEdit(t *testing.T) {
	c.addAPIServerPod(t, harness.NodeName, "v"+c.Version)
	c.restoreLater(t, kubeapi.ClusterConfiguration, kubeapi.KubeletConfiguration)
	dir, release := t.TempDir(), harness.Release(c.Version)
	for name, text := range patches {
		harness.Write(t, filepath.Join(dir, name), text)
	}
	t.Setenv("ftp_proxy", "http://proxy.example.test")
	for name, more := range unedited {
		config := c.config(c.withArguments(more))
		c.MustKubeadm(t, config, "init", "phase", "upload-config", "all")
		// A file with patches cannot be given beside --patches.
		config = strings.Replace(config, "nodeRegistration:", "patches: {directory: "+dir+"}\nnodeRegistration:", 1)
		for _, phase := range []string{"control-plane all", "etcd local", "kubelet-start"} {
			c.MustKubeadm(t, config, words("init phase "+phase)...)
		}
		for _, target := range []catalog.Release{release, min(release+1, catalog.Known().Last())} {
			if got := c.handEdits(t, target, "--patches", dir); got.Status != preflight.Pass {
				t.Errorf("%s, to %s: %+v", name, target, got)
			}
		}
		forgotten := c.handEdits(t, release)
		for _, want := range []string{"resources.limits.memory: '4Gi'", "the variable 'A'", "put livenessProbe back", "--profiling='false'", "maxPods: 42"} {
			if forgotten.Status != preflight.Warn || !strings.Contains(forgotten.Message, want) {
				t.Errorf("%s, without the patches: want %q in %+v", name, want, forgotten)
			}
		}
	}
}
