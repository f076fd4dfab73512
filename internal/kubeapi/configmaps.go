package kubeapi

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
)

const configMaps = "/api/v1/namespaces/kube-system/configmaps/"

// Slot is where a cluster keeps a document: a key of a ConfigMap in kube-system.
type Slot struct{ ConfigMap, Key, Kind string }

// The documents that kubeadm stores.
var (
	ClusterConfiguration = Slot{"kubeadm-config", "ClusterConfiguration", input.ClusterKind}
	KubeletConfiguration = Slot{"kubelet-config", "kubelet", input.KubeletKind}
	ProxyConfiguration   = Slot{"kube-proxy", "config.conf", input.ProxyKind}
	Corefile             = Slot{"coredns", "Corefile", ""}
)

// String names the document where a file's name would stand.
func (s Slot) String() string { return "configmap/" + s.ConfigMap }

// ConfigMap is the part of a ConfigMap that matters here. An update writes Data and the annotations, and keeps the rest.
type ConfigMap struct {
	Metadata   struct{ Annotations map[string]string }
	Data       map[string]string
	BinaryData map[string][]byte

	whole map[string]any
}

// UnmarshalJSON also keeps the fields that are not declared.
func (m *ConfigMap) UnmarshalJSON(text []byte) error {
	type declared ConfigMap
	return errors.Join(json.Unmarshal(text, (*declared)(m)), json.Unmarshal(text, &m.whole))
}

func (m *ConfigMap) encode() ([]byte, error) {
	if metadata, ok := m.whole["metadata"].(map[string]any); ok && m.Metadata.Annotations != nil {
		metadata["annotations"] = m.Metadata.Annotations
	}
	m.whole["data"] = m.Data
	return json.Marshal(m.whole)
}

// ConfigMap reads the ConfigMap of a slot, whether or not it has the key.
func (c *Client) ConfigMap(slot Slot) (*ConfigMap, error) {
	var configMap ConfigMap
	err := c.do(request{action: "read the ConfigMap kube-system/" + slot.ConfigMap, method: http.MethodGet, path: configMaps + slot.ConfigMap}, &configMap)
	if IsNotFound(err) {
		err = fmt.Errorf("%w; check that kubeadm made this cluster, and upload it with 'kubeadm init phase upload-config'", err)
	}
	return &configMap, err
}

// Document returns the text at a slot's key.
func (m *ConfigMap) Document(slot Slot) (string, error) {
	text, ok := m.Data[slot.Key]
	if !ok {
		return "", fmt.Errorf("the ConfigMap kube-system/%s has no key '%s'", slot.ConfigMap, slot.Key)
	}
	return text, nil
}

// Document reads the text in a slot.
func (c *Client) Document(slot Slot) (string, error) {
	configMap, err := c.ConfigMap(slot)
	if err != nil {
		return "", err
	}
	return configMap.Document(slot)
}

// mostWrites is far more than rival writers need. It ends a hopeless race long before the deadline.
const mostWrites = 50

// Update lets change alter a slot's ConfigMap and, if it returns true, writes the result under the resource version that was read.
// When someone else has written in between, it starts again from their version.
func (c *Client) Update(slot Slot, change func(*ConfigMap) (bool, error)) error {
	for attempt := 1; ; attempt++ {
		configMap, err := c.ConfigMap(slot)
		if err != nil {
			return err
		}
		if changed, err := change(configMap); err != nil || !changed {
			return err
		}
		body, err := configMap.encode()
		if err != nil {
			return err
		}
		err = c.do(request{action: "write the ConfigMap kube-system/" + slot.ConfigMap, method: http.MethodPut, path: configMaps + slot.ConfigMap, body: body}, new(struct{}))
		if refusalOf(err).code != http.StatusConflict {
			return err
		}
		// A random pause keeps hosts that run the same task from meeting again.
		if attempt == mostWrites || !c.wait(rand.N(100*time.Millisecond)) {
			return fmt.Errorf("%w; each of %d tries met a conflict, so find what else keeps writing it", err, attempt)
		}
	}
}
