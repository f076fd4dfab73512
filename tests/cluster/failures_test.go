package cluster_test

import (
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
)

const pki = "/etc/kubernetes/pki/"

// user returns the kubeconfig of a user with a certificate from the cluster's CA.
func (c *testCluster) user(t *testing.T, name string, expiry time.Time) string {
	t.Helper()
	ca, err := tls.LoadX509KeyPair(pki+"ca.crt", pki+"ca.key")
	must(t, err)
	template := &x509.Certificate{Subject: pkix.Name{CommonName: name}, NotAfter: expiry, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth}}
	// The CA's own key pair serves, which saves making one.
	der, err := x509.CreateCertificate(rand.Reader, template, ca.Leaf, ca.Leaf.PublicKey, ca.PrivateKey)
	must(t, err)
	certificate := tempFile(t, string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})))
	return kubeconfig(t, c.server("ca.crt"), fmt.Sprintf("client-certificate: %q, client-key: %sca.key", certificate, pki))
}

func (c *testCluster) server(ca string) string {
	return fmt.Sprintf("server: %q, certificate-authority: %s", c.Host, pki+ca)
}

// allow lets a user use ConfigMaps with some verbs.
func (c *testCluster) allow(t *testing.T, user string, verbs ...string) {
	t.Helper()
	const rbac = "/apis/rbac.authorization.k8s.io/v1/"
	metadata := object{"name": user}
	c.addForNow(t, rbac+"clusterroles", object{"metadata": metadata, "rules": []object{{"apiGroups": []string{""}, "resources": []string{"configmaps"}, "verbs": verbs}}})
	c.addForNow(t, rbac+"clusterrolebindings", object{
		"metadata": metadata, "roleRef": object{"kind": "ClusterRole", "name": user}, "subjects": []object{{"kind": "User", "name": user}},
	})
	review := object{"spec": object{"user": user, "resourceAttributes": object{"resource": "configmaps", "verb": verbs[0]}}}
	for answer := (struct{ Status struct{ Allowed bool } }{}); !answer.Status.Allowed; {
		c.Do(t, "POST", "/apis/authorization.k8s.io/v1/subjectaccessreviews", review, &answer)
	}
}

func (c *testCluster) failuresAreClear(t *testing.T) {
	bothFail := func(args []string, texts ...string) {
		t.Helper()
		for _, command := range []string{"kubelet-config apply", "upgrade-check --format json --target " + c.Version} {
			outcome := c.run(t, 2, words(command, args...), texts...)
			expectNoSecret(t, outcome.Stdout+outcome.Stderr)
		}
	}
	before, tomorrow := c.document(t, kubeapi.KubeletConfiguration), time.Now().AddDate(0, 0, 1)
	silent := c.through(t, func(_ http.ResponseWriter, r *http.Request) bool {
		<-r.Context().Done()
		return true
	})
	website := c.through(t, func(w http.ResponseWriter, _ *http.Request) bool {
		fmt.Fprint(w, "<html>")
		return true
	})
	stuckPlugin := "exec: {apiVersion: client.authentication.k8s.io/v1, interactiveMode: Never, command: sleep, args: ['600']}"
	for file, text := range map[string]string{
		"/no/such/file":            "/no/such/file: it does not exist",
		tempFile(t, ""):            "it is empty",
		tempFile(t, "token: *zq9"): "line 1 cannot be read as YAML",
		website:                    "does not answer as an API server does",

		kubeconfig(t, "server: 'https://me:zq9-password@127.0.0.1:1'", ""): "is unreachable",
		kubeconfig(t, c.server("front-proxy-ca.crt"), ""):                  "is not trusted",
		kubeconfig(t, c.server("ca.crt"), "token: zq9-token"):              "refuses the kubeconfig's credentials",
		c.user(t, "late", time.Date(2020, 1, 2, 0, 0, 0, 0, time.UTC)):     "client certificate expired on 2020-01-02",
		c.user(t, "stranger", tomorrow):                                    `"stranger" cannot get resource`,
	} {
		expectNoSecret(t, c.run(t, 2, words("kubelet-config apply --kubeconfig", file), text).Stderr)
		expectNoSecret(t, c.run(t, 2, words("upgrade-check --format json --target", c.Version, "--kubeconfig", file), text, `"error":`).Stdout)
	}
	bothFail(words("--timeout 200ms --kubeconfig", silent), "has not answered within 200ms")
	bothFail(words("--timeout 200ms --kubeconfig", kubeconfig(t, c.server("ca.crt"), stuckPlugin)), "plugin sleep has not answered in time")
	c.allow(t, "reader", "get")
	c.run(t, 2, words("kubelet-config apply --kubeconfig", c.user(t, "reader", tomorrow)), "cannot write the ConfigMap", "forbidden")
	c.expectKubelet(t, before)

	for broken, text := range map[string]string{
		kubeletHeader + leak + "password: 'zq9-broken\n": "configmap/kubelet-config is broken at line 4",
		"kind: Pod\n" + leak:                             "holds no KubeletConfiguration",
		"":                                               "holds no KubeletConfiguration",
	} {
		c.store(t, kubeapi.KubeletConfiguration, broken)
		bothFail(nil, text)
		c.expectKubelet(t, broken)
	}
	c.Do(t, "PATCH", configMaps+"kubelet-config", object{"data": nil}, nil)
	bothFail(nil, "has no key 'kubelet'")
	c.Do(t, "DELETE", configMaps+"kubelet-config", nil, nil)
	bothFail(nil, "cannot read the ConfigMap kube-system/kubelet-config", "not found")
}
