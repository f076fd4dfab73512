package cluster_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

// realDocumentsRaiseNoAlarm has kubeadm store real projects' files. What it adds, and the InitConfiguration that it leaves out,
// must cause neither a lint error nor drift.
func (c *testCluster) realDocumentsRaiseNoAlarm(t *testing.T) {
	release := harness.Release(c.Version)
	files := slices.DeleteFunc(harness.CorpusFiles(t), func(file harness.CorpusFile) bool {
		own := harness.Release(file.Version)
		return own != release || file.Expect != "clean" || !strings.HasPrefix(file.Name, "real/") || viewOf(t, file).Cluster == nil
	})
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(files), func(i, j int) { files[i], files[j] = files[j], files[i] })
	if !harness.Full() {
		files = files[:min(len(files), 3)]
	}
	for _, file := range files {
		t.Run(file.Name, func(t *testing.T) {
			c.restoreLater(t, kubeapi.ProxyConfiguration)
			view := viewOf(t, file)
			if name := view.Init.Get("nodeRegistration.name").Str(); name != "" && name != harness.NodeName {
				c.addForNow(t, "/api/v1/nodes", newNode(name, "v"+c.Version))
			}
			for _, phase := range []string{"upload-config all", "addon kube-proxy"} {
				c.MustKubeadm(t, view.Source.Text, words("init phase "+phase, "--kubeconfig", harness.SuperAdminConf)...)
			}
			if result := c.upgradeCheck(t, "--target", c.Version); finding.Fails(result.Findings, false) {
				t.Errorf("%+v", result.Findings)
			}
			if view.Kubelet != nil {
				c.run(t, 0, words("kubelet-config check --desired", file.Path))
				c.run(t, 0, words("kubelet-config check --desired", tempFile(t, view.Kubelet.Text)))
			}
		})
	}
}

func viewOf(t *testing.T, file harness.CorpusFile) *model.View {
	t.Helper()
	release := harness.Release(file.Version)
	return model.NewView(input.Parse(file.Name, []byte(harness.Read(t, file.Path)), ""), version.NewTarget(release, release))
}
