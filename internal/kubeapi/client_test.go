package kubeapi_test

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// echo gives, as the version, where a request went and who it came from.
func echo(w http.ResponseWriter, r *http.Request) {
	seen := http.Header{}
	for name, values := range r.Header {
		if name == "Authorization" || strings.HasPrefix(name, "Impersonate-") {
			seen[name] = values
		}
	}
	certified := r.TLS != nil && len(r.TLS.PeerCertificates) > 0
	_ = json.NewEncoder(w).Encode(map[string]string{"gitVersion": fmt.Sprint(r.Host, r.URL.Path, seen, certified)})
}

func kubeconfig(server, user string) string {
	return "current-context: a\ncontexts: [{name: a, context: {cluster: b, user: c}}]\n" +
		"clusters: [{name: b, cluster: {" + server + "}}]\nusers: [{name: c, user: {" + user + "}}]\n"
}

func ourVersion(options kubeapi.Options) (string, error) {
	client, err := kubeapi.Connect(options)
	if err != nil {
		return "", err
	}
	return client.Version()
}

func clientGoVersion(files []string) (string, error) {
	merged, err := (&clientcmd.ClientConfigLoadingRules{Precedence: files}).Load()
	if err != nil {
		return "", err
	}
	config, err := clientcmd.NewNonInteractiveClientConfig(*merged, "", &clientcmd.ConfigOverrides{}, nil).ClientConfig()
	if err != nil {
		return "", err
	}
	client, err := rest.HTTPClientFor(config)
	if err != nil {
		return "", err
	}
	address, _, err := rest.DefaultServerUrlFor(config)
	if err != nil {
		return "", err
	}
	response, err := client.Get(address.JoinPath("version").String())
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	var info struct{ GitVersion string }
	err = json.NewDecoder(response.Body).Decode(&info)
	return info.GitVersion, err
}

const plugin = `#!/bin/sh
case "$KUBERNETES_EXEC_INFO" in *'"server":'*) informed=yes ;; esac
echo '{"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": {"token": "'"$1-$WORD-$informed"'"}}'
`

func TestKubeconfigsAreReadAsClientGoReadsThem(t *testing.T) {
	plain, secure := httptest.NewServer(http.HandlerFunc(echo)), httptest.NewUnstartedServer(http.HandlerFunc(echo))
	secure.TLS = &tls.Config{ClientAuth: tls.RequestClientCert}
	secure.Config.ErrorLog = log.New(io.Discard, "", 0)
	secure.StartTLS()
	defer plain.Close()
	defer secure.Close()
	der, err := x509.MarshalPKCS8PrivateKey(secure.TLS.Certificates[0].PrivateKey)
	must(t, err)
	certificate, key := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: secure.Certificate().Raw}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der})
	dir := t.TempDir()
	for name, content := range map[string][]byte{"crt": certificate, "key": key, "token": []byte("from-a-file\n"), "plugin": []byte(plugin)} {
		must(t, os.WriteFile(filepath.Join(dir, name), content, 0o700))
	}

	inline := base64.StdEncoding.EncodeToString
	untrusted := "server: '" + secure.URL + "'"
	trusted := untrusted + ", certificate-authority: crt"
	const exec = "exec: {apiVersion: client.authentication.k8s.io/v1, interactiveMode: Never, args: [arg], env: [{name: WORD, value: word}], "
	servers := []string{
		trusted, untrusted + ", certificate-authority-data: " + inline(certificate), trusted + ", tls-server-name: example.com",
		"server: '" + secure.URL + "/prefix/', insecure-skip-tls-verify: true",
		"server: '" + plain.URL + "'", "server: 'http://127.0.0.1:1', proxy-url: '" + plain.URL + "'",
	}
	users := []string{
		"", "token: inline", "token: inline, tokenFile: token",
		"client-certificate-data: " + inline(certificate) + ", client-key-data: " + inline(key),
		"client-certificate: crt, client-key: " + filepath.Join(dir, "key"),
		"token: t, as: you, as-uid: '7', as-groups: [a, b], as-user-extra: {example.test/a b: [c]}",
		exec + "command: ./plugin}", exec + "command: ./plugin, provideClusterInfo: true}", "token: first, " + exec + "command: ./missing}",
	}
	works := [][]string{
		{"\ufeff" + strings.ReplaceAll(kubeconfig(trusted, "token: inline"), "\n", "\r\n")},
		{"", "users: [{name: c, user: {token: first}}]", kubeconfig(trusted, "token: second"), "current-context: other"},
	}
	for _, server := range servers {
		for _, user := range users {
			works = append(works, []string{kubeconfig(server, user)})
		}
	}
	fails := [][]string{
		{kubeconfig(untrusted, "")},
		{kubeconfig(trusted+", tls-server-name: other.test", "")},
		{kubeconfig(trusted+", insecure-skip-tls-verify: true", "")},
		{kubeconfig(untrusted+", certificate-authority: token", "")},
		{kubeconfig(trusted, "client-certificate: crt, client-key: missing")},
		{kubeconfig(trusted, exec+"command: ./missing}")},
		{kubeconfig(trusted, exec+"command: 'true'}")},
		{kubeconfig(trusted, "auth-provider: {name: oidc}")},
		{kubeconfig("", "")},
		{"current-context: other", kubeconfig(trusted, "")},
	}
	for i, texts := range append(works, fails...) {
		files := []string{filepath.Join(dir, "missing")}
		for j, text := range texts {
			files = append(files, filepath.Join(dir, fmt.Sprint(i, "-", j)))
			must(t, os.WriteFile(files[j+1], []byte(text), 0o600))
		}
		t.Setenv("KUBECONFIG", strings.Join(files, ":"))
		ours, ourErr := ourVersion(kubeapi.Options{})
		theirs, theirErr := clientGoVersion(files)
		if shouldWork := i < len(works); ours != theirs || (ourErr == nil) != shouldWork || (theirErr == nil) != shouldWork {
			t.Errorf("%.400q:\nwe get %q, %v\nclient-go gets %q, %v", texts, ours, ourErr, theirs, theirErr)
		}
	}
}

