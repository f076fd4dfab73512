package upgrade

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
)

func TestOnlyWhatKubeadmNeedsHasToExist(t *testing.T) {
	answers := map[string]any{
		"version":        map[string]string{"gitVersion": "v1.33.4"},
		"nodes":          struct{}{},
		"kubeadm-config": map[string]any{"data": map[string]string{"ClusterConfiguration": rule.Cluster}},
		"kubelet-config": map[string]any{"data": map[string]string{"kubelet": rule.Kubelet}},
	}
	for _, missing := range []string{"", "version", "nodes", "kubeadm-config", "kubelet-config"} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			name := path.Base(r.URL.Path)
			if answers[name] == nil || name == missing {
				w.WriteHeader(http.StatusNotFound)
			}
			_ = json.NewEncoder(w).Encode(answers[name])
		}))
		t.Cleanup(server.Close)
		kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
		const form = "{current-context: a, contexts: [{name: a, context: {cluster: a}}], clusters: [{name: a, cluster: {server: %q}}]}"
		if err := os.WriteFile(kubeconfig, fmt.Appendf(nil, form, server.URL), 0o600); err != nil {
			t.Fatal(err)
		}
		if found, err := gather(kubeapi.Options{Kubeconfig: kubeconfig}); (err == nil) != (missing == "") || len(found.Unread) > 0 {
			t.Errorf("without %q: %v, %v", missing, found.Unread, err)
		}
	}
}
