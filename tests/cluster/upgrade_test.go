package cluster_test

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
	"github.com/kubeadm-lint/kubeadm-lint/internal/upgrade"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

func TestUpgradeCheck(t *testing.T) {
	c := startCluster(t, harness.Reference)
	if c == nil {
		return
	}
	c.addAPIServerPod(t, harness.NodeName, "v"+c.Version)
	c.subtests(t, map[string]func(*testing.T){
		"the policy is kubeadm's":            c.policyIsKubeadms,
		"the CoreDNS checks are kubeadm's":   c.coreDNSChecksAreKubeadms,
		"no CoreDNS is no error":             c.noCoreDNSIsNoError,
		"stored faults are found":            c.storedFaultsAreFound,
		"nodes are named, page by page":      c.nodesAreNamed,
		"manifests count on a control plane": c.manifestsCountOnAControlPlane,
		"budgets block as evictions do":      c.budgetsBlockAsEvictionsDo,
		"nodes that cannot be listed":        c.nodesCannotBeListed,
	})
}

// upgradeCheck runs the command, and holds its exit status to its result.
func (c *testCluster) upgradeCheck(tb testing.TB, args ...string) (result upgrade.Result) {
	tb.Helper()
	outcome := harness.Run(tb, exec.Command(c.binary, words("upgrade-check --format json", args...)...))
	outcome.Decode(tb, &result)
	if outcome.Status > 1 || result.Fails() != (outcome.Status == 1) {
		tb.Fatalf("%q: exit %d\n%s", args, outcome.Status, outcome.Stdout)
	}
	return result
}

// kubeadmPreflight returns what real kubeadm says before it upgrades.
func kubeadmPreflight(t *testing.T, args ...string) (output string, passed bool) {
	t.Helper()
	outcome := harness.Run(t, exec.Command("kubeadm", words("upgrade apply phase preflight --dry-run --yes --ignore-preflight-errors=SystemVerification", args...)...))
	return outcome.Stdout + outcome.Stderr, outcome.Status == 0
}

func upgradeFile(t *testing.T, target string) string {
	t.Helper()
	return tempFile(t, "apiVersion: kubeadm.k8s.io/v1beta4\nkind: UpgradeConfiguration\napply: {kubernetesVersion: "+target+"}\n")
}

// addAPIServerPod stands in for the kubelet's mirror pod.
func (c *testCluster) addAPIServerPod(t *testing.T, node, tag string) {
	t.Helper()
	c.addForNow(t, "/api/v1/namespaces/kube-system/pods", object{
		"metadata": object{
			"name": "kube-apiserver-" + node, "labels": object{"component": "kube-apiserver", "tier": "control-plane"},
			"annotations": object{"kubernetes.io/config.mirror": "", "kubeadm.kubernetes.io/kube-apiserver.advertise-address.endpoint": harness.NodeAddress + ":6443"},
		},
		"spec": object{"nodeName": node, "containers": []object{{"name": "main", "image": "images.example.test:5000/kube-apiserver:" + tag}}},
	})
}

func (c *testCluster) policyIsKubeadms(t *testing.T) {
	stored := c.document(t, kubeapi.ClusterConfiguration)
	setKubelet := func(version string) {
		c.Do(t, "PATCH", "/api/v1/nodes/"+harness.NodeName+"/status", object{"status": newNode("", version)["status"]}, nil)
	}
	defer setKubelet("v" + c.Version)
	table := harness.Read(t, filepath.Join(harness.Root(), "internal", "upgrade", "testdata", "policy.tsv"))
	for _, line := range slices.Collect(strings.Lines(table))[1:] {
		row := strings.Split(line, "\t")
		running, storedVersion, target, kubelet, flags, want := row[1], row[2], row[3], row[4], row[5], upgrade.Verdict(row[6])
		c.store(t, kubeapi.ClusterConfiguration, strings.Replace(stored, "v"+c.Version, storedVersion, 1))
		setKubelet(kubelet)
		posing := c.through(t, func(w http.ResponseWriter, r *http.Request) bool {
			if r.URL.Path == "/version" {
				fmt.Fprintf(w, `{"gitVersion": %q}`, running)
			}
			return r.URL.Path == "/version"
		})
		args := words(flags, "--kubeconfig", posing, "--config", upgradeFile(t, target))
		if got := c.upgradeCheck(t, args...); got.Verdict != want {
			t.Errorf("%q: %+v", line, got)
		}
		if output, passed := kubeadmPreflight(t, args...); kubeadmVerdict(output, passed) != want {
			t.Errorf("%q: kubeadm says\n%s", line, output)
		}
	}
}

