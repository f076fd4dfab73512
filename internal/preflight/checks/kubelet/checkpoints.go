package kubelet

import (
	"encoding/json"
	"fmt"
	"hash/fnv"
	"maps"
	"path"
	"slices"
	"strconv"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

var checkpoints = &check.Check{
	Name: "KubeletCheckpoints", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "The checkpoint files that an earlier kubelet has left, such as cpu_manager_state and memory_manager_state, are undamaged and fit the kubelet's present policies and this machine.",
	Remedy:  "drain the node if it is in use, and delete the file before the kubelet starts",
	When:    check.AnyNode,
	Needs:   []check.Need{facts.Text, facts.KubeletVersion},
	Judge:   judgeCheckpoints,
}

// checkpoint has what is judged of both managers' files, in every version of their format.
type checkpoint struct {
	PolicyName    string
	DefaultCPUSet string
	Entries       map[string]any
	MachineState  map[int64]struct {
		MemoryMap struct {
			Memory struct{ SystemReserved int64 }
		}
	}
	Checksum uint32
	// Data is a newer form of all the rest, which then counts.
	Data string
}

// judgeCheckpoints follows restoreState and validateState of both managers.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/pkg/kubelet/cm/cpumanager/state/state_checkpoint.go
func judgeCheckpoints(h *check.Host) {
	for _, manager := range []struct {
		name  string
		fault func(*check.Host, checkpoint) string
	}{{"cpu", cpuFault}, {"memory", memoryFault}} {
		file := path.Join(h.Kubelet.RootDir(), manager.name+"_manager_state")
		text, err := facts.Text.Get(h, file)
		if err != nil || facts.RunsFirst(h, path.Base(file)) {
			continue
		}
		var state checkpoint
		if err = json.Unmarshal([]byte(text), &state); err == nil && state.Data != "" {
			err = json.Unmarshal([]byte(state.Data), &state)
		}
		policy, known := h.Kubelet.Setting(manager.name + "ManagerPolicy")
		fault := ""
		switch {
		case err != nil:
			fault, known = "is damaged", true
		case state.PolicyName != policy.Str():
			fault = fmt.Sprintf("is from the policy %s, not %s, which its %sManagerPolicy now names", words.Quote(state.PolicyName), words.Show(policy), manager.name)
		default:
			fault = manager.fault(h, state)
		}
		// A member's kubelet that runs has taken its files, so a guess at its settings is what is wrong.
		if fault != "" && (known || !h.Is(preflight.Member)) {
			failUnlessPrepared(h, known, "the kubelet does not start, since %s %s", file, fault)
		}
	}
	podCheckpoints(h)
	h.Pass("no checkpoint file of an earlier kubelet keeps this one from starting")
}

// podCheckpoints looks at the files in which the kubelet notes what its pods hold. A crash or a full disk leaves them empty.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/pkg/kubelet/allocation/allocation_manager.go
func podCheckpoints(h *check.Host) {
	for _, state := range [][2]string{
		{"allocated_pods_state", "InPlacePodVerticalScaling"}, {"actuated_pods_state", "InPlacePodVerticalScaling"}, {"dra_manager_state", "DynamicResourceAllocation"},
	} {
		file := path.Join(h.Kubelet.RootDir(), state[0])
		if text, err := facts.Text.Get(h, file); err == nil && !json.Valid([]byte(text)) && h.Kubelet.Gates().Enabled(state[1]) && !facts.RunsFirst(h, state[0]) {
			failUnlessPrepared(h, true, "the kubelet does not start, since %s is damaged", file)
		}
	}
}

func cpuFault(h *check.Host, state checkpoint) string {
	shared, online, reserved := parseSet(state.DefaultCPUSet), onlineCPUs(h), reservedCPUs(h)
	all := shared
	for _, containers := range state.Entries {
		byName, _ := containers.(map[string]any)
		for _, cpus := range byName {
			all = all.Union(parseSet(fmt.Sprint(cpus)))
		}
	}
	isStrict, _ := strconv.ParseBool(h.Kubelet.Value("cpuManagerPolicyOptions").Get("strict-cpu-reservation").Str())
	hasNewFields := catalog.CPUCheckpointHasPods.In(facts.KubeletRelease(h))
	switch {
	case !hasNewFields && len(state.Entries) == 0 && !state.hasItsChecksum():
		return "has been edited, and its checksum is wrong"
	case state.PolicyName != "static" || shared.IsEmpty() || online.IsEmpty():
	case isStrict && !reserved.Intersection(shared).IsEmpty():
		return "is from before strict-cpu-reservation took the CPUs " + reserved.String()
	case !isStrict && !reserved.IsSubsetOf(shared):
		return "is from before the CPUs " + reserved.String() + " were reserved"
	case !all.IsSubsetOf(online), !isStrict && !all.Equals(online) && (!hasNewFields || len(state.Entries) == 0):
		return fmt.Sprintf("is for the CPUs %s, and the node has %s", all, online)
	}
	return ""
}

// hasItsChecksum checks a CPU checkpoint without entries. The kubelet hashes a dump of its Go value, in one of two forms.
func (c checkpoint) hasItsChecksum() bool {
	return c.Checksum == 0 || slices.ContainsFunc([]string{"map[string]map[string]string", "map[string]string"}, func(entries string) bool {
		hash := fnv.New32a()
		fmt.Fprintf(hash, "(*state.CPUManagerCheckpoint){PolicyName:(string)%s DefaultCPUSet:(string)%s Entries:(%s)map[] Checksum:(checksum.Checksum)0}",
			c.PolicyName, c.DefaultCPUSet, entries)
		return hash.Sum32() == c.Checksum
	})
}

func memoryFault(h *check.Host, state checkpoint) string {
	wanted := map[int64]int64{}
	for _, reservation := range h.Kubelet.Value("reservedMemory").Items() {
		node, _ := reservation.Get("numaNode").Int()
		wanted[node] = amountOf("memory", reservation.Get("limits", "memory"))
	}
	for _, node := range slices.Sorted(maps.Keys(state.MachineState)) {
		if was := state.MachineState[node].MemoryMap.Memory.SystemReserved; state.PolicyName == "Static" && was != wanted[node] {
			return fmt.Sprintf("has %s reserved on the NUMA node %d, not %s", words.Size(uint64(was)), node, words.Size(uint64(wanted[node])))
		}
	}
	return ""
}
