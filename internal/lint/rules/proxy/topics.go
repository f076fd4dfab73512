// Package proxy checks what kube-proxy refuses at start-up.
package proxy

import "github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"

// Topics lists the package's topics in the order in which they run.
var Topics = []rule.Topic{}
