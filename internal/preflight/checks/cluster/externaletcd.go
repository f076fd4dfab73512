package cluster

import (
	"context"
	"strings"

	semver "k8s.io/apimachinery/pkg/util/version"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/preflight/checks.go

var externalEtcdVersion = &check.Check{
	Name: "ExternalEtcdVersion", Severity: finding.Error,
	Summary: "Each endpoint of an external etcd answers, with a version that kubeadm supports.",
	Remedy:  "start or upgrade etcd, or correct etcd.external in the ClusterConfiguration",
	When:    check.When{Text: "init", Holds: func(p *preflight.Plan) bool { return p.Step == preflight.Init && p.ControlPlane && !p.HasLocalEtcd() }},
	Needs:   []check.Need{etcdVersion},
	Judge:   judgeExternalEtcdVersion,
}

func judgeExternalEtcdVersion(h *check.Host) {
	if h.LeftToInstaller() || h.OnlyForNewNodes() {
		return
	}
	h.Skip("no file names the endpoints of etcd")
	oldest, endpoints := oldestExternalEtcd(h.Kubeadm), facts.ExternalEtcd(h.Plan).Endpoints
	etcdVersion.Start(h, endpoints...)
	for _, endpoint := range endpoints {
		answer, unasked := etcdVersion.Get(h, endpoint)
		switch found, err := semver.ParseSemantic(answer); {
		case unasked != nil:
			h.Fail("etcd at %s cannot be asked for its version: %v", endpoint, unasked)
		case err != nil:
			h.Fail("etcd at %s gives no version, but answers %s", endpoint, words.Quote(answer))
		case found.LessThan(semver.MustParseSemantic(oldest)):
			h.Fail("etcd at %s is %s, and kubeadm needs %s or later", endpoint, found, strings.TrimSuffix(oldest, "-0"))
		default:
			h.Pass("etcd at %s is %s", endpoint, found)
		}
	}
}

var etcdVersion = &check.Keyed[string]{Name: "etcd-version", Derive: func(ctx context.Context, h *check.Host, endpoint string) (string, error) {
	return probe.EtcdVersion(ctx, facts.ExternalEtcd(h.Plan), endpoint)
}}

func oldestExternalEtcd(v version.Version) string {
	switch {
	case !v.Has(&catalog.ExternalEtcd35):
		return "3.4.13-4"
	case v.Has(&catalog.ExternalEtcd3524):
		return "3.5.24-0"
	default:
		return "3.5.11-0"
	}
}
