// Package cluster_test runs kubelet-config and upgrade-check against real etcd, kube-apiserver and kubeadm.
package cluster_test

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

const (
	configMaps     = "/api/v1/namespaces/kube-system/configmaps/"
	hashAnnotation = "kubeadm.kubernetes.io/component-config.hash"
	leak           = "resolvConf: " + model.ResolvedResolvConf + "\n"
	kubeletHeader  = "apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\n"
	resolvedActive = "/run/resolved-is-active"
	systemctlLog   = "/run/systemctl.log"
)

// systemctl calls systemd-resolved active while a file exists, and logs what else it is asked.
const systemctl = `#!/bin/sh
echo "$*" >>` + systemctlLog + `
case "$*" in
"is-active systemd-resolved") test -e ` + resolvedActive + ` && echo active ;;
show*) printf 'LoadState=loaded\nActiveState=active\n' ;;
esac
`

type object = map[string]any

type configMap struct {
	Metadata metav1.ObjectMeta `json:"metadata"`
	Data     map[string]string `json:"data"`
}

// testCluster is a control plane on which real kubeadm has run init, on a host with systemd-resolved.
type testCluster struct {
	*harness.ControlPlane
	*harness.API
	binary string
}

// startCluster returns nil in the outer run of a test, which must then return.
func startCluster(tb testing.TB, version string) *testCluster {
	tb.Helper()
	c := &testCluster{ControlPlane: harness.NewControlPlane(tb, version, "kube-apiserver"), binary: harness.Binary(tb)}
	kubeadm := harness.Program(tb, "kubeadm", version)
	if !harness.Isolate(tb) {
		return nil
	}
	harness.Must(tb, "mount", "-t", "tmpfs", "tmpfs", "/usr/local/sbin")
	must(tb, os.WriteFile("/usr/local/sbin/systemctl", []byte(systemctl), 0o755))
	must(tb, os.Symlink(kubeadm, "/usr/local/sbin/kubeadm"))
	tb.Setenv("PATH", "/usr/local/sbin:"+os.Getenv("PATH"))
	tb.Setenv("KUBECONFIG", "")
	tb.Setenv("XDG_STATE_HOME", tb.TempDir())

	harness.Write(tb, "/etc/resolv.conf", "nameserver 192.0.2.53\n")

	c.Prepare(tb, c.config(""))
	c.StartAPIServer(tb)
	c.API = harness.Connect(tb, harness.SuperAdminConf)
	c.addNode(tb, newNode(harness.NodeName, "v"+version))
	harness.Write(tb, resolvedActive, "")
	c.MustKubeadm(tb, c.config(""), "init", "--skip-phases=preflight,wait-control-plane,certs,kubeconfig")
	must(tb, os.Remove(resolvedActive))
	return c
}

// config returns kubeadm's file, with more fields of the ClusterConfiguration or more documents after it.
func (c *testCluster) config(more string) string {
	apiVersion := input.V1beta4
	if strings.HasPrefix(c.Version, "1.30.") {
		apiVersion = input.V1beta3
	}
	return fmt.Sprintf("apiVersion: %[1]s\nkind: InitConfiguration\nnodeRegistration: {criSocket: 'unix:///run/cri.sock'}\n---\n"+
		"apiVersion: %[1]s\nkind: ClusterConfiguration\nkubernetesVersion: v%s\n%s", apiVersion, c.Version, more)
}

// upload has real kubeadm store a configuration.
func (c *testCluster) upload(tb testing.TB, more string) {
	tb.Helper()
	c.MustKubeadm(tb, c.config(more), "init", "phase", "upload-config", "all")
}

func newNode(name, kubeletVersion string) object {
	return object{
		"metadata": object{"name": name, "labels": object{"kubernetes.io/hostname": name}},
		"status":   object{"nodeInfo": object{"kubeletVersion": kubeletVersion}},
	}
}

func (c *testCluster) addNode(tb testing.TB, node object) {
	tb.Helper()
	c.Do(tb, "POST", "/api/v1/nodes", node, nil)
}

// addForNow creates an object that lasts as long as a subtest.
func (c *testCluster) addForNow(tb testing.TB, collection string, created object) {
	tb.Helper()
	c.Do(tb, "POST", collection, created, nil)
	tb.Cleanup(func() {
		c.Do(tb, "DELETE", fmt.Sprintf("%s/%s?gracePeriodSeconds=0", collection, created["metadata"].(object)["name"]), nil, nil)
	})
}

func (c *testCluster) configMap(tb testing.TB, slot kubeapi.Slot) (configMap configMap) {
	tb.Helper()
	c.Do(tb, "GET", configMaps+slot.ConfigMap, nil, &configMap)
	return configMap
}

func (c *testCluster) document(tb testing.TB, slot kubeapi.Slot) string {
	tb.Helper()
	return c.configMap(tb, slot).Data[slot.Key]
}

func (c *testCluster) store(tb testing.TB, slot kubeapi.Slot, text string) {
	tb.Helper()
	c.Do(tb, "PATCH", configMaps+slot.ConfigMap, object{"data": object{slot.Key: text}}, nil)
}

// restoreLater puts ConfigMaps back as they are now when a subtest ends.
func (c *testCluster) restoreLater(tb testing.TB, slots ...kubeapi.Slot) {
	tb.Helper()
	for _, slot := range slots {
		saved := c.configMap(tb, slot)
		saved.Metadata.ResourceVersion, saved.Metadata.UID = "", ""
		tb.Cleanup(func() {
			_ = c.Try("DELETE", configMaps+slot.ConfigMap, nil, nil) // the subtest may have deleted it
			c.Do(tb, "POST", configMaps, saved, nil)
		})
	}
}

// run runs the product, and expects an exit status and some texts in its output.
func (c *testCluster) run(tb testing.TB, status int, args []string, texts ...string) harness.Outcome {
	tb.Helper()
	outcome := harness.Run(tb, exec.Command(c.binary, args...))
	output := outcome.Stdout + outcome.Stderr
	if outcome.Status != status {
		tb.Errorf("%.300q: exit %d, want %d\n%s", args, outcome.Status, status, output)
	}
	for _, text := range texts {
		if !strings.Contains(output, text) {
			tb.Errorf("%.300q: want %q in\n%s", args, text, output)
		}
	}
	return outcome
}

func words(line string, more ...string) []string { return append(strings.Fields(line), more...) }

func tempFile(tb testing.TB, content string) string {
	tb.Helper()
	return harness.Write(tb, tb.TempDir()+"/file.yaml", content)
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
