package scheduler

import (
	"crypto/x509"
	"encoding/base64"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/pkg/scheduler/apis/config/validation/validation.go

const extenderExample = example + "extenders:\n  - urlPrefix: http://127.0.0.1:8888/\n    prioritizeVerb: prioritize\n"

var extender = &rule.Rule{
	ID:       "scheduler-extender",
	Severity: finding.Error,
	Summary:  "The scheduler refuses an extender.",
	Detail:   "One that scores needs a weight, only one may bind, and each extended resource has one extender at most.",
	Bad:      extenderExample,
	Good:     extenderExample + "    weight: 1\n",
}

func checkExtenders(p *rule.Pass, list *yamldoc.Node) {
	var binder *yamldoc.Node
	resources := expect.Seen{}
	for _, item := range list.Items() {
		if weight := item.Get("weight"); item.Get("prioritizeVerb").Str() != "" && expect.Value(p, extender, weight, "an extender that scores a weight of 1 or more") {
			expect.AtLeast(p, extender, weight, 1)
		}
		if verb := item.Get("bindVerb"); verb.Str() != "" && binder != nil {
			p.Report(extender, verb, "only one extender may have a bindVerb, and the one on line %d has", binder.Pos.Line).Remedy("keep one bindVerb")
		} else if verb.Str() != "" {
			binder = item
		}
		for _, resource := range item.Get("managedResources").Items() {
			if name := resource.Get("name"); expect.IsLabelKey(name.Str()) && expect.IsExtendedResource(name.Str()) {
				resources.Once(p, extender, name, name.Str())
			} else {
				p.Report(extender, name, "%s is not an extended resource", words.Show(name)).Remedy("use a name in a domain of your own, such as example.com/gpu")
			}
		}
		checkExtenderTLS(p, item.Get("tlsConfig"))
	}
}

func checkExtenderTLS(p *rule.Pass, tls *yamldoc.Node) {
	if insecure := tls.Get("insecure"); insecure.IsTrue() && tls.Get("caFile").Str()+tls.Get("caData").Str() != "" {
		expect.Without(p, extender, insecure, "beside a CA")
	}
	if data := tls.Get("caData"); data.Str() != "" {
		text, _ := base64.StdEncoding.DecodeString(data.Str())
		if !x509.NewCertPool().AppendCertsFromPEM(text) {
			p.Report(extender, data, "caData holds no certificate").Remedy("give a PEM certificate, encoded in base64")
		}
	}
}
