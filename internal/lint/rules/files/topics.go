// Package files checks the files that the API server, the scheduler and kubeadm's patching read.
package files

import "github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"

// Topics lists the package's topics in the order in which they run.
var Topics = []rule.Topic{}
