package components

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness/mutate"
)

func TestTheNodesProgramsChooseTheirParserAsWeDo(t *testing.T) {
	const (
		kubeletJSON = `{"apiVersion": "kubelet.config.k8s.io/v1beta1", "kind": "KubeletConfiguration", "maxPods": 100, "failSwapOn": false}`
		proxyJSON   = `{"apiVersion": "kubeproxy.config.k8s.io/v1alpha1", "kind": "KubeProxyConfiguration", "oomScoreAdj": 100}`
		repeated    = rule.Kubelet + "failSwapOn: false\nmaxPods: 10\nmaxPods: 20\n"
	)
	version := harness.Reference
	kubelet, proxy := harness.Program(t, "kubelet", version), harness.Program(t, "kube-proxy", version)
	if !harness.Isolate(t) {
		return
	}
	sealNode(t)
	agree := func(v variant, refusal string) {
		linter, err := lint.New(lint.Options{KubernetesVersion: version, As: v.as})
		if err != nil {
			t.Fatal(err)
		}
		if findings := linter.Text("variant", []byte(v.text)).Findings; finding.Fails(findings, false) != (refusal != "") {
			t.Errorf("%s %s: we find %v, and the program says %q", v.name, v.as, findings, refusal)
		}
	}
	for _, form := range append(mutate.Braced(kubeletJSON), [2]string{"a repeated key", repeated}) {
		for _, as := range []string{"", input.AsKubeletDropIn} {
			v := variant{name: "kubelet: " + form[0], text: form[1], as: as}
			agree(v, refusalToLoad(t, kubelet, v))
		}
	}
	for _, form := range mutate.Braced(proxyJSON) {
		v := variant{name: "kube-proxy: " + form[0], text: form[1]}
		agree(v, runProxy(t, proxy, v).refusal)
	}
}

// refusalToLoad lets the kubelet run until it misses its kubeconfig, by when it has read its files.
func refusalToLoad(t *testing.T, kubelet string, v variant) string {
	t.Helper()
	main, dropIn := v.text, rule.Kubelet
	if v.as == input.AsKubeletDropIn {
		main, dropIn = dropIn, main
	}
	harness.Write(t, workDir+"/drop-ins/10.conf", dropIn)
	log := harness.Run(t, exec.Command(kubelet, "--kubeconfig=/no-kubeconfig", "--config-dir="+workDir+"/drop-ins", "--config="+harness.Write(t, kubeletConfig, main))).Stderr
	if strings.Contains(log, "/no-kubeconfig: no such file") {
		return ""
	}
	return lastWords(log)
}
