package kubeapi

import (
	"net/http"
	"net/url"
)

// NodeAnnotations reads those of one Node.
func (c *Client) NodeAnnotations(name string) (map[string]string, error) {
	var node struct {
		Metadata struct{ Annotations map[string]string }
	}
	err := c.do(request{action: "read the Node " + name, method: http.MethodGet, path: "/api/v1/nodes/" + url.PathEscape(name)}, &node)
	return node.Metadata.Annotations, err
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
