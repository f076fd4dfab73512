package expect

import (
	"net/url"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/staging/src/k8s.io/component-base/tracing/api/v1/config.go

// Tracing checks the endpoint and samplingRatePerMillion of a mapping.
func Tracing(p *rule.Pass, r *rule.Rule, tracing *yamldoc.Node) {
	Between(p, r, tracing.Get("samplingRatePerMillion"), 0, 1_000_000)

	endpoint := tracing.Get("endpoint")
	target := endpoint.Str()
	if target == "" {
		if endpoint.IsSet() && !catalog.EmptyTracingEndpoint.In(p.Release) {
			p.Report(r, endpoint, "before %s the endpoint cannot be empty", catalog.EmptyTracingEndpoint.Since).Remedy("remove it, or write host:port")
		}
		return
	}
	if !strings.Contains(target, "//") {
		target = "dns://" + target
	}
	if parsed, err := url.Parse(target); err != nil || !slices.Contains([]string{"dns", "unix", "unix-abstract"}, parsed.Scheme) {
		p.Report(r, endpoint, "%s is not a gRPC target", words.Show(endpoint)).
			Remedy("write host:port with no scheme, or use dns://, unix:// or unix-abstract://")
	}
}
