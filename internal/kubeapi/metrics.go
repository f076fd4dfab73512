package kubeapi

import (
	"bytes"
	"net/http"
	"path"
	"strings"
)

// DeprecatedAPI is a resource that a client has asked for in a deprecated version.
type DeprecatedAPI struct {
	// APIVersion is, for example, "flowcontrol.apiserver.k8s.io/v1beta3".
	APIVersion, Resource string
	// RemovedIn is a release such as "1.32", or "" if none is planned.
	RemovedIn string
}

// DeprecatedAPIs returns those that the answering API server has been asked for since it started:
// https://github.com/kubernetes/apiserver/blob/v0.34.3/pkg/endpoints/metrics/metrics.go
func (c *Client) DeprecatedAPIs() ([]DeprecatedAPI, error) {
	var metrics []byte
	err := c.do(request{action: "read the API server's metrics", method: http.MethodGet, path: "/metrics"}, &metrics)
	var used []DeprecatedAPI
	for line := range bytes.Lines(metrics) {
		sample, ok := bytes.CutPrefix(line, []byte("apiserver_requested_deprecated_apis{"))
		if !ok {
			continue
		}
		// None of these labels can hold a comma or a quote.
		pairs, value, _ := strings.Cut(string(sample), "}")
		labels := map[string]string{}
		for pair := range strings.SplitSeq(pairs, ",") {
			name, text, _ := strings.Cut(pair, "=")
			labels[name] = strings.Trim(text, `"`)
		}
		if strings.TrimSpace(value) != "0" {
			used = append(used, DeprecatedAPI{path.Join(labels["group"], labels["version"]), labels["resource"], labels["removed_release"]})
		}
	}
	return used, err
}
