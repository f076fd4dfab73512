package components

import (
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
	node := kubeletNode{harness.Program(t, "kubeadm", version), harness.Program(t, "kubelet", version), kubeletBase(releaseOf(version))}
	proxy := harness.Program(t, "kube-proxy", version)
	if !harness.Isolate(t) {
		return
	}
	sealNode(t)
	startRuntime(t)
	agree := func(v variant, refusal string) {
		linter, err := lint.New(lint.Options{KubernetesVersion: version, As: v.as})
		if err != nil {
			t.Fatal(err)
		}
		refuses := refusal != "" && !strings.Contains(refusal, "Using lenient decoding")
		if findings := linter.Text("variant", []byte(v.text)).Findings; finding.Fails(findings, false) != refuses {
			t.Errorf("%s %s: we find %v, and the program says %q", v.name, v.as, findings, refusal)
		}
	}
	for _, form := range append(mutate.Braced(kubeletJSON), [2]string{"a repeated key", repeated}) {
		for _, as := range []string{"", input.AsKubeletDropIn} {
			v := variant{name: "kubelet: " + form[0], text: form[1], as: as}
			agree(v, node.run(t, v).refusal)
		}
	}
	for _, form := range mutate.Braced(proxyJSON) {
		v := variant{name: "kube-proxy: " + form[0], text: form[1]}
		agree(v, runProxy(t, proxy, v).refusal)
	}
}
