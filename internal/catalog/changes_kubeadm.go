package catalog

// Changes in how kubeadm reads its configuration and writes command lines.
var (
	// ExtraArgsKeepTheirOrder: kubeadm no longer sorts a component's extraArgs in among its own arguments.
	// https://github.com/kubernetes/kubernetes/blob/v1.36.8/cmd/kubeadm/app/util/arguments.go
	ExtraArgsKeepTheirOrder = Change{Since: 36, Backports: []Backport{{32, 12}, {33, 8}, {34, 4}, {35, 1}}}
)
