package discovery

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/x509"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

const otherToken = "others.0123456789abcdef"

func TestFind(t *testing.T) {
	refuse := func(name string, status int) func(*fake, *Join) {
		return func(f *fake, _ *Join) { f.statuses[name] = status }
	}
	certify := func(edit func(*x509.Certificate)) func(*fake, *Join) {
		return func(f *fake, j *Join) {
			f.identity = newIdentity(edit)
			f.bundle, j.Hashes = f.identity.pem(), []string{f.identity.hash()}
		}
	}
	file := func(bootstrapToken string, text func(*fake) string) func(*fake, *Join) {
		return func(f *fake, j *Join) {
			*j = Join{File: filepath.Join(t.TempDir(), "discovery.conf"), BootstrapToken: bootstrapToken, Timeout: j.Timeout}
			must(0, os.WriteFile(j.File, []byte(text(f)), 0o600))
		}
	}
	const user = "current-context: a\ncontexts: [{name: a, context: {user: u}}]\nusers: [{name: u, user: {token: " + token + "}}]\n"
	for name, c := range map[string]struct {
		edit func(*fake, *Join)
		// want is the step of the fault, and a part of its message.
		want string
		// withheld tells that the server must not see a credential.
		withheld bool
	}{
		"sound":          {func(*fake, *Join) {}, "", false},
		"no hash":        {func(_ *fake, j *Join) { j.Hashes = nil }, "", false},
		"a rotating CA":  {func(f *fake, _ *Join) { f.bundle = newIdentity(nil).pem() + f.bundle }, "", false},
		"signed shortly": {func(f *fake, _ *Join) { f.unsigned, f.created = 10, time.Now() }, "", false},

		"another hash":    {func(_ *fake, j *Join) { j.Hashes = []string{newIdentity(nil).hash()} }, "finding: has no hash that caCertHashes lists", true},
		"another server":  {func(f *fake, _ *Join) { f.identity = newIdentity(nil) }, "finding: the expected CA has not signed", true},
		"and no hash":     {func(f *fake, j *Join) { f.identity, j.Hashes = newIdentity(nil), nil }, "finding: the expected CA has not signed", true},
		"an added CA":     {func(f *fake, _ *Join) { f.identity, f.signers = newIdentity(nil), nil; f.bundle += f.identity.pem() }, "finding: the expected CA has not signed", true},
		"another name":    {certify(func(c *x509.Certificate) { c.IPAddresses, c.DNSNames = nil, []string{"api"} }), "finding: does not name 127.0.0.1, but only api", true},
		"out of date":     {certify(func(c *x509.Certificate) { c.NotAfter = time.Now().Add(-time.Hour) }), "finding: by this host's clock", true},
		"a plain server":  {func(f *fake, _ *Join) { f.server = strings.Replace(f.server, "https", "http", 1) }, "finding: does not answer as an API server", true},
		"no CA":           {func(f *fake, _ *Join) { f.bundle = "" }, "finding: holds no PEM certificate", true},
		"not anonymously": {refuse("cluster-info", 401), "finding: refuses anonymous requests", true},
		"private":         {refuse("cluster-info", 403), "finding: does not let everyone read", true},
		"failing":         {refuse("cluster-info", 500), "finding: fails with status 500", true},

		"another secret":    {func(f *fake, _ *Join) { f.signers = []string{"abcdef.ffffffffffffffff"} }, "admission: with another secret", true},
		"unsigned, no hash": {func(f *fake, j *Join) { f.signers, j.Hashes = nil, nil }, "admission: has expired, or this cluster never had it, or the controller manager", true},
		"expired":           {func(_ *fake, j *Join) { j.Token = otherToken }, "admission: the token others has expired", false},
		"not for signing":   {func(f *fake, _ *Join) { f.signers = []string{otherToken} }, "admission: lacks the usage 'signing'", false},
		"a dead signer":     {func(f *fake, _ *Join) { f.signers = nil }, "admission: no signer is at work", false},
		"no signer": {func(f *fake, _ *Join) {
			f.signers, f.configuration = nil, "controllerManager: {extraArgs: {controllers: '*'}}"
		}, "admission: lacks bootstrapsigner", false},
		"another for TLS":  {func(_ *fake, j *Join) { j.BootstrapToken = otherToken }, "admission: refuses the token", false},
		"another group":    {refuse("kubeadm-config", 403), "admission: may not read", false},
		"no requests":      {refuse("certificatesigningrequests", 403), "admission: certificate signing requests", false},
		"no kubelet's map": {refuse("kubelet-config", 404), "reading: no ConfigMap kube-system/kubelet-config", false},

		"a file and a token": {file(token, (*fake).kubeconfig), "", false},
		"a file with a user": {file("", func(f *fake) string { f.statuses["cluster-info"] = 403; return f.kubeconfig() + user }), "", false},
		"a file alone":       {file("", (*fake).kubeconfig), "admission: has no credentials", true},
		"a file of no use":   {file(token, func(*fake) string { return "clusters: []" }), "finding: neither a cluster without a name", true},
		"a trusting file": {file(token, func(f *fake) string {
			return "clusters: [{cluster: {server: '" + f.server + "', insecure-skip-tls-verify: true}}]\n" + user
		}), "finding: does not verify its server", true},
		"a file at an untrusted URL": {func(f *fake, j *Join) { j.File = f.server + "/file?key=" + token }, "finding: /file cannot be used: its server has a certificate", true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f, join := start(t, c.edit)
			cluster := join.Find()
			step, part, _ := strings.Cut(c.want, ": ")
			if got := cluster.Fault; (got == nil) != (c.want == "") || got != nil && (got.Step != Step(step) || !strings.Contains(got.Message, part)) {
				t.Errorf("want %q, got %+v", c.want, got)
			}
			if c.want == "" && (cluster.CA != f.bundle || cluster.Version != "v1.34.3" || cluster.Kubelet == "" || cluster.ProxyServer != "https://localhost:6443") {
				t.Errorf("the cluster is read as %+v", cluster)
			}
			if f.gotUser == c.withheld {
				t.Errorf("the server has seen a credential: %t", f.gotUser)
			}
			if strings.Contains(fmt.Sprint(cluster.Fault), "0123456789abcdef") {
				t.Errorf("the token is in %+v", cluster.Fault)
			}
		})
	}
}

