package discovery

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"path"
	"sync"
	"testing"
	"time"
)

const token = "abcdef.0123456789abcdef"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// identity is a certificate that is its own authority.
type identity struct{ tls.Certificate }

func newIdentity(edit func(*x509.Certificate)) identity {
	template := &x509.Certificate{IsCA: true, BasicConstraintsValid: true, NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{{127, 0, 0, 1}}}
	template.Subject.CommonName = rand.Text()
	if edit != nil {
		edit(template)
	}
	key := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	der := must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))
	return identity{tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key, Leaf: must(x509.ParseCertificate(der))}}
}

func (i identity) pem() string {
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: i.Leaf.Raw}))
}

func (i identity) hash() string {
	return fmt.Sprintf("sha256:%X", sha256.Sum256(i.Leaf.RawSubjectPublicKeyInfo))
}

// fake answers as an API server does to a joining host. The lab's scenes hold that to a real one.
type fake struct {
	identity identity
	// bundle and server are what cluster-info names.
	bundle, server string
	// signers have signed cluster-info, from the request after the first unsigned ones.
	signers  []string
	unsigned int
	created  time.Time
	// statuses refuse requests by the last part of their path.
	statuses      map[string]int
	configuration string
	secret        map[string][]byte

	lock    sync.Mutex
	gotUser bool
}

func (f *fake) kubeconfig() string {
	return fmt.Sprintf("clusters: [{name: '', cluster: {server: '%s', certificate-authority-data: %s}}]\n", f.server, base64.StdEncoding.EncodeToString([]byte(f.bundle)))
}

// start lets edit change a sound cluster, and a join that fits it.
func start(t *testing.T, edit func(*fake, *Join)) (*fake, Join) {
	f := &fake{identity: newIdentity(nil), signers: []string{token}, statuses: map[string]int{}, configuration: "kind: ClusterConfiguration\n"}
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet {
			t.Errorf("%s %s is no read", r.Method, r.URL)
		}
		f.answer(w, r)
	}))
	join := Join{Endpoint: server.Listener.Addr().String(), Token: token, Hashes: []string{f.identity.hash()}, Timeout: 5 * time.Second}
	f.bundle, f.server = f.identity.pem(), "https://"+join.Endpoint
	edit(f, &join)
	server.TLS, server.Config.ErrorLog = &tls.Config{Certificates: []tls.Certificate{f.identity.Certificate}}, log.New(io.Discard, "", 0)
	server.StartTLS()
	t.Cleanup(server.Close)
	return f, join
}

func (f *fake) answer(w http.ResponseWriter, r *http.Request) {
	f.lock.Lock()
	defer f.lock.Unlock()
	type object = map[string]any
	name, user := path.Base(r.URL.Path), r.Header.Get("Authorization")
	f.gotUser = f.gotUser || user != ""
	info := object{"kubeconfig": f.kubeconfig()}
	if f.unsigned--; f.unsigned < 0 {
		for _, signer := range f.signers {
			info[signaturePrefix+signer[:6]] = sign(f.kubeconfig(), signer)
		}
	}
	answer, found := map[string]object{
		"cluster-info":   {"data": info, "metadata": object{"creationTimestamp": f.created}},
		"kubeadm-config": {"data": object{"ClusterConfiguration": f.configuration}},
		"kubelet-config": {"data": object{"kubelet": "kind: KubeletConfiguration\n"}},
		"kube-proxy":     {"data": object{"kubeconfig.conf": "{current-context: a, contexts: [{name: a, context: {cluster: b, user: c}}], clusters: [{name: b, cluster: {server: 'https://localhost:6443', certificate-authority: /ca}}]}"}},
		"kubeadm-certs":  {"data": f.secret},
		"version":        {"gitVersion": "v1.34.3"},
	}[name]
	switch {
	case f.statuses[name] != 0:
		w.WriteHeader(f.statuses[name])
	case name != "cluster-info" && user != "Bearer "+token:
		w.WriteHeader(http.StatusUnauthorized)
	case !found:
		w.WriteHeader(http.StatusNotFound)
	default:
		_ = json.NewEncoder(w).Encode(answer)
	}
}
