package facts

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/discovery"
)

// SeveralRequests is the deadline of a fact that makes several requests, and gives each the run's timeout.
const SeveralRequests = time.Hour

// Discovery is what the cluster tells a host that is about to join it. Get it only where AsksCluster.
var Discovery = &check.Fact[discovery.Cluster]{Name: "discovery", Timeout: SeveralRequests, Derive: func(_ context.Context, h *check.Host) (discovery.Cluster, error) {
	return discoverySection(h.Plan).Find(), nil
}}

// Uploaded is the certificates that a control plane downloads. Get it only where the cluster IsFound.
var Uploaded = &check.Fact[discovery.Uploaded]{Name: "uploaded", Timeout: SeveralRequests, Needs: []check.Need{Discovery},
	Derive: func(_ context.Context, h *check.Host) (discovery.Uploaded, error) {
		return Discovery.Value(h).Uploaded(h.File.Join.Get("controlPlane.certificateKey").Str())
	},
}

func discoverySection(p *preflight.Plan) discovery.Join {
	section := p.File.Join.Get("discovery")
	return discovery.Join{
		Endpoint: section.At("bootstrapToken.apiServerEndpoint").Str(), Token: section.At("bootstrapToken.token").Str(),
		Hashes: section.At("bootstrapToken.caCertHashes").Strings(), File: section.At("file.kubeConfigPath").Str(),
		BootstrapToken: section.Get("tlsBootstrapToken").Str(), Timeout: p.Timeout,
	}
}

// AsksCluster reports whether there is a cluster to ask, and a sound file that says how.
func AsksCluster(p *preflight.Plan) bool {
	if !p.Is(preflight.Join) || p.File.Join == nil || p.Planned != nil {
		return false
	}
	for node := range p.File.Join.Get("discovery").All() {
		if node.Broken {
			return false
		}
	}
	join := discoverySection(p)
	return join.File != "" || join.Endpoint != "" && join.Token != ""
}

// IsFound reports whether the host has got into its cluster. It needs Discovery.
func IsFound(h *check.Host) bool { return AsksCluster(h.Plan) && Discovery.Value(h).Fault == nil }

// SkipsJoinPhase reports whether the join's file skips a phase such as control-plane-prepare/download-certs, or its parent.
func SkipsJoinPhase(p *preflight.Plan, phase string) bool {
	parent, _, _ := strings.Cut(phase, "/")
	return slices.ContainsFunc(p.File.Join.Get("skipPhases").Strings(), func(skipped string) bool { return skipped == phase || skipped == parent })
}

// OpensUploaded reports whether the host downloads the cluster's certificates with a key.
func OpensUploaded(p *preflight.Plan) bool {
	return p.File.Join != nil && p.DownloadsCertificates() && !SkipsJoinPhase(p, "control-plane-prepare/download-certs")
}
