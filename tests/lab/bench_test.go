package lab_test

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

func BenchmarkRealNodes(b *testing.B) {
	steps := map[string][2]string{
		"init":                            {"an init", "init"},
		"join":                            {"a worker's join", "join"},
		"control-plane-join":              {"a control plane's join", "join"},
		"upgrade-node":                    {"a worker's upgrade", "upgrade node"},
		"upgrade-node-of-a-control-plane": {"a control plane's upgrade", "upgrade node"},
	}
	var played harness.Performance
	for b.Loop() {
		played = harness.ReadScene(b, filepath.Join(harness.LabDir(), "timing.sh")).Play(b, harness.Staging{Containerd: harness.Containerds[0]})
	}
	for _, result := range played.Results {
		var step string
		var ours, theirs time.Duration
		if _, err := fmt.Sscanf(result, "right %s %d %d", &step, &ours, &theirs); err != nil {
			b.Fatalf("%s\nsee %s", result, played.Log)
		}
		harness.Record(b, harness.TimeRow("`preflight` before "+steps[step][0]+" on a real node", ours*time.Microsecond,
			"`kubeadm "+steps[step][1]+" phase preflight`", theirs*time.Microsecond, "2x"))
	}
}
