package kubelet

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/pkg/kubelet/cm/memorymanager/memory_manager.go

const reservedMemoryPath = "reservedMemory"

func isMemory(name string) bool { return name == "memory" || strings.HasPrefix(name, hugePagesPrefix) }

func (c *check) memoryManager() {
	const policyPath = "memoryManagerPolicy"
	isOn := c.gates.Enabled("MemoryManager")
	if isOn {
		c.choice(resourceManager, policyPath, "None", "Static")
	}
	policy := c.given(policyPath)
	isStatic := policy.Str() == "Static" && isOn
	if policy.Str() == "Static" && !isOn {
		c.Report(overridden, policy, "this has no effect while the feature gate MemoryManager is off").Remedy("turn the gate on, or remove the setting")
	}
	totals, known := c.reservedByNode(isStatic)
	if !isStatic || !known || c.value(reservedMemoryPath).Broken {
		return
	}
	if _, ok := totals["memory"]; !ok {
		report := c.Report(resourceManager, policy, "the Static policy needs memory in %s", reservedMemoryPath)
		c.relying(report.Remedy("reserve the sum of kubeReserved, systemReserved and the hard eviction threshold there"), reservedMemoryPath)
		return
	}
	for _, entry := range slices.Concat(c.entries("kubeReserved"), c.entries("systemReserved")) {
		if _, listed := totals[entry.Name]; !listed && isMemory(entry.Name) && !entry.Broken {
			totals[entry.Name] = resource.Quantity{}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(totals)) {
		c.addsUp(name, totals[name])
	}
}

// reservedByNode checks reservedMemory, and returns its total for each kind of memory if it has no fault.
func (c *check) reservedByNode(isUsed bool) (totals map[string]resource.Quantity, known bool) {
	type place struct {
		node int64
		name string
	}
	list := c.given(reservedMemoryPath)
	totals, seen := map[string]resource.Quantity{}, map[place]bool{}
	for _, item := range list.Items() {
		node, _ := item.Get("numaNode").Int()
		if isUsed {
			expect.AtLeast(c.Pass, resourceManager, item.Get("numaNode"), 0)
		}
		for _, limit := range item.Get("limits").Entries() {
			amount, ok := model.QuantityOf(limit)
			switch {
			case !isMemory(limit.Name):
				c.ReportKey(resourceManager, limit, "%s is neither 'memory' nor a size of huge pages", words.Quote(limit.Name)).Remedy("use memory, or hugepages- and a size").Break()
			case !ok && limit.IsSet():
				expect.Quantity(c.Pass, resourceManager, limit)
			case amount.IsZero():
				c.Report(resourceManager, limit, "a reservation cannot be zero").Remedy("raise it, or remove it").Break()
			case seen[place{node, limit.Name}]:
				c.ReportKey(resourceManager, limit, "%s is reserved twice on NUMA node %d", words.Quote(limit.Name), node).Remedy("remove one").Break()
			case isUsed && !c.ByKubeadm || isUsed && c.settings.HasFlag(reservedMemoryPath):
				// kubeadm would rewrite 1.5Gi as 1536Mi.
				c.wholeBytes(resourceManager, limit, amount)
			}
			seen[place{node, limit.Name}] = true
			amount.Add(totals[limit.Name])
			totals[limit.Name] = amount
		}
	}
	return totals, !list.HasBroken()
}

// addsUp expects the NUMA nodes' reservations of one kind of memory to equal what the node as a whole keeps from pods.
func (c *check) addsUp(name string, byNode resource.Quantity) {
	wanted, known := c.totalReserved(name)
	parts := "kubeReserved and systemReserved"
	if name == "memory" && !c.settings.Flag("experimental-allocatable-ignore-eviction").IsTrue() {
		parts = "kubeReserved, systemReserved and evictionHard"
		threshold := c.value("evictionHard").Get("memory.available")
		amount, ok := model.ParseQuantity(threshold.Str())
		// A percentage depends on the node.
		known = known && (ok || threshold.IsZero() || isOff(threshold))
		wanted.Add(amount)
	}
	if known && !byNode.Equal(wanted) {
		report := c.Report(resourceManager, c.given(reservedMemoryPath), "%s adds up to %s here, but to %s in %s", words.Quote(name), byNode.String(), wanted.String(), parts)
		c.relying(report.Remedy("make the two sums equal"), "kubeReserved", "systemReserved", "evictionHard")
	}
}

// reservedMemoryFlag reports the form of the flag. What it reserves is judged like the field.
func (c *check) reservedMemoryFlag() {
	n := c.settings.Flag("reserved-memory")
	if arg, _ := c.settings.Args.Last("reserved-memory"); n.Broken {
		c.Report(resourceManager, arg.ValueNode, "%s is not a list of reservations", words.Show(arg.ValueNode)).
			Remedy("write each NUMA node's as in 0:memory=1Gi,hugepages-1Gi=2Gi;1:memory=2Gi").Break()
	}
}