func serving(t *testing.T, handler http.HandlerFunc) kubeapi.Options {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	path := filepath.Join(t.TempDir(), "kubeconfig")
	must(t, os.WriteFile(path, []byte(kubeconfig("server: '"+server.URL+"'", "")), 0o600))
	return kubeapi.Options{Kubeconfig: path}
}

func TestABusyServerIsAskedAgain(t *testing.T) {
	requests := 0
	options := serving(t, func(w http.ResponseWriter, _ *http.Request) {
		if requests++; requests == 1 {
			w.Header().Set("Retry-After", "1")
			w.WriteHeader(http.StatusTooManyRequests)
		}
		fmt.Fprint(w, `{"gitVersion": "v1.34.3"}`)
	})
	if version, err := ourVersion(options); version != "v1.34.3" || requests != 2 {
		t.Errorf("%d requests gave %q, %v", requests, version, err)
	}
}

func TestAWriteThatDoesNotSucceedIsAnError(t *testing.T) {
	for _, status := range []int{http.StatusFound, http.StatusConflict} {
		options := serving(t, func(w http.ResponseWriter, r *http.Request) {
			if body, _ := io.ReadAll(r.Body); strings.Contains(string(body), `"resourceVersion":"7"`) {
				w.Header().Set("Location", "/login")
				w.WriteHeader(status)
			}
			fmt.Fprint(w, `{"metadata": {"resourceVersion": "7"}}`)
		})
		options.Timeout = 500 * time.Millisecond
		client, err := kubeapi.Connect(options)
		must(t, err)
		if err := client.Update(kubeapi.KubeletConfiguration, func(*kubeapi.ConfigMap) (bool, error) { return true, nil }); err == nil {
			t.Errorf("status %d counts as written", status)
		}
	}
}

func TestAWriteSendsBackOnlyWhatWasRead(t *testing.T) {
	const stored = `{"data":{"kubelet":"x"},"metadata":{"labels":{"a":"b"},"resourceVersion":"7"}}`
	var written []byte
	client, err := kubeapi.Connect(serving(t, func(w http.ResponseWriter, r *http.Request) {
		written, _ = io.ReadAll(r.Body)
		fmt.Fprint(w, stored)
	}))
	must(t, err)
	must(t, client.Update(kubeapi.KubeletConfiguration, func(*kubeapi.ConfigMap) (bool, error) { return true, nil }))
	if string(written) != stored {
		t.Errorf("wrote %s", written)
	}
}

func TestEndlessConflictsAreNamed(t *testing.T) {
	client, err := kubeapi.Connect(serving(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPut {
			w.WriteHeader(http.StatusConflict)
		}
		fmt.Fprint(w, "{}")
	}))
	must(t, err)
	err = client.Update(kubeapi.KubeletConfiguration, func(*kubeapi.ConfigMap) (bool, error) { return true, nil })
	if err == nil || !strings.Contains(err.Error(), "each of 50 tries met a conflict") {
		t.Error(err)
	}
}

func TestPagesAreAskedForWithNoEmptyParameter(t *testing.T) {
	pages := map[string]string{"limit=500": `{"metadata": {"continue": "a"}, "items": [{}]}`, "continue=a&limit=500": `{"items": [{}, {}]}`}
	client, err := kubeapi.Connect(serving(t, func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, pages[r.URL.RawQuery]) }))
	must(t, err)
	if nodes, err := client.Nodes(); len(nodes) != 3 || err != nil {
		t.Errorf("got %v, %v", nodes, err)
	}
}
