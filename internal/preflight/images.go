package preflight

import (
	"cmp"
	"strings"
)

// ImageOrder says which images to pull.
type ImageOrder struct {
	// Cluster is the part of the ClusterConfiguration from which kubeadm lists the images.
	Cluster map[string]any
	// Always tells to pull an image that is there already.
	Always bool
}

func (p *Plan) pullsImages() bool { return p.ControlPlane && p.RunsKubelet() }

func (p *Plan) pullPolicy() string {
	document, prefix := p.section()
	return document.Get(prefix + "imagePullPolicy").Str()
}

func (p *Plan) imageOrder() *ImageOrder {
	if !p.pullsImages() || !p.PullImages || p.isBare() || p.pullPolicy() == "Never" {
		return nil
	}
	apiVersion := "kubeadm.k8s.io/v1beta4"
	if p.Kubeadm.Release <= 30 {
		apiVersion = "kubeadm.k8s.io/v1beta3"
	}
	cluster := map[string]any{"apiVersion": apiVersion, "kind": "ClusterConfiguration", "kubernetesVersion": p.Kubernetes.Text}
	if p.cluster.Cluster != nil {
		cluster["apiVersion"] = p.cluster.Cluster.APIVersion
	} else if !p.hasLocalEtcd() {
		cluster["etcd"] = map[string]any{"external": map[string]any{"endpoints": []string{"http://localhost:2379"}}}
	}
	for _, field := range []string{"imageRepository", "dns", "proxy", "etcd"} {
		if n := p.cluster.Cluster.Get(field); n.IsSet() {
			cluster[field] = n.Value()
		}
	}
	return &ImageOrder{cluster, p.pullPolicy() == "Always"}
}

func (j *judge) imagePull() {
	const name = "ImagePull"
	switch {
	case !j.pullsImages() || j.leftToInstaller(name):
	case !j.PullImages:
		j.skip(name, "images are pulled only with pull_images, and never in check mode")
	case j.pullPolicy() == "Never":
		j.skip(name, "imagePullPolicy is Never")
	case !j.unknown(name, Fail, cmp.Or(j.Runtime.Err, j.Images.Err)):
		var present []string
		for _, image := range j.Images.Value {
			if image.Err != nil {
				j.fail(name, "%s cannot be pulled: %v", image.Name, image.Err)
			}
			present = append(present, image.Name)
		}
		j.pass(name, "the node has %s", strings.Join(present, ", "))
	}
}
