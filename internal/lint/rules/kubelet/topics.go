// Package kubelet checks what the kubelet refuses at start-up.
package kubelet

import "github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"

// Topics lists the package's topics in the order in which they run.
var Topics = []rule.Topic{}
