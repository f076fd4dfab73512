package cluster_test

import (
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/upgrade"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

const budgets = "/apis/policy/v1/namespaces/kube-system/poddisruptionbudgets"

// said joins the messages of one rule.
func said(result upgrade.Result, rule string) (messages string) {
	for _, p := range result.Problems {
		if p.Rule == rule {
			messages += p.Message + "\n"
		}
	}
	return messages
}

func newBudget(name, unhealthyPolicy string) object {
	return object{
		"metadata": object{"name": name},
		"spec":     object{"minAvailable": 1, "selector": object{"matchLabels": object{"app": name}}, "unhealthyPodEvictionPolicy": unhealthyPolicy},
	}
}

// budgetStatus stands in for the controller manager.
func budgetStatus(expected, healthy int) object {
	return object{"status": object{
		"observedGeneration": 1, "expectedPods": expected, "currentHealthy": healthy, "desiredHealthy": 1, "disruptionsAllowed": max(healthy-1, 0),
	}}
}

func (c *testCluster) budgetsBlockAsEvictionsDo(t *testing.T) {
	const pods = "/api/v1/namespaces/kube-system/pods"
	c.addForNow(t, budgets, newBudget("podless", "IfHealthyBudget"))
	c.Do(t, "PATCH", budgets+"/podless/status", budgetStatus(0, 0), nil)
	for name, b := range map[string]struct {
		healthy         int
		unhealthyPolicy string
		blocks          bool
	}{
		"roomy": {2, "IfHealthyBudget", false}, "tight": {1, "AlwaysAllow", true},
		"crashing": {0, "IfHealthyBudget", true}, "lenient": {0, "AlwaysAllow", false},
	} {
		c.addForNow(t, budgets, newBudget(name, b.unhealthyPolicy))
		c.Do(t, "PATCH", budgets+"/"+name+"/status", budgetStatus(2, b.healthy), nil)
		c.addForNow(t, pods, object{
			"metadata": object{"name": name, "labels": object{"app": name}, "annotations": object{"kubernetes.io/config.mirror": ""}},
			"spec":     object{"nodeName": "elsewhere", "containers": []object{{"name": "main", "image": "main"}}},
		})
		ready := map[bool]string{true: "True", false: "False"}[b.healthy > 0]
		c.Do(t, "PATCH", pods+"/"+name+"/status", object{"status": object{"phase": "Running", "conditions": []object{{"type": "Ready", "status": ready}}}}, nil)

		refusal := c.Try("POST", pods+"/"+name+"/eviction?dryRun=All", object{"apiVersion": "policy/v1", "kind": "Eviction", "metadata": object{"name": name}}, nil)
		result := c.upgradeCheck(t, "--target", c.Version)
		warned := said(result, "blocked-drain")
		if (refusal != nil) != b.blocks || strings.Contains(warned, "kube-system/"+name) != b.blocks || strings.Contains(warned, "podless") || result.Fails() {
			t.Errorf("%s: the eviction gives %v, and we say %q", name, refusal, warned)
		}
	}
}

func TestAnAPIInUseThatTheTargetRemoves(t *testing.T) {
	c := startCluster(t, harness.Packaged[1])
	if c == nil {
		return
	}
	removedIn := func(target string) string {
		return said(c.upgradeCheck(t, "--target", target, "--kubeadm-version", target), "removed-api")
	}
	if warned := removedIn("v1.32.0"); warned != "" {
		t.Errorf("before any use: %s", warned)
	}
	c.Do(t, "GET", "/apis/flowcontrol.apiserver.k8s.io/v1beta3/flowschemas", nil, nil)
	if now, next := removedIn("v1.31.9"), removedIn("v1.32.0"); now != "" || !strings.Contains(next, "flowschemas of flowcontrol.apiserver.k8s.io/v1beta3 (removed in 1.32)") {
		t.Errorf("for 1.31: %q; for 1.32: %q", now, next)
	}
}
