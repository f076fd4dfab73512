// Package components holds the linter's verdicts to those of the real kubelet and kube-proxy.
package components

import (
	"errors"
	"net"
	"net/http"
	"os"
	"path"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

const (
	runtimeSocket  = "/run/containerd/containerd.sock"
	kubeconfigPath = "/etc/kubernetes/test.conf"
	workDir        = "/run/work"
)

// sealNode keeps the programs from the machine's kernel and files, whatever paths a variant names.
func sealNode(t *testing.T) {
	t.Helper()
	harness.ProtectKernel(t)
	harness.Write(t, workDir+"/word", "")
	harness.Must(t, "mount", "-o", "remount,bind,ro", "/")
	// An isolated test has the process to itself, though it counts as parallel.
	if err := errors.Join(os.Setenv("TMPDIR", workDir), os.Unsetenv("GOTMPDIR"), os.Chdir(workDir)); err != nil {
		t.Fatal(err)
	}
	startAPI(t)
}

func serve(t *testing.T, network, address string, handler http.HandlerFunc) {
	t.Helper()
	listener, err := net.Listen(network, address)
	if err != nil {
		t.Fatal(err)
	}
	server := &http.Server{Handler: handler, Protocols: new(http.Protocols)}
	server.Protocols.SetHTTP1(true)
	server.Protocols.SetUnencryptedHTTP2(true)
	go func() { _ = server.Serve(listener) }() // ends with Close
	t.Cleanup(func() { _ = server.Close() })
}

// startRuntime serves as much of the CRI as a kubelet needs to start: a runtime that is ready and holds nothing.
func startRuntime(t *testing.T) {
	t.Helper()
	if err := os.MkdirAll(path.Dir(runtimeSocket), 0o755); err != nil {
		t.Fatal(err)
	}
	condition := func(name string) string { return field(1, field(1, name)+"\x10\x01") } // field 2, its status, is true
	answers := map[string]string{
		"Version":     field(1, "0.1.0") + field(2, "example") + field(3, "1.0.0") + field(4, "v1"),
		"Status":      field(1, condition("RuntimeReady")+condition("NetworkReady")),
		"ImageFsInfo": field(1, field(2, field(1, "/run"))+field(3, "")+field(4, "")),
	}
	serve(t, "unix", runtimeSocket, func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.URL.Path, "/runtime.v1.") {
			// Taken for containerd, it would be asked about the containers of other tests, and the kubelet crashes on an empty answer.
			http.NotFound(w, r)
			return
		}
		if path.Base(r.URL.Path) == "Status" {
			// The kubelet's last step waits for this answer, and its servers need time to fail first.
			time.Sleep(50 * time.Millisecond)
		}
		answer := answers[path.Base(r.URL.Path)]
		w.Header().Set("Content-Type", "application/grpc")
		w.Header().Set(http.TrailerPrefix+"Grpc-Status", "0")
		_, _ = w.Write(append([]byte{0, 0, 0, 0, byte(len(answer))}, answer...)) // the kubelet may be gone
	})
}

func field(number protowire.Number, value string) string {
	return string(protowire.AppendString(protowire.AppendTag(nil, number, protowire.BytesType), value))
}

const kubeconfig = `apiVersion: v1
kind: Config
clusters: [{name: test, cluster: {server: "http://127.0.0.1:6443"}}]
contexts: [{name: test, context: {cluster: test}}]
current-context: test
`

// startAPI stands in for an API server that has no objects.
func startAPI(t *testing.T) {
	t.Helper()
	harness.Write(t, kubeconfigPath, kubeconfig)
	serve(t, "tcp", "127.0.0.1:6443", http.NotFound)
}
