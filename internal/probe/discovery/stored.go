package discovery

import (
	"net"
	"net/http"

	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/reach"
)

// Stored is the configuration that a cluster keeps for its nodes.
type Stored struct {
	Configuration, Kubelet string
	// Proxy is kube-proxy's configuration, and ProxyServer the URL in its kubeconfig. Both are "" in a cluster without it.
	Proxy, ProxyServer string
}

// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/util/config/cluster.go
func (c *Cluster) readStored() (failed *Fault) {
	if c.Configuration, failed = c.document(kubeapi.ClusterConfiguration); failed != nil {
		return failed
	}
	if c.Kubelet, failed = c.document(kubeapi.KubeletConfiguration); failed != nil {
		return failed
	}
	if proxy, err := c.joiner.ConfigMap(kubeapi.ProxyConfiguration); err == nil {
		c.Proxy, c.ProxyServer = proxy.Data[kubeapi.ProxyConfiguration.Key], kubeapi.ServerIn([]byte(proxy.Data["kubeconfig.conf"]))
	}
	if kubeapi.IsForbidden(c.joiner.ListCertificateRequests()) {
		return fault(Admission, "restore the ClusterRoleBinding kubeadm:kubelet-bootstrap with 'kubeadm init phase bootstrap-token' on a control plane",
			"the credentials for joining have no rights to certificate signing requests, so the kubelet cannot get its certificate")
	}
	return nil
}

func (c *Cluster) document(slot kubeapi.Slot) (string, *Fault) {
	const upload = "run 'kubeadm init phase upload-config all --config FILE' on a control plane"
	configMap, err := ask(c.timeout, func() (*kubeapi.ConfigMap, error) { return c.joiner.ConfigMap(slot) })
	switch status := kubeapi.StatusOf(err); {
	case status == http.StatusUnauthorized:
		return "", fault(Admission, "check that the API server has enable-bootstrap-token-auth=true; otherwise "+newToken,
			"the API server at %s refuses the token: its token authentication is off, or the token has expired or lacks the usage 'authentication'", c.Server)
	case status == http.StatusForbidden && slot == kubeapi.ClusterConfiguration:
		return "", fault(Admission, "use a token of the group system:bootstrappers:kubeadm:default-node-token; if it is one, "+upload,
			"the token or user for joining is accepted, but may not read the ConfigMap kube-system/%s", slot.ConfigMap)
	case status == http.StatusForbidden:
		return "", fault(Reading, upload, "the token or user for joining may not read the ConfigMap kube-system/%s", slot.ConfigMap)
	case status == http.StatusNotFound:
		return "", fault(Reading, upload, "the cluster has no ConfigMap kube-system/%s", slot.ConfigMap)
	case err != nil:
		return "", unanswered("the cluster's own endpoint", c.joiner, err)
	}
	text, err := configMap.Document(slot)
	if err != nil {
		return "", fault(Reading, upload, "%v", err)
	}
	return text, nil
}

func controllerArgs(configuration string) model.Args {
	for _, root := range input.Parse("", []byte(configuration), "").Roots() {
		return model.ArgsOf(root.At("controllerManager.extraArgs"))
	}
	return nil
}

// NodeState is what the cluster has under a node's name.
type NodeState string

// The states.
const (
	NoNode       NodeState = "none"
	ReadyNode    NodeState = "ready"
	NotReadyNode NodeState = "not ready"
	HiddenNode   NodeState = "forbidden"
)

// Node looks a name up, in a cluster that was found without a fault.
func (c Cluster) Node(name string) (NodeState, error) {
	switch ready, err := ask(c.timeout, func() (bool, error) { return c.joiner.IsReady(name) }); {
	case kubeapi.IsNotFound(err):
		return NoNode, nil
	case kubeapi.IsForbidden(err):
		return HiddenNode, nil
	case ready:
		return ReadyNode, nil
	default:
		return NotReadyNode, err
	}
}

// ControlPlane returns the address of the control plane that answers, which a load balancer hides.
func (c Cluster) ControlPlane() (string, error) {
	address, err := ask(c.timeout, c.joiner.Advertised)
	if err != nil {
		return "", err
	}
	host, _, err := net.SplitHostPort(address)
	return host, err
}

// Through asks the API server again as nobody, by way of a proxy. It returns why that gets no answer, or "".
func (c Cluster) Through(proxy string) string {
	joiner, err := kubeapi.Verified("https://"+c.Server, []byte(c.CA), "").Through(proxy).Connect(c.timeout, reach.Patience(c.timeout))
	if err == nil {
		_, err = ask(c.timeout, joiner.Version)
	}
	if err == nil || kubeapi.StatusOf(err) != 0 {
		return ""
	}
	return reach.Explain(err, "").Reason
}