func kubeadmVerdict(output string, passed bool) upgrade.Verdict {
	switch {
	case passed && strings.Contains(output, "--force"):
		return upgrade.VerdictForced
	case passed:
		return upgrade.VerdictOK
	case strings.Contains(output, "--force"):
		return upgrade.VerdictSkippable
	}
	return upgrade.VerdictMandatory
}

const coreDNSDeployment = "/apis/apps/v1/namespaces/kube-system/deployments/coredns"

func (c *testCluster) coreDNSChecksAreKubeadms(t *testing.T) {
	setImage := func(image string) {
		c.Do(t, "PATCH", coreDNSDeployment, object{"spec": object{"template": object{"spec": object{"containers": []object{{"name": "coredns", "image": image}}}}}}, nil)
	}
	usual, failures := c.document(t, kubeapi.Corefile), 0
	for _, image := range []string{"coredns:1.9.0-custom", "coredns:v1.13.1", "host:5000/coredns", "coredns:v1.11.1@sha256:" + strings.Repeat("a", 64), "coredns:v1.12.1"} {
		for _, plugin := range []string{"", "template IN A example.test", "hosts {\n192.0.2.1 a.example.test\nfallthrough\n}", "log {\nnonsense\n}"} {
			setImage(image)
			c.store(t, kubeapi.Corefile, strings.Replace(usual, "errors\n", "errors\n"+plugin+"\n", 1))
			ours := c.upgradeCheck(t, "--target", c.Version).Failed()
			output, _ := kubeadmPreflight(t, "--config", upgradeFile(t, c.Version))
			for _, name := range []string{"CoreDNSUnsupportedPlugins", "CoreDNSMigration"} {
				if slices.Contains(ours, name) != strings.Contains(output, "[ERROR "+name+"]") {
					t.Errorf("%s with %q: we fail %v, and kubeadm says\n%s", image, plugin, ours, output)
				}
			}
			if failures += len(ours); len(ours) > 0 {
				c.run(t, 0, words("upgrade-check --target", c.Version, "--ignore-preflight-errors", strings.ToLower(strings.Join(ours, ","))), "ignored")
			}
		}
	}
	if failures == 0 {
		t.Error("no case has failed")
	}
}

func (c *testCluster) noCoreDNSIsNoError(t *testing.T) {
	c.Do(t, "DELETE", configMaps+"coredns", nil, nil)
	c.Do(t, "DELETE", configMaps+"kube-proxy", nil, nil)
	if output := c.run(t, 0, words("upgrade-check --target", c.Version), "the cluster runs no CoreDNS").Stdout; strings.Count(output, "resolv.conf") != 1 {
		t.Errorf("the leak is not told once:\n%s", output)
	}
}

func (c *testCluster) storedFaultsAreFound(t *testing.T) {
	c.upload(t, "apiServer:\n  extraArgs:\n  - {name: feature-gates, value: InPlacePodVerticalScaling=false}\n---\n"+kubeletHeader+"featureGates: {SizeMemoryBackedVolumes: true}\n")
	c.store(t, kubeapi.ProxyConfiguration, c.document(t, kubeapi.ProxyConfiguration)+"\nfeatureGates: {SizeMemoryBackedVolumes: true}\n")
	to := func(version string, more ...string) []string {
		return append([]string{"--force", "--target", version, "--kubeadm-version", version}, more...)
	}
	if now := c.upgradeCheck(t, to("v1.34.9")...); now.Fails() {
		t.Errorf("the running release takes all this: %+v", now)
	}
	next := c.upgradeCheck(t, to("v1.35.0")...)
	var files, rules []string
	for _, f := range next.Findings {
		if f.Severity == "error" {
			files, rules = append(files, f.File), append(rules, f.Rule)
		}
	}
	if !next.Fails() || next.Verdict != upgrade.VerdictOK || !slices.Equal(files, words("configmap/kubeadm-config configmap/kubelet-config configmap/kube-proxy")) {
		t.Errorf("1.35 has locked or removed each gate: %+v", next)
	}
	if lifted := c.upgradeCheck(t, to("v1.35.0", "--ignore-rules", strings.Join(rules, ","))...); lifted.Fails() {
		t.Errorf("ignore-rules lifts nothing: %+v", lifted)
	}
}