func TestServersThatAreNoAPIServer(t *testing.T) {
	for want, serve := range map[string]func(net.Conn){
		"closes the connection":    func(c net.Conn) { c.Close() },
		"no TLS handshake follows": func(c net.Conn) { <-t.Context().Done(); c.Close() },
		"does not speak TLS":       func(c net.Conn) { fmt.Fprint(c, "SSH-2.0-OpenSSH_9.2\r\n"); <-t.Context().Done(); c.Close() },
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			listener := must(net.Listen("tcp", "127.0.0.1:0"))
			defer listener.Close()
			go func() {
				for c, err := listener.Accept(); err == nil; c, err = listener.Accept() {
					go serve(c)
				}
			}()
			if got := (Join{Endpoint: listener.Addr().String(), Token: token, Timeout: 3 * time.Second}).Find().Fault; got == nil || !strings.Contains(got.Message, want) {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestUploaded(t *testing.T) {
	gcm, nonce := must(cipher.NewGCM(must(aes.NewCipher(bytes.Repeat([]byte{0xab}, 32))))), []byte("twelve bytes")
	f, join := start(t, func(f *fake, _ *Join) {
		f.secret = map[string][]byte{"ca.crt": gcm.Seal(nonce, nonce, []byte("PEM"), nil), "ca.key": nil}
	})
	cluster := join.Find()
	expect := func(key string, want Uploaded) {
		t.Helper()
		if got, err := cluster.Uploaded(key); err != nil || !cmp.Equal(got, want) {
			t.Errorf("with %q: got %+v, %v", key, got, err)
		}
	}
	expect(strings.Repeat("ab", 32), Uploaded{Files: map[string]string{"ca.crt": "PEM", "ca.key": ""}})
	expect(strings.Repeat("cd", 32), Uploaded{WrongKey: true})
	expect("no key", Uploaded{WrongKey: true})
	f.lock.Lock()
	f.statuses["kubeadm-certs"] = 403
	f.lock.Unlock()
	expect("", Uploaded{Absent: true})
}
