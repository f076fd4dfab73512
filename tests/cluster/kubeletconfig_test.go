package cluster_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

func TestKubeletConfig(t *testing.T) {
	c := startCluster(t, harness.Reference)
	if c == nil {
		return
	}
	c.subtests(t, map[string]func(*testing.T){
		"other bytes stay":                     c.otherBytesStay,
		"another resolvConf is kept":           c.anotherResolvConfIsKept,
		"a desired resolvConf is kept":         c.desiredResolvConfIsKept,
		"a desired document is the user's":     c.desiredDocumentIsTheUsers,
		"a replaced document is backed up":     c.replacedDocumentIsBackedUp,
		"a faulty desired document is refused": c.faultyDesiredIsRefused,
		"a concurrent edit survives":           c.concurrentEditSurvives,
		"secrets are stored and never shown":   c.secretsAreNeverShown,
		"a node's file is mended":              c.nodeFileIsMended,
		"failures are clear and write nothing": c.failuresAreClear,
	})
}

// subtests runs each on the cluster as init has left it.
func (c *testCluster) subtests(t *testing.T, tests map[string]func(*testing.T)) {
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			c.restoreLater(t, kubeapi.ClusterConfiguration, kubeapi.KubeletConfiguration, kubeapi.ProxyConfiguration, kubeapi.Corefile)
			test(t)
		})
	}
}

func (c *testCluster) expectKubelet(t *testing.T, want string) {
	t.Helper()
	if got := c.document(t, kubeapi.KubeletConfiguration); got != want {
		t.Errorf("the ConfigMap holds\n%s\nwant\n%s", got, want)
	}
}

func (c *testCluster) otherBytesStay(t *testing.T) {
	const before, after = "# by hand\n" + kubeletHeader + "fromTheFuture:  {resolvConf: /run/systemd/resolve/resolv.conf}\n", "\nsyncFrequency: '90s' # ours"
	stale := c.configMap(t, kubeapi.KubeletConfiguration).Metadata.Annotations[hashAnnotation]
	c.store(t, kubeapi.KubeletConfiguration, before+leak+after)
	c.run(t, 0, words("kubelet-config apply"), "changed 1 field")
	c.expectKubelet(t, before+after)
	if got := c.configMap(t, kubeapi.KubeletConfiguration).Metadata.Annotations[hashAnnotation]; got != stale {
		t.Errorf("an edited document was signed as kubeadm's own: %s", got)
	}
}

func (c *testCluster) anotherResolvConfIsKept(t *testing.T) {
	for _, value := range []string{"/etc/cluster-resolv.conf", ""} {
		text := kubeletHeader + "resolvConf: '" + value + "'\n"
		c.store(t, kubeapi.KubeletConfiguration, text)
		c.run(t, 0, words("kubelet-config apply"), "warning: configmap/kubelet-config sets resolvConf to '"+value+"'", "needs no change")
		c.expectKubelet(t, text)
	}
}

func (c *testCluster) desiredResolvConfIsKept(t *testing.T) {
	for _, line := range []string{"resolvConf: \"\"\n", leak, "resolvConf: /etc/resolv.conf\n"} {
		c.run(t, 0, words("kubelet-config apply --desired", tempFile(t, kubeletHeader+line)))
		if got := c.document(t, kubeapi.KubeletConfiguration); !strings.Contains(got, line) {
			t.Errorf("want %q in\n%s", line, got)
		}
	}
	c.run(t, 0, words("kubelet-config apply --desired", tempFile(t, kubeletHeader)), `resolvConf: "/etc/resolv.conf" -> (not set)`)
}

func (c *testCluster) desiredDocumentIsTheUsers(t *testing.T) {
	whole := c.config("---\n" + kubeletHeader + "maxPods: 100\n")
	c.run(t, 0, words("kubelet-config apply --desired", tempFile(t, whole)), "maxPods: (not set) -> 100", "changed 2 fields")
	applied := c.configMap(t, kubeapi.KubeletConfiguration)
	if len(applied.Metadata.Annotations) > 0 {
		t.Errorf("the hash is still there: %v", applied.Metadata.Annotations)
	}
	c.run(t, 0, words("kubelet-config apply --desired", tempFile(t, "# managed\n---\nmaxPods: 100")), "needs no change")
	if again := c.configMap(t, kubeapi.KubeletConfiguration); again.Metadata.ResourceVersion != applied.Metadata.ResourceVersion {
		t.Error("a second run has written")
	}
}

func (c *testCluster) replacedDocumentIsBackedUp(t *testing.T) {
	state := t.TempDir()
	t.Setenv("XDG_STATE_HOME", state)
	c.store(t, kubeapi.KubeletConfiguration, kubeletHeader+storedSecrets+"cgroupDriver: cgroupfs\n")
	c.run(t, 0, words("kubelet-config apply --desired", tempFile(t, "maxPods: 101")), "changed 1 field")
	merged, whole := c.document(t, kubeapi.KubeletConfiguration), tempFile(t, kubeletHeader)
	c.run(t, 1, words("kubelet-config check --desired", whole), `cgroupDriver: "cgroupfs" -> "systemd"`)
	c.run(t, 0, words("kubelet-config apply --desired", whole, "--kubeconfig", c.racing(t, "podsPerCore: 7\n")), "the old document is in "+state)
	backups, err := filepath.Glob(state + "/kubeadm-lint/*")
	if err != nil || len(backups) != 1 || harness.Read(t, backups[0]) != merged+"podsPerCore: 7\n" || !strings.Contains(merged, planted) {
		t.Fatalf("backups: %v, %v", backups, err)
	}
	if info, err := os.Stat(backups[0]); err != nil || info.Mode() != 0o600 {
		t.Errorf("the backup is not private: %v, %v", info, err)
	}
}

