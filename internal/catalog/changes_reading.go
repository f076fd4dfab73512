package catalog

// JSONFallsBackToYAML is the change by which the plugins ImagePolicyWebhook and PodNodeSelector try YAML on a file that begins with '{' and is not JSON.
// https://github.com/kubernetes/kubernetes/blob/v1.33.13/staging/src/k8s.io/apimachinery/pkg/util/yaml/decoder.go
var JSONFallsBackToYAML = Change{Since: 33}
