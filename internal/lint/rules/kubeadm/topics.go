// Package kubeadm checks the values that kubeadm itself judges.
package kubeadm

import "github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"

// Topics lists the package's topics in the order in which they run.
var Topics = []rule.Topic{versionTopic, nodeTopic, credentialTopic, endpointTopic, subnetTopic, etcdTopic, imageTopic, settingTopic, listTopic}
