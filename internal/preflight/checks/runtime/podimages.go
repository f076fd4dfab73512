package runtime

import (
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/registry"
)

var podImages = &check.Check{
	Name: "PodImages", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "The container runtime has or can pull the images that the kubelet needs and kubeadm does not pull: those that patches name, kube-proxy's on a worker, " +
		"and all of them with imagePullPolicy: Never. If the registry refuses the login, the check only warns, since the kubelet may have credentials of its own.",
	Remedy: loadRemedy,
	When:   check.AnyNode,
	Needs:  []check.Need{facts.Runtime, listed, etcdTag, facts.KubeadmVersion, present, obstacle},
	Judge:  judgePodImages,
}

func judgePodImages(h *check.Host) {
	if h.OnlyForNewNodes() || skipsImages(h) {
		return
	}
	var list imageList
	if !kubeadmPulls(h) && h.View.Cluster != nil {
		list = kubeadmImages(h, func(name string) bool {
			if !h.ControlPlane {
				return name == string(catalog.Proxy)
			}
			return name != model.PauseImage && !h.View.HasPatchedImage(catalog.Component(name))
		})
	}
	patched := patchedImages(h)
	reportObstacles(h, absent(h, slices.Concat(list.names, patched)...), func(image string, failure *registry.Failure) bool {
		return failure.Evidence == registry.Certain && (slices.Contains(patched, image) || list.isSure(image) && surelyRuns(h, model.ImageName(image)))
	})
	h.Pass("the runtime has or can pull the images that are left to the kubelet")
}

// surelyRuns reports whether this node will run an image. In a cluster that exists CoreDNS may run elsewhere, and only its ConfigMap tells that kube-proxy runs at all.
func surelyRuns(h *check.Host, name string) bool {
	if name == string(catalog.Proxy) && h.Is(preflight.Join) {
		return h.Stored != nil && (h.Stored.Proxy != nil || h.Planned != nil)
	}
	return h.Is(preflight.Init) || name != model.DNSImage && name != string(catalog.Proxy)
}

// patchedImages returns those that patches give the static pods' containers.
func patchedImages(h *check.Host) (images []string) {
	for _, component := range model.StaticPods {
		pod := h.View.Pods[component]
		if pod == nil || !h.ControlPlane {
			continue
		}
		for _, container := range slices.Concat(pod.Root.At("spec.initContainers").Items(), pod.Root.At("spec.containers").Items()) {
			if image := container.Get("image"); image.Pos.Line > 0 && image.Str() != "" {
				images = append(images, image.Str())
			}
		}
	}
	return images
}
