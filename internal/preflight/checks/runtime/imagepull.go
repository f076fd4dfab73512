package runtime

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

var imagePull = &check.Check{
	Name: "ImagePull", Severity: finding.Error,
	Summary: "The control plane's images can be pulled. It really pulls them, so it runs only with pull_images.",
	Remedy:  "check imageRepository, and the runtime's access to that registry",
	When:    check.When{Text: "init, control-plane join and upgrade", Holds: func(p *preflight.Plan) bool { return p.ControlPlane && p.RunsKubelet() }},
	Needs:   []check.Need{facts.Runtime, images, pull},
	Judge:   judgeImagePull,
}

func judgeImagePull(h *check.Host) {
	switch {
	case h.LeftToInstaller():
	case !h.PullImages:
		h.Skip("images are pulled only with pull_images, and never in check mode")
	case pullPolicy(h) == "Never":
		h.Skip("imagePullPolicy is Never")
	case h.Unknown(preflight.Fail, facts.Runtime.Err(h)) || h.Unknown(preflight.Fail, images.Err(h)):
	default:
		for _, image := range images.Value(h) {
			if err := pull.Err(h, image); err != nil {
				h.Fail("%s cannot be pulled: %v", image, err)
			}
		}
		h.Pass("the node has %s", strings.Join(images.Value(h), ", "))
	}
}

// images come from the installed kubeadm, since the tags of etcd, CoreDNS and pause change between its patches.
var images = &check.Fact[[]string]{Name: "images", Derive: listImages}

// pull tells whether an image had to be pulled.
var pull = &check.Keyed[bool]{
	Name: "pull", Needs: []check.Need{facts.Runtime}, Timeout: 10 * time.Minute,
	Derive: func(ctx context.Context, h *check.Host, image string) (bool, error) {
		pulled, err := probe.PullImage(ctx, facts.Runtime.Value(h).Socket, image, pullPolicy(h) == "Always")
		if pulled {
			h.NoteChange()
		}
		return pulled, err
	},
}

func pullPolicy(h *check.Host) string {
	document, prefix := h.Section()
	return document.Get(prefix + "imagePullPolicy").Str()
}

func listImages(ctx context.Context, h *check.Host) ([]string, error) {
	apiVersion := "kubeadm.k8s.io/v1beta4"
	if h.Kubeadm.Release <= 30 {
		apiVersion = "kubeadm.k8s.io/v1beta3"
	}
	cluster := map[string]any{"apiVersion": apiVersion, "kind": "ClusterConfiguration", "kubernetesVersion": h.Kubernetes.Text}
	if h.View.Cluster != nil {
		cluster["apiVersion"] = h.View.Cluster.APIVersion
	} else if !h.HasLocalEtcd() {
		cluster["etcd"] = map[string]any{"external": map[string]any{"endpoints": []string{"http://localhost:2379"}}}
	}
	for _, field := range []string{"imageRepository", "dns", "proxy", "etcd"} {
		if n := h.View.Cluster.Get(field); n.IsSet() {
			cluster[field] = n.Value()
		}
	}
	names, err := probe.ListImages(ctx, cluster)
	if err != nil {
		return nil, fmt.Errorf("kubeadm cannot list the images: %w", err)
	}
	return names, nil
}
