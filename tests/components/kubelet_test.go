package components

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness/mutate"
)

// shards run side by side, each on a node of its own, because a starting kubelet mostly sleeps.
const shards = 3

func TestKubeletRefusesWhatIsAnErrorAndNothingElse(t *testing.T) {
	for _, version := range harness.SweptVersions() {
		for shard := range shards {
			t.Run(fmt.Sprintf("%s-%d", version, shard), func(t *testing.T) {
				t.Parallel()
				node := kubeletNode{harness.Program(t, "kubeadm", version), harness.Program(t, "kubelet", version), kubeletBase(harness.Release(version))}
				if !harness.Isolate(t) {
					return
				}
				var variants []variant
				for i, v := range mutate.Sample(kubeletVariants(t, version), 180, 1) {
					if i%shards == shard {
						variants = append(variants, v)
					}
				}
				sealNode(t)
				startRuntime(t)
				compare(t, version, variants, node.run)
			})
		}
	}
}

type kubeletNode struct{ kubeadm, kubelet, base string }

const (
	kubeletDir    = "/var/lib/kubelet"
	kubeletConfig = kubeletDir + "/config.yaml"
)

var (
	kubeadmPassesOver = regexp.MustCompile(`unknown field`)
	kubeletPassesOver = regexp.MustCompile(`lenient decoding|(Invalid clusterDNS|Could not parse .*node) IP.*IPs?=.*"[^"]+"|failed to validate (secondaryN|n)odeIP|Failed to start healthz`)
	// The last step of start-up sets the kernel's tunables and makes cgroups, which cannot succeed here.
	stoppedBySeal = regexp.MustCompile(`Failed to start ContainerManager.*(read-only file system|invalid kernel flag|dbus)`)
)

// run starts the kubelet as kubeadm's systemd unit does, and lets it run to the end of start-up.
func (n kubeletNode) run(t *testing.T, v variant) verdict {
	t.Helper()
	checkpoints, _ := filepath.Glob(kubeletDir + "/*_state") // the pattern is valid
	for _, path := range checkpoints {
		if err := os.Remove(path); err != nil {
			t.Fatal(err)
		}
	}
	args := []string{"--kubeconfig=" + kubeconfigPath, "--config=" + kubeletConfig}
	switch {
	case v.byKubeadm:
		flags, refusal := n.throughKubeadm(t, v.text)
		if refusal != "" {
			return verdict{refusal}
		}
		args = append(args, flags...)
	case v.as == input.AsKubeletDropIn:
		harness.Write(t, kubeletConfig, n.base)
		args = append(args, "--config-dir="+filepath.Dir(harness.Write(t, "/etc/kubernetes/kubelet.conf.d/10-test.conf", v.text)))
	default:
		harness.Write(t, kubeletConfig, v.text)
	}

	command := exec.Command(n.kubelet, args...)
	command.Env = []string{"PATH=/usr/bin"} // without iptables, which costs a third of the time
	process := harness.Start(t, command)
	defer process.Stop()
	ranOn := process.Await(t, "Starting Kubelet Plugin Manager")
	log := process.Log(t)
	if !ranOn && !stoppedBySeal.MatchString(log) {
		return verdict{lastWords(log)}
	}
	return verdict{firstLine(log, kubeletPassesOver)}
}

// throughKubeadm has kubeadm write the kubelet's files, and returns the flags.
func (n kubeletNode) throughKubeadm(t *testing.T, text string) (flags []string, refusal string) {
	t.Helper()
	if _, err := os.Stat("/etc/kubernetes/pki/ca.crt"); err != nil {
		harness.Must(t, n.kubeadm, "init", "phase", "certs", "ca", "--kubernetes-version", strings.TrimSpace(harness.Must(t, n.kubeadm, "version", "-o", "short")))
	}
	command := exec.Command(n.kubeadm, "init", "phase", "kubelet-start", "--config", harness.Write(t, workDir+"/kubeadm.yaml", text))
	command.Env = []string{"PATH="} // there is no service to start
	if outcome := harness.Run(t, command); outcome.Status != 0 {
		return nil, lastWords(outcome.Stderr)
	} else if line := firstLine(outcome.Stderr, kubeadmPassesOver); line != "" {
		return nil, line
	}
	// The shell reads the variable and xargs splits it, with quotes and backslashes as systemd has them.
	words := harness.Run(t, exec.Command("sh", "-c", `. `+kubeletDir+`/kubeadm-flags.env; printf %s "$KUBELET_KUBEADM_ARGS" | xargs -r printf '%s\0'`))
	return strings.FieldsFunc(words.Stdout, func(r rune) bool { return r == 0 }), words.Stderr
}
