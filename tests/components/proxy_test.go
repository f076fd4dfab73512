package components

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness/mutate"
)

const proxyBase = rule.Proxy + "clientConnection:\n  kubeconfig: " + kubeconfigPath + "\n"

func TestKubeProxyRefusesWhatIsAnErrorAndNothingElse(t *testing.T) {
	for _, version := range harness.SweptVersions() {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			program := harness.Program(t, "kube-proxy", version)
			if !harness.Isolate(t) {
				return
			}
			variants := mutate.Sample(proxyVariants(t, harness.Release(version)), 100, 1)
			sealNode(t)
			compare(t, version, variants, func(t *testing.T, v variant) verdict { return runProxy(t, program, v) })
		})
	}
}

func proxyVariants(t *testing.T, release catalog.Release) []variant {
	t.Helper()
	var variants []variant
	proxyType := catalog.KindsNamed(input.ProxyKind)[0].Type
	for _, mutant := range mutate.Fields(t, proxyBase, proxyType, release, edgeValues) {
		variants = append(variants, variant{name: mutant.String(), text: mutant.Text})
	}
	// A mode's section counts only in that mode.
	for _, mode := range []string{"ipvs", "nftables"} {
		base := proxyBase + "mode: " + mode + "\n"
		if release < 31 {
			base += "featureGates:\n  NFTablesProxyMode: true\n"
		}
		inSections := func(path string, t catalog.Type) []any {
			if section, _, _ := strings.Cut(path, "."); section == mode || section == "iptables" {
				return edgeValues(path, t)
			}
			return nil
		}
		for _, mutant := range mutate.Fields(t, base, proxyType, release, inSections) {
			variants = append(variants, variant{name: mode + ": " + mutant.String(), text: mutant.Text})
		}
	}
	for _, settings := range combinations(t, "proxy.yaml") {
		variants = append(variants, variant{name: describe(settings), text: document(t, proxyBase, settings)})
	}
	return variants
}

var proxyPassesOver = regexp.MustCompile(`lenient decoding`)

// runProxy lets kube-proxy run until it asks the API server for its node. What follows needs a kernel to write to.
func runProxy(t *testing.T, program string, v variant) verdict {
	t.Helper()
	process := harness.Start(t, exec.Command(program, "--config", harness.Write(t, workDir+"/proxy/config.conf", v.text)))
	defer process.Stop()
	if !process.Await(t, "could not find the requested resource", "unable to load in-cluster configuration") {
		return verdict{lastWords(process.Log(t))}
	}
	return verdict{firstLine(process.Log(t), proxyPassesOver)}
}
