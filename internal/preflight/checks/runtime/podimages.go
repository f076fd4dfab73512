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
	Summary: "The container runtime has or can pull the images that the kubelet needs and kubeadm does not pull: those that patches name, kube-proxy's on a worker, the add-ons' under the admission plugin AlwaysPullImages, " +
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
	patched, always := patchedImages(h)
	addOns := alwaysPulledAddOns(h)
	pulledAnew(h, always, "imagePullPolicy: Always out of the patch")
	pulledAnew(h, addOns, "AlwaysPullImages out of the API server's enable-admission-plugins")
	wanted := slices.DeleteFunc(absent(h, slices.Concat(list.names, patched)...), func(image string) bool {
		return slices.Contains(always, image) || slices.Contains(addOns, image)
	})
	reportObstacles(h, slices.Compact(slices.Sorted(slices.Values(wanted))), func(image string, failure *registry.Failure) bool {
		return failure.Evidence == registry.Certain && (slices.Contains(patched, image) || list.isSure(image) && surelyRuns(h, model.ImageName(image)))
	})
	h.Pass("the runtime has or can pull the images that are left to the kubelet")
}

// pulledAnew reports the images that a setting has the kubelet pull at every start, so that loading them is no remedy.
func pulledAnew(h *check.Host, images []string, setting string) {
	isSure := func(_ string, failure *registry.Failure) bool { return failure.Evidence == registry.Certain }
	for _, result := range reportObstacles(h, slices.Compact(slices.Sorted(slices.Values(images))), isSure) {
		result.Remedy("give the runtime access to the registry or a mirror, or take %s: with it the kubelet pulls even an image that the node has", setting)
	}
}

// surelyRuns reports whether this node will run an image. In a cluster that exists CoreDNS may run elsewhere.
func surelyRuns(h *check.Host, name string) bool {
	if name == string(catalog.Proxy) {
		return facts.RunsProxy(h.Plan)
	}
	return h.Is(preflight.Init) || name != model.DNSImage
}

// alwaysPulledAddOns returns the images of the add-ons on this node, if the API server makes every pod pull. It has no say over static pods.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/plugin/pkg/admission/alwayspullimages/admission.go
func alwaysPulledAddOns(h *check.Host) []string {
	if server := h.View.CommandLine(catalog.APIServer); server == nil || !server.Admits("AlwaysPullImages") {
		return nil
	}
	list := kubeadmImages(h, func(name string) bool {
		return (name == string(catalog.Proxy) || name == model.DNSImage) && surelyRuns(h, name)
	})
	return slices.DeleteFunc(list.names, func(image string) bool { return !list.isSure(image) })
}

// patchedImages returns those that patches give the static pods' containers, and those that they have the kubelet pull at every start.
func patchedImages(h *check.Host) (images, always []string) {
	for _, component := range model.StaticPods {
		pod := h.View.Pods[component]
		if pod == nil || !h.ControlPlane {
			continue
		}
		for _, container := range slices.Concat(pod.Root.At("spec.initContainers").Items(), pod.Root.At("spec.containers").Items()) {
			image, isAlways := container.Get("image"), container.Get("imagePullPolicy").Str() == "Always"
			switch {
			case image.Pos.Line > 0 && image.Str() != "":
				if images = append(images, image.Str()); isAlways {
					always = append(always, image.Str())
				}
			case isAlways && container.Get("name").Str() == string(component):
				always = append(always, kubeadmImages(h, func(name string) bool { return name == string(component) }).names...)
			}
		}
	}
	return images, always
}
