package model

import (
	"cmp"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
)

// Controller is a part of the controller manager, by its full name or by its short alias.
type Controller struct{ Name string }

// The controllers that sign cluster-info, and that approve and sign a kubelet's certificate.
var (
	TokenSigner     = Controller{"bootstrapsigner"}
	RequestApprover = Controller{"csrapproving"}
	RequestSigner   = Controller{"csrsigning"}
)

// fullName returns the name that an alias stands for, in any release that has the alias.
func (c Controller) fullName() string {
	in := catalog.ControllerAliases.Releases(c.Name)
	return cmp.Or(catalog.ControllerAliases.Detail(c.Name, catalog.Nearest(in.Last())), c.Name)
}

// RunsWith reports whether a controller that kubeadm runs still does with some arguments. The first mention of it counts.
// https://github.com/kubernetes/controller-manager/blob/v0.34.3/app/helper.go
func (c Controller) RunsWith(args Args) bool {
	lists, wanted := args.All("controllers"), c.fullName()
	runs, inStar := len(lists) == 0, catalog.ControllersOffByDefault.Releases(wanted) == 0
	for _, list := range lists {
		members, _ := SplitList(list.Value)
		for _, member := range members {
			if name, off := strings.CutPrefix(member, "-"); (Controller{name}).fullName() == wanted {
				return !off
			}
			runs = runs || member == "*" && inStar || list.MergeMethod() != ""
		}
	}
	return runs
}
