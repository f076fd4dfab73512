package catalog

// Changes in the phases of an init.
var (
	// InitUsesLocalEndpoint: init gives admin.conf its rights at this node's API server, not at controlPlaneEndpoint.
	// The patch of 1.34 is the one that came out with those of 1.33 and 1.35.
	// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/phases/kubeconfig/kubeconfig.go
	InitUsesLocalEndpoint = Change{Since: 37, Backports: []Backport{{33, 12}, {34, 8}, {35, 5}, {36, 1}}}
)
