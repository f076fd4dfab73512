package model

import "strings"

// Controller is a part of the controller manager that a join waits for.
type Controller struct {
	// Name is the short one.
	Name, longName string
	// inStar tells that '*' stands for it too.
	inStar bool
}

// The controllers that sign cluster-info, and that approve and sign a kubelet's certificate.
var (
	TokenSigner     = Controller{"bootstrapsigner", "bootstrap-signer-controller", false}
	RequestApprover = Controller{"csrapproving", "certificatesigningrequest-approving-controller", true}
	RequestSigner   = Controller{"csrsigning", "certificatesigningrequest-signing-controller", true}
)

// RunsWith reports whether the controller runs with some extraArgs. kubeadm's own list has all three, and the first mention counts.
// https://github.com/kubernetes/controller-manager/blob/v0.34.3/app/helper.go
func (c Controller) RunsWith(extraArgs Args) bool {
	lists := extraArgs.All("controllers")
	runs := len(lists) == 0
	for _, list := range lists {
		for member := range strings.SplitSeq(list.Value, ",") {
			if name, off := strings.CutPrefix(member, "-"); name == c.Name || name == c.longName {
				return !off
			}
			runs = runs || member == "*" && c.inStar || list.MergeMethod() != ""
		}
	}
	return runs
}