func (c *testCluster) faultyDesiredIsRefused(t *testing.T) {
	before := c.document(t, kubeapi.KubeletConfiguration)
	apply := func(text string) []string { return words("kubelet-config apply --desired", tempFile(t, text)) }
	c.run(t, 1, apply(kubeletHeader+"maxPod: 100\n"), "file.yaml:3:1: error", "is left as it is")
	c.run(t, 1, apply(""), "the file is empty")
	c.run(t, 2, apply(c.config("")), "holds no KubeletConfiguration")
	c.run(t, 2, append(apply(kubeletHeader+"maxPods: many\n"), "--ignore-rules=wrong-type"), "cannot decode the desired 'maxPods'")
	c.run(t, 2, words("kubelet-config apply --desired", ""))
	c.expectKubelet(t, before)
}

// racing returns a kubeconfig with which, just before each of the first writes, someone else adds a line, a key and a label.
func (c *testCluster) racing(t *testing.T, lines ...string) string {
	return c.through(t, func(_ http.ResponseWriter, r *http.Request) bool {
		if r.Method != http.MethodGet && len(lines) > 0 {
			data := object{"theirs": "kept", "kubelet": c.document(t, kubeapi.KubeletConfiguration) + lines[0]}
			c.Do(t, "PATCH", configMaps+"kubelet-config", object{"metadata": object{"labels": object{"theirs": "kept"}}, "data": data}, nil)
			lines = lines[1:]
		}
		return false
	})
}

func (c *testCluster) concurrentEditSurvives(t *testing.T) {
	want := strings.Replace(c.document(t, kubeapi.KubeletConfiguration), leak, "", 1)
	racing := c.racing(t, "maxPods: 77\n", "podsPerCore: 7\n")
	c.run(t, 0, words("kubelet-config apply --format json --kubeconfig", racing), `podsPerCore: 7\n`)
	c.expectKubelet(t, want+"maxPods: 77\npodsPerCore: 7\n")
	if got := c.configMap(t, kubeapi.KubeletConfiguration); got.Metadata.Labels["theirs"] != "kept" || got.Data["theirs"] != "kept" {
		t.Errorf("their label or key is lost: %+v", got)
	}
}

// Every planted secret holds this word.
const planted = "zq9"

const (
	storedSecrets  = "staticPodURL: https://me:zq9-old-password@pods.example.test/\nstaticPodURLHeader:\n  X-Key:\n  - zq9\n  - zq9 old header\n"
	desiredSecrets = "staticPodURL: https://me:zq9-new-password@pods.example.test/\nstaticPodURLHeader: {X-Key: [zq9x, zq9-new-header]}\n"
)

func expectNoSecret(t *testing.T, output string) {
	t.Helper()
	if strings.Contains(output, planted) {
		t.Errorf("a secret is shown:\n%s", output)
	}
}

func (c *testCluster) secretsAreNeverShown(t *testing.T) {
	c.store(t, kubeapi.KubeletConfiguration, kubeletHeader+storedSecrets+leak+"pasword: zq9-misspelt\n")
	desired := tempFile(t, kubeletHeader+desiredSecrets)
	for _, args := range []string{
		"kubelet-config check --diff", "kubelet-config check --format json", "kubelet-config check --diff --desired " + desired,
		"kubelet-config check --format json --desired " + desired, "upgrade-check --target " + c.Version, "upgrade-check --format json --target " + c.Version,
	} {
		outcome := c.run(t, 1, words(args))
		expectNoSecret(t, outcome.Stdout+outcome.Stderr)
	}
	expectNoSecret(t, c.run(t, 0, words("kubelet-config apply --diff --desired", desired), "staticPodURLHeader.X-Key").Stdout)
	if got := c.document(t, kubeapi.KubeletConfiguration); !strings.Contains(got, "zq9-new-password") || !strings.Contains(got, "- zq9x\n") {
		t.Errorf("the secrets are not stored:\n%s", got)
	}
}

const nodeConfig = "/var/lib/kubelet/config.yaml"

func (c *testCluster) nodeFileIsMended(t *testing.T) {
	t.Setenv("KUBECONFIG", "/no/cluster")
	inherited := harness.Read(t, nodeConfig)
	c.run(t, 1, words("kubelet-config check --node-config", nodeConfig))
	c.run(t, 0, words("kubelet-config apply --node-config", nodeConfig), "restart the kubelet")
	c.run(t, 0, words("kubelet-config apply --node-config", nodeConfig), "needs no change")
	if got := harness.Read(t, nodeConfig); got != strings.Replace(inherited, leak, "", 1) || got == inherited {
		t.Errorf("the file holds\n%s", got)
	}
	backups, err := filepath.Glob(nodeConfig + ".*~")
	if err != nil || len(backups) != 1 || harness.Read(t, backups[0]) != inherited {
		t.Fatalf("backups: %v, %v", backups, err)
	}
	must(t, os.Rename(backups[0], nodeConfig))
}
