// Package controlplane checks what the control plane and etcd refuse at start-up.
package controlplane

import "github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"

// Topics lists the package's topics in the order in which they run.
var Topics = []rule.Topic{}
