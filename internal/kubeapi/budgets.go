package kubeapi

import "slices"

type budget struct {
	Metadata struct{ Namespace, Name string }
	Spec     struct{ UnhealthyPodEvictionPolicy string }
	Status   struct {
		DisruptionsAllowed, CurrentHealthy, ExpectedPods int
		Conditions                                       []struct{ Reason string }
	}
}

// blocks follows https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/registry/core/pod/storage/eviction.go
func (b budget) blocks() bool {
	s := b.Status
	unhealthyStay := s.ExpectedPods > 0 && b.Spec.UnhealthyPodEvictionPolicy != "AlwaysAllow"
	uncounted := slices.ContainsFunc(s.Conditions, func(c struct{ Reason string }) bool { return c.Reason == "SyncFailed" })
	return s.DisruptionsAllowed == 0 && (s.CurrentHealthy > 0 || unhealthyStay || uncounted)
}

// BlockingBudgets names, as NAMESPACE/NAME, the disruption budgets that have pods and now let none of them be evicted.
func (c *Client) BlockingBudgets() ([]string, error) {
	budgets, err := list[budget](c, "list the disruption budgets", "/apis/policy/v1/poddisruptionbudgets", "")
	var names []string
	for _, b := range budgets {
		if b.blocks() {
			names = append(names, b.Metadata.Namespace+"/"+b.Metadata.Name)
		}
	}
	return names, err
}