func (c *testCluster) nodesAreNamed(t *testing.T) {
	const nodes = "/api/v1/nodes"
	for i := range 510 {
		c.addNode(t, newNode(fmt.Sprintf("old-%03d", i), "v1.30.9"))
	}
	defer func() {
		for i := range 510 {
			c.Do(t, "DELETE", fmt.Sprintf("%s/old-%03d", nodes, i), nil, nil)
		}
	}()
	c.addForNow(t, nodes, newNode("ahead", "v1.35.1"))
	behind := newNode("second", "v1.33.4")
	behind["metadata"].(object)["labels"] = object{"node-role.kubernetes.io/control-plane": ""}
	behind["status"].(object)["conditions"] = []object{{"type": "Ready", "status": "Unknown"}}
	c.addForNow(t, nodes, behind)
	c.addAPIServerPod(t, "second", "v1.33.4")

	pages := 0
	watched := c.through(t, func(_ http.ResponseWriter, r *http.Request) bool {
		if r.Method != http.MethodGet {
			t.Errorf("upgrade-check has sent %s %s", r.Method, r.URL)
		}
		if r.URL.Path == nodes {
			pages++
		}
		return false
	})
	if old := c.upgradeCheck(t, "--target", c.Version, "--kubeconfig", watched).Problems[0]; len(old.Nodes) != 510 || pages != 2 {
		t.Errorf("%d pages gave %+v", pages, old)
	}
	c.run(t, 1, words("upgrade-check --force --target", c.Version),
		"forced: kubelets would be more than 3 minors behind v1.34.3: 'v1.30.9' on old-000, old-001", "and 500 more",
		"'v1.35.1' on ahead", "different API servers: 'v1.33.4' on second; 'v1.34.3' on node1", "different kubelets", "[leaked-resolv-conf]",
		"control-plane nodes are not Ready: second", "must not start: failed checks: ControlPlaneNodesReady")
	c.run(t, 0, words("upgrade-check --force --ignore-preflight-errors ControlPlaneNodesReady --target", c.Version), "only by force")
}

func (c *testCluster) manifestsCountOnAControlPlane(t *testing.T) {
	const manifests = "/etc/kubernetes/manifests"
	check := words("upgrade-check --target", c.Version)
	c.run(t, 0, check, "pass    StaticPodManifest")
	harness.Must(t, "mount", "-t", "tmpfs", "tmpfs", manifests)
	defer harness.Must(t, "umount", manifests)
	c.run(t, 1, check, "fail    StaticPodManifest", "kube-scheduler.yaml")

	harness.Write(t, "/proc/sys/kernel/hostname", "laptop")
	defer harness.Write(t, "/proc/sys/kernel/hostname", harness.NodeName)
	c.run(t, 0, check, "skip    StaticPodManifest")
	must(t, os.WriteFile(manifests+"/kube-apiserver.yaml", nil, 0o600))
	c.run(t, 1, check, "fail    StaticPodManifest")
}

func (c *testCluster) nodesCannotBeListed(t *testing.T) {
	c.allow(t, "reader", "get")
	result := c.upgradeCheck(t, "--target", c.Version, "--kubeconfig", c.user(t, "reader", time.Now().AddDate(0, 0, 1)))
	if result.Verdict != upgrade.VerdictSkippable || result.Problems[0].Rule != "unknown-kubelets" || !slices.Contains(result.Failed(), "ControlPlaneNodesReady") {
		t.Errorf("%+v", result)
	}
	for _, unread := range []string{"disruption budgets", "metrics"} {
		if !strings.Contains(said(result, "not-read"), unread) {
			t.Errorf("nothing says that the %s are unread: %+v", unread, result.Problems)
		}
	}
}
