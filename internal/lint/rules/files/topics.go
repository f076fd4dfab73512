// Package files checks the files that the API server, the scheduler, the kubelet's credential providers and kubeadm's patching read.
package files

import (
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rules/files/admission"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rules/files/apiserver"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rules/files/credentials"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rules/files/patches"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rules/files/scheduler"
)

// Topics lists the package's topics in the order in which they run.
var Topics = slices.Concat(
	[]rule.Topic{declaredTopic, scheduler.Topic},
	apiserver.Topics,
	[]rule.Topic{admission.Topic, credentials.Topic, patches.Topic},
)
