package kubeapi_test

import (
	"context"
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

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
)

// echo gives, as the version, where a request went and who it came from.
func echo(w http.ResponseWriter, r *http.Request) {
	seen := http.Header{}
	for name, values := range r.Header {
		if name == "Authorization" || strings.HasPrefix(name, "Impersonate-") {
			seen[name] = values
		}
	}
	certified := r.TLS != nil && len(r.TLS.PeerCertificates) > 0
	if info, ok := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer info."); ok {
		// The order of keys is the only freedom in what a plugin is told.
		var told any
		text, _ := base64.StdEncoding.DecodeString(info)
		seen["Authorization"] = []string{fmt.Sprint(json.Unmarshal(text, &told), told)}
	}
	_ = json.NewEncoder(w).Encode(map[string]string{"gitVersion": fmt.Sprint(r.Method, r.Host, r.RequestURI, seen, certified)})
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

func clientGo(files ...string) (*rest.RESTClient, error) {
	merged, err := (&clientcmd.ClientConfigLoadingRules{Precedence: files}).Load()
	if err != nil {
		return nil, err
	}
	config, err := clientcmd.NewNonInteractiveClientConfig(*merged, "", &clientcmd.ConfigOverrides{}, nil).ClientConfig()
	if err != nil {
		return nil, err
	}
	config.NegotiatedSerializer, config.QPS = serializer.NewCodecFactory(runtime.NewScheme()), -1
	return rest.UnversionedRESTClientFor(config)
}

func clientGoVersion(files ...string) (string, error) {
	client, err := clientGo(files...)
	if err != nil {
		return "", err
	}
	text, err := client.Get().AbsPath("/version").DoRaw(context.Background())
	if err != nil {
		return "", err
	}
	var info struct{ GitVersion string }
	err = json.Unmarshal(text, &info)
	return info.GitVersion, err
}

// plugin gives its argument, its variable or what it is told as the token.
const plugin = `#!/bin/sh
token=$1-$WORD
[ "$2" ] && token=info.$(printf %s "$KUBERNETES_EXEC_INFO" | base64 | tr -d '\n')
echo '{"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": {"token": "'"$token"'"}}'
`

// printing is a user whose plugin prints a text.
func printing(answer string) string {
	return "exec: {apiVersion: client.authentication.k8s.io/v1beta1, command: echo, args: ['" + answer + "']}"
}

const v1beta1Answer = `{"apiVersion": "client.authentication.k8s.io/v1beta1", "kind": "ExecCredential", "status": `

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
	for name, content := range map[string][]byte{"crt": certificate, "key": key, "token": []byte("from-a-file\n"), "empty": nil, "plugin": []byte(plugin)} {
		must(t, os.WriteFile(filepath.Join(dir, name), content, 0o700))
	}

	inline := base64.StdEncoding.EncodeToString
	untrusted := "server: '" + secure.URL + "'"
	trusted := untrusted + ", certificate-authority: crt"
	const exec = "exec: {apiVersion: client.authentication.k8s.io/v1, interactiveMode: Never, args: [arg], env: [{name: WORD, value: word}], "
	servers := []string{
		trusted, untrusted + ", certificate-authority-data: " + inline(certificate), trusted + ", tls-server-name: example.com",
		"server: '" + secure.URL + "/prefix/', insecure-skip-tls-verify: true",
		trusted + ", disable-compression: true, extensions: [{name: other, extension: {a: b}}, {name: client.authentication.k8s.io/exec, extension: {audience: x}}]",
		"server: '" + plain.Listener.Addr().String() + "', certificate-authority: crt",
		"server: '" + plain.URL + "'", "server: 'http://127.0.0.1:1', proxy-url: '" + plain.URL + "'",
	}
	users := []string{
		"", "token: inline", "token: inline, tokenFile: token",
		"client-certificate-data: " + inline(certificate) + ", client-key-data: " + inline(key),
		"client-certificate: crt, client-key: " + filepath.Join(dir, "key"),
		"token: t, as: you, as-uid: '7', as-groups: [a, b], as-user-extra: {example.test/a b: [c]}",
		exec + "command: ./plugin}", "token: first, " + exec + "command: ./missing}",
		"exec: {apiVersion: client.authentication.k8s.io/v1, interactiveMode: Never, command: ./plugin, args: [a, tell], provideClusterInfo: true}",
		"token: inline, tokenFile: missing", "token: inline, tokenFile: empty", "tokenFile: token", "client-key: missing",
		printing(v1beta1Answer + `{"token": "t"}}`), printing(`{"apiVersion": "client.authentication.k8s.io/v1beta1", "status": {"token": "t"}}`),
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
		{kubeconfig(trusted, printing(v1beta1Answer+`{}}`))},
		{kubeconfig(trusted, printing(v1beta1Answer+`{"token": "t", "clientKeyData": "k"}}`))},
		{kubeconfig(trusted, printing(`{"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": {"token": "t"}}`))},
		{kubeconfig(trusted, printing(`{"status": {"token": "t"}}`))},
		{kubeconfig(trusted, "exec: {apiVersion: client.authentication.k8s.io/v1alpha1, command: ./plugin}")},
		{kubeconfig(trusted, "exec: {apiVersion: client.authentication.k8s.io/v1, command: ./plugin}")},
		{kubeconfig(trusted, "exec: {apiVersion: client.authentication.k8s.io/v1, command: ./plugin, interactiveMode: Always}")},
		{kubeconfig(trusted, "token: t, as-groups: [a]")},
		{kubeconfig(trusted, "token: t, as-uid: '7'")},
		{kubeconfig(trusted, "token: t, username: u")},
		{kubeconfig(trusted, "tokenFile: missing")},
		{kubeconfig(trusted, "tokenFile: empty")},
		{kubeconfig(trusted, "client-certificate: crt")},
		{kubeconfig(trusted, "client-certificate: crt, client-key: key, client-certificate-data: "+inline(certificate))},
		{kubeconfig(trusted+", certificate-authority-data: "+inline(certificate), "")},
		{kubeconfig(trusted+", proxy-url: 'ftp://127.0.0.1:1'", "")},
		{kubeconfig("server: '"+secure.Listener.Addr().String()+"', certificate-authority: crt", "token: t")},
		{kubeconfig("server: '"+plain.Listener.Addr().String()+"/prefix'", "")},
		{"users: [{name: x}, {name: x}]", kubeconfig(trusted, "")},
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
		theirs, theirErr := clientGoVersion(files...)
		if shouldWork := i < len(works); ours != theirs || (ourErr == nil) != shouldWork || (theirErr == nil) != shouldWork {
			t.Errorf("%.400q:\nwe get %q, %v\nclient-go gets %q, %v", texts, ours, ourErr, theirs, theirErr)
		}
	}
}
