package kubeapi

import (
	"net/http"
	"net/url"
	"slices"
)

// NodeAnnotations reads those of one Node.
func (c *Client) NodeAnnotations(name string) (map[string]string, error) {
	var node struct {
		Metadata struct{ Annotations map[string]string }
	}
	err := c.do(request{action: "read the Node " + name, method: http.MethodGet, path: "/api/v1/nodes/" + url.PathEscape(name)}, &node)
	return node.Metadata.Annotations, err
}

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
