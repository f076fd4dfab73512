package kubeapi

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
)

type podSpec struct {
	NodeName   string
	Containers []struct{ Image string }
}

// tag returns the tag of the first container's image, or "".
func (s podSpec) tag() string {
	if len(s.Containers) == 0 {
		return ""
	}
	return model.ImageTag(s.Containers[0].Image)
}

// APIServerTags maps each node that runs an API server to the tag of its image.
func (c *Client) APIServerTags() (map[string]string, error) {
	pods, err := list[struct{ Spec podSpec }](c, "list the API server's pods", "/api/v1/namespaces/kube-system/pods", "component=kube-apiserver,tier=control-plane")
	tags := map[string]string{}
	for _, pod := range pods {
		tags[pod.Spec.NodeName] = pod.Spec.tag()
	}
	return tags, err
}

// DNSTags returns the image tag of each Deployment that kubeadm takes for the DNS add-on.
func (c *Client) DNSTags() ([]string, error) {
	type deployment struct {
		Spec struct{ Template struct{ Spec podSpec } }
	}
	deployments, err := list[deployment](c, "list the DNS deployments", "/apis/apps/v1/namespaces/kube-system/deployments", "k8s-app=kube-dns")
	var tags []string
	for _, d := range deployments {
		tags = append(tags, d.Spec.Template.Spec.tag())
	}
	return tags, err
}

// MirrorPod is what the cluster shows of a static pod of the control plane.
type MirrorPod struct {
	Name, Component string
	// Endpoint is the address and port that kubeadm has noted on an API server.
	Endpoint string
}

// EndpointAnnotation is where kubeadm notes an API server's address and port.
const EndpointAnnotation = "kubeadm.kubernetes.io/kube-apiserver.advertise-address.endpoint"

// MirrorPods lists the control plane's pods on one node.
func (c *Client) MirrorPods(node string) ([]MirrorPod, error) {
	type pod struct {
		Metadata struct {
			Name                string
			Labels, Annotations map[string]string
		}
		Spec podSpec
	}
	pods, err := list[pod](c, "list the control plane's pods", "/api/v1/namespaces/kube-system/pods", "tier=control-plane")
	var mirrors []MirrorPod
	for _, p := range pods {
		if p.Spec.NodeName == node {
			mirrors = append(mirrors, MirrorPod{p.Metadata.Name, p.Metadata.Labels["component"], p.Metadata.Annotations[EndpointAnnotation]})
		}
	}
	return mirrors, err
}
