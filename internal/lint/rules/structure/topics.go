// Package structure checks that the text reaches its reader as written: syntax, documents, fields and types.
package structure

import "github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"

// Topics lists the package's topics in the order in which they run.
var Topics = []rule.Topic{textTopic, documentTopic, fieldTopic}

// LateTopics run after all others, because they add to what those have found.
var LateTopics = []rule.Topic{residueTopic}
