package model

import (
	"cmp"
	"path"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
)

// The names of images that are not those of components.
const (
	PauseImage = "pause"
	DNSImage   = "coredns"
)

// ImageName returns etcd for registry.k8s.io/etcd:3.6.5-0.
func ImageName(image string) string {
	name, _ := cutImage(image)
	return name
}

// ImageTag returns the tag in an image's name, or "".
func ImageTag(image string) string {
	_, tag := cutImage(image)
	return tag
}

func cutImage(image string) (name, tag string) {
	image, _, _ = strings.Cut(image, "@")
	name, tag, _ = strings.Cut(path.Base(image), ":")
	return name, tag
}

// Images returns what kubeadm pulls for a version of Kubernetes, add-ons and all. The tags that kubeadm chooses are
// those of its release's newest patch, but for etcd's, which is given.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/images/images.go
func (v *View) Images(version, etcdTag string) []string {
	const usual = "registry.k8s.io"
	repository := cmp.Or(v.Cluster.Get("imageRepository").Str(), usual)
	var images []string
	for _, component := range []catalog.Component{catalog.APIServer, catalog.ControllerManager, catalog.Scheduler, catalog.Proxy} {
		images = append(images, repository+"/"+string(component)+":v"+strings.ReplaceAll(strings.TrimPrefix(version, "v"), "+", "_"))
	}
	dns := cmp.Or(v.Cluster.Get("dns.imageRepository").Str(), repository)
	if dns == usual {
		dns += "/" + DNSImage
	}
	images = append(images,
		dns+"/"+DNSImage+":"+cmp.Or(v.Cluster.Get("dns.imageTag").Str(), catalog.Constants.Detail(DNSImage, v.Kubeadm)),
		repository+"/"+PauseImage+":"+catalog.Constants.Detail(PauseImage, v.Kubeadm))
	if v.Cluster.Get("etcd.external").IsSet() {
		return images
	}
	return append(images, cmp.Or(v.Cluster.Get("etcd.local.imageRepository").Str(), repository)+"/etcd:"+cmp.Or(v.Cluster.Get("etcd.local.imageTag").Str(), etcdTag))
}
