package cluster_test

import (
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/kubeadm-lint/kubeadm-lint/internal/upgrade"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

func BenchmarkUpgradeCheckOn5000Nodes(b *testing.B) {
	const nodes, blocking = 5000, 1000
	c := startCluster(b, harness.Reference)
	if c == nil {
		return
	}
	var group errgroup.Group
	group.SetLimit(16)
	for i := range nodes - 1 {
		group.Go(func() error { return c.Try("POST", "/api/v1/nodes", busyNode(i), nil) })
	}
	for i := range blocking {
		name := "budget-" + strconv.Itoa(i)
		group.Go(func() error {
			return errors.Join(c.Try("POST", budgets, newBudget(name, "AlwaysAllow"), nil), c.Try("PATCH", budgets+"/"+name+"/status", budgetStatus(1, 1), nil))
		})
	}
	must(b, group.Wait())

	var megabytes []int64
	took := harness.Race(b, func() {
		command := exec.Command(c.binary, words("upgrade-check --format json --target", c.Version)...)
		var result upgrade.Result
		harness.Run(b, command).Decode(b, &result)
		if len(result.Problems) == 0 || len(result.Problems[0].Nodes) != nodes/10 || !strings.Contains(said(result, "blocked-drain"), "and 990 more") {
			b.Fatalf("not every node and budget was judged: %+v", result)
		}
		// Linux counts in KiB, and from before the exec, so the test's own size is a floor.
		megabytes = append(megabytes, command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss/1024)
	})[0]
	harness.Record(b, harness.Row{
		Work: "upgrade-check, 5,000 nodes and 1,000 budgets", Ours: fmt.Sprintf("%s, %d MB", harness.Milliseconds(took), slices.Max(megabytes)), Aim: "under 5 s and 200 MB",
	})
}

// BenchmarkKubeletConfig changes the ConfigMap on every run, as its peer does.
func BenchmarkKubeletConfig(b *testing.B) {
	c := startCluster(b, harness.Reference)
	if c == nil {
		return
	}
	desired := tempFile(b, "maxPods: 200\n")
	times := harness.Race(b,
		func() { c.MustKubeadm(b, c.config(""), "init", "phase", "upload-config", "kubelet") },
		func() { c.run(b, 0, words("kubelet-config apply --desired", desired), "maxPods") },
	)
	harness.Record(b, harness.TimeRow("`kubelet-config apply --desired`", times[1], "`kubeadm init phase upload-config kubelet`", times[0], ""))
}

// busyNode is as large as a node in use, whose kubelet reports 50 images. Every tenth has a kubelet that is too old.
func busyNode(i int) object {
	version := "v1.33.4"
	if i%10 == 0 {
		version = "v1.30.9"
	}
	node := newNode("worker-"+strconv.Itoa(i), version)
	var images, conditions []object
	for n := range 50 {
		name := fmt.Sprintf("images.example.test/team/service-%d", n)
		images = append(images, object{"names": []string{name + "@sha256:" + strings.Repeat("a", 64), name + ":v1.2.3"}, "sizeBytes": 123456789})
	}
	for _, kind := range words("NetworkUnavailable MemoryPressure DiskPressure PIDPressure Ready") {
		conditions = append(conditions, object{
			"type": kind, "status": "True", "reason": "Kubelet" + kind, "message": "the kubelet has reported this condition",
			"lastHeartbeatTime": "2026-01-02T03:04:05Z", "lastTransitionTime": "2026-01-02T03:04:05Z",
		})
	}
	resources := object{"cpu": "16", "memory": "64Gi", "ephemeral-storage": "200Gi", "hugepages-1Gi": "0", "hugepages-2Mi": "0", "pods": "110"}
	status := node["status"].(object)
	status["images"], status["conditions"], status["capacity"], status["allocatable"] = images, conditions, resources, resources
	return node
}
