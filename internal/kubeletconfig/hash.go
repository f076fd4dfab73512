package kubeletconfig

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
)

// hashAnnotation tells kubeadm, while it matches the data, that the document is its own and may be generated anew.
const hashAnnotation = "kubeadm.kubernetes.io/component-config.hash"

// put stores a document. It stays kubeadm's own if it was, unless it is now the user's.
func put(configMap *kubeapi.ConfigMap, text string, byUser bool) {
	annotations := configMap.Metadata.Annotations
	generated := annotations[hashAnnotation] == hash(configMap)
	configMap.Data[kubeapi.KubeletConfiguration.Key] = text
	switch {
	case byUser:
		delete(annotations, hashAnnotation)
	case generated:
		annotations[hashAnnotation] = hash(configMap)
	}
}

func hash(configMap *kubeapi.ConfigMap) string {
	return fmt.Sprintf("sha256:%x", sha256.Sum256(append(valuesByKey(configMap.Data), valuesByKey(configMap.BinaryData)...)))
}

func valuesByKey[T string | []byte](data map[string]T) []byte {
	var values []byte
	for _, key := range slices.Sorted(maps.Keys(data)) {
		values = append(values, data[key]...)
	}
	return values
}
