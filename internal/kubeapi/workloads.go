package kubeapi

import (
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
)

// Node is what an upgrade needs to know of a node.
type Node struct {
	Name, KubeletVersion string
	ControlPlane         bool
	// NotReady is false for a node that has no Ready condition yet, as it is to kubeadm.
	NotReady bool
}

type condition struct{ Type, Status string }

type nodeObject struct {
	Metadata struct {
		Name   string
		Labels struct {
			ControlPlane *string `json:"node-role.kubernetes.io/control-plane"`
		}
	}
	Status struct {
		Conditions []condition
		NodeInfo   struct{ KubeletVersion string }
	}
}

// Nodes lists every node.
func (c *Client) Nodes() ([]Node, error) {
	objects, err := list[nodeObject](c, "list the nodes", "/api/v1/nodes", "")
	nodes := make([]Node, len(objects))
	for i, object := range objects {
		role := object.Metadata.Labels.ControlPlane
		nodes[i] = Node{
			Name:           object.Metadata.Name,
			KubeletVersion: object.Status.NodeInfo.KubeletVersion,
			ControlPlane:   role != nil && *role == "", // kubeadm selects by the empty value
			NotReady:       slices.ContainsFunc(object.Status.Conditions, func(c condition) bool { return c.Type == "Ready" && c.Status != "True" }),
		}
	}
	return nodes, err
}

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
