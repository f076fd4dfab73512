// Package consistency checks settings that contradict each other across fields and documents.
package consistency

import "github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"

// Topics lists the package's topics in the order in which they run.
var Topics = []rule.Topic{rangeTopic, dnsTopic, portTopic, etcdTopic, scopeTopic}
