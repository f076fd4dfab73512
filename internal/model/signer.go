package model

import "strings"

// SignsTokens reports whether a controller manager with some extraArgs runs the signer that a join by token waits for.
// kubeadm names it in its own list, since '*' leaves it out, and the first mention of a controller counts.
// https://github.com/kubernetes/controller-manager/blob/v0.34.3/app/helper.go
func SignsTokens(extraArgs Args) bool {
	lists := extraArgs.All("controllers")
	for _, list := range lists {
		for member := range strings.SplitSeq(list.Value, ",") {
			if name, off := strings.CutPrefix(member, "-"); name == "bootstrapsigner" || name == "bootstrap-signer-controller" {
				return !off
			}
		}
	}
	return len(lists) == 0
}
