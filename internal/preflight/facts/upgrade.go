package facts

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/pki"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
)

// SocketAnnotation is where kubeadm notes a node's runtime on its Node.
const SocketAnnotation = "kubeadm.alpha.kubernetes.io/cri-socket"

// NodeRecord is what the cluster has of a node.
type NodeRecord struct {
	Missing bool
	// Socket is the value of SocketAnnotation, or "".
	Socket string
}

// What kubeadm's upgrade asks the cluster, with the kubeconfig that it would use.
var (
	// StoredDocument is the text in the ConfigMap kubeadm-config or kubelet-config.
	StoredDocument = ofCluster("stored-document", func(client *kubeapi.Client, configMap string) (string, error) {
		if configMap == kubeapi.KubeletConfiguration.ConfigMap {
			return client.Document(kubeapi.KubeletConfiguration)
		}
		return client.Document(kubeapi.ClusterConfiguration)
	})
	// OwnNode and MirrorPods go by the node's name.
	OwnNode = ofCluster("own-node", func(client *kubeapi.Client, name string) (NodeRecord, error) {
		annotations, err := client.NodeAnnotations(name)
		if kubeapi.IsNotFound(err) {
			return NodeRecord{Missing: true}, nil
		}
		return NodeRecord{Socket: annotations[SocketAnnotation]}, err
	})
	MirrorPods = ofCluster("mirror-pods", (*kubeapi.Client).MirrorPods)
)

func ofCluster[T any](name string, ask func(*kubeapi.Client, string) (T, error)) *check.Keyed[T] {
	return &check.Keyed[T]{Name: name, Needs: []check.Need{Path}, Derive: func(_ context.Context, h *check.Host, key string) (none T, _ error) {
		client, err := ConnectAsUpgrade(h)
		if err != nil {
			return none, err
		}
		return ask(client, key)
	}}
}

// UpgradeKubeconfig returns the one that kubeadm's upgrade uses. It needs Path.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/cmd/upgrade/node.go
func UpgradeKubeconfig(h *check.Host) string {
	if h.Options.Operation == preflight.UpgradeApply || Exists(h, preflight.Manifest(string(catalog.APIServer))) {
		return kubeapi.AdminConf
	}
	return preflight.KubeletConf
}

// ConnectAsUpgrade is for a fact that needs Path. The client gives up before the fact does, since it has the better message.
func ConnectAsUpgrade(h *check.Host) (*kubeapi.Client, error) {
	return kubeapi.Connect(kubeapi.Options{Kubeconfig: UpgradeKubeconfig(h), Timeout: h.Timeout * 9 / 10})
}

// CertifiedName is the node's name in the certificate of kubelet.conf.
var CertifiedName = &check.Fact[string]{Name: "certified-name", Read: func(context.Context) (string, error) {
	kubeconfig, err := kubeapi.ReadContext(preflight.KubeletConf)
	if err != nil {
		return "", err
	}
	certificates, err := pki.Certificates(kubeconfig.Certificate)
	if err != nil {
		return "", errors.New("it has no client certificate")
	}
	return strings.TrimPrefix(certificates[0].Subject.CommonName, "system:node:"), nil
}}

// UpgradedName returns the name under which kubeadm's upgrade looks for the node. It needs CertifiedName and Process.
func UpgradedName(h *check.Host) string {
	return cmp.Or(CertifiedName.Value(h), strings.ToLower(Process.Value(h).Hostname))
}

// InstanceSocket returns the runtime's socket in the kubelet's instance file. It needs Text.
func InstanceSocket(h *check.Host) (string, error) {
	text, err := Text.Get(h, model.KubeletInstancePath)
	if err != nil {
		return "", err
	}
	part := input.Parse(model.KubeletInstancePath, []byte(text), "")
	if slices.ContainsFunc(part.Parts, func(p input.Part) bool { return p.Root == nil }) {
		return "", errors.New(model.KubeletInstancePath + " is not YAML")
	}
	for _, root := range part.Roots() {
		return root.Get("containerRuntimeEndpoint").Str(), nil
	}
	return "", nil
}
