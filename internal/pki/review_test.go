package pki

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"time"
)

var now = time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC)

const (
	dir        = "/pki/"
	kubeletPEM = "/kubelet/current.pem"
)

type pair struct {
	certificate *x509.Certificate
	key         *ecdsa.PrivateKey
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func encode(kind string, der []byte) []byte {
	return pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der})
}

func (p pair) crt() []byte { return encode("CERTIFICATE", p.certificate.Raw) }

func (p pair) private() []byte {
	return encode("EC PRIVATE KEY", must(x509.MarshalECPrivateKey(p.key)))
}

func (p pair) public() []byte {
	return encode("PUBLIC KEY", must(x509.MarshalPKIXPublicKey(p.key.Public())))
}

// issue signs a template, which signs itself where the issuer is the zero pair.
func (p pair) issue(template *x509.Certificate) pair {
	key := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	if template.NotAfter.IsZero() {
		template.NotBefore, template.NotAfter = now.Add(-time.Hour), now.Add(time.Hour)
	}
	if p.key == nil {
		p = pair{template, key}
	}
	return pair{must(x509.ParseCertificate(must(x509.CreateCertificate(rand.Reader, template, p.certificate, key.Public(), p.key)))), key}
}

func caTemplate(name string) *x509.Certificate {
	return &x509.Certificate{Subject: pkix.Name{CommonName: name}, IsCA: true, BasicConstraintsValid: true}
}

func newCA() pair { return pair{}.issue(caTemplate("kubernetes")) }

func expired(template *x509.Certificate) *x509.Certificate {
	template.NotBefore, template.NotAfter = now.Add(-2*time.Hour), now.Add(-time.Hour)
	return template
}

func user(name string, groups ...string) *x509.Certificate {
	return &x509.Certificate{Subject: pkix.Name{CommonName: name, Organization: groups}}
}

// node has all that `kubeadm init phase certs all` and `kubeconfig all` leave.
type node struct {
	Setup
	files       map[string][]byte
	kubeconfigs map[string]Kubeconfig
	cas         map[string]pair
}

func newNode() *node {
	n := &node{files: map[string][]byte{}, kubeconfigs: map[string]Kubeconfig{}, cas: map[string]pair{}, Setup: Setup{
		Dir: dir, ControlPlane: true, LocalEtcd: true, Now: now, KubeletCertificate: kubeletPEM,
		Opened: []string{dir + "sa.key", dir + "sa.pub"}, Signers: []string{dir + "ca.crt"},
		Names: Names{Node: "node1", Advertised: "192.0.2.11", Endpoint: "api.example", Service: "10.96.0.1", EtcdDialled: []string{"127.0.0.1"}},
	}}
	for _, name := range Authorities(true) {
		n.cas[name] = newCA()
		n.put(name, n.cas[name])
	}
	for _, leaf := range Leaves(true) {
		n.put(leaf.Name, n.cas[leaf.Authority].issue(n.template(leaf.Name)))
		if leaf.Name != "etcd/healthcheck-client" {
			n.Opened = append(n.Opened, dir+leaf.Name+".crt")
		}
	}
	n.files[dir+"sa.key"], n.files[dir+"sa.pub"] = n.cas[EtcdCA].private(), n.cas[EtcdCA].public()
	for _, account := range (&review{Setup: n.Setup}).accounts() {
		n.login(account.name, n.cas[ClusterCA].issue(user(account.user, account.group)))
	}
	return n
}

func (n *node) template(leaf string, without ...string) *x509.Certificate {
	dialled, others := n.Names.of(leaf)
	return certificateFor(slices.DeleteFunc(slices.Concat(dialled, others), func(name string) bool { return slices.Contains(without, name) }))
}

func (n *node) put(name string, p pair) {
	n.files[dir+name+".crt"], n.files[dir+name+".key"] = p.crt(), p.private()
}

func (n *node) login(name string, p pair) {
	n.kubeconfigs["/etc/kubernetes/"+name+".conf"] = Kubeconfig{Server: "https://api.example:6443", CA: n.cas[ClusterCA].crt(), Certificate: p.crt(), Key: p.private()}
}

func (n *node) editAdmin(edit func(*Kubeconfig)) {
	config := n.kubeconfigs["/etc/kubernetes/admin.conf"]
	edit(&config)
	n.kubeconfigs["/etc/kubernetes/admin.conf"] = config
}

func (n *node) remove(names ...string) {
	for _, name := range names {
		delete(n.files, dir+name)
		delete(n.kubeconfigs, "/etc/kubernetes/"+name)
	}
}

func (n *node) empty() { clear(n.files); clear(n.kubeconfigs) }

func reader[T any](all map[string]T) func(string) (T, error) {
	return func(path string) (T, error) {
		if value, ok := all[path]; ok {
			return value, nil
		}
		return *new(T), fs.ErrNotExist
	}
}

func (n *node) disk() Disk { return Disk{reader(n.files), reader(n.kubeconfigs)} }

// expect wants no fault for "", and else a first one that begins so.
func expect(t *testing.T, faults Faults, want string) {
	t.Helper()
	var got []string
	for _, fault := range faults {
		got = append(got, fmt.Sprintf("%s: %s", map[bool]string{true: "fail", false: "warn"}[fault.Fatal], fault.Message))
		if fault.Remedy == "" {
			t.Errorf("%q has no remedy", fault.Message)
		}
	}
	if all := strings.Join(got, "\n"); (all == "") != (want == "") || !strings.HasPrefix(all, want) {
		t.Errorf("got\n%s\nwant\n%s", all, want)
	}
}

func TestReview(t *testing.T) {
	reissue := func(n *node, leaf string, without ...string) {
		n.put(leaf, n.cas[ClusterCA].issue(n.template(leaf, without...)))
	}
	for _, c := range []struct {
		name   string
		change func(*node)
		want   string
	}{
		{"all made beforehand", func(*node) {}, ""},
		{"a new node", (*node).empty, ""},
		{"only the CA", func(n *node) { n.empty(); n.put("ca", n.cas[ClusterCA]) }, ""},
		{"a whole external CA", func(n *node) { n.remove("ca.key", "front-proxy-ca.key", "etcd/ca.key") }, ""},
		{"an external CA without a leaf", func(n *node) { n.remove("ca.key", "apiserver.crt", "apiserver.key") }, "fail: /pki/apiserver.crt does not exist, and kubeadm cannot make it"},
		{"an external CA without a leaf's key", func(n *node) { n.remove("etcd/ca.key", "etcd/healthcheck-client.key") }, "fail: /pki/etcd/healthcheck-client.key does not exist"},
		{"an external CA without a kubeconfig", func(n *node) { n.remove("ca.key", "super-admin.conf") }, "fail: /etc/kubernetes/super-admin.conf does not exist"},
		{"an external CA without sa.key", func(n *node) { n.remove("ca.key", "sa.key") }, "fail: /pki/sa.key does not exist"},
		{"a key that nothing opens", func(n *node) { n.remove("etcd/healthcheck-client.key") }, "warn: /pki/etcd/healthcheck-client.key does not exist"},
		{"a key that is opened", func(n *node) { n.remove("apiserver.key") }, "fail: /pki/apiserver.key does not exist"},
		{"half a CA", func(n *node) { n.remove("ca.crt") }, "fail: /pki/ca.key is there without /pki/ca.crt"},
		{"half a leaf", func(n *node) { n.remove("apiserver.crt") }, "fail: /pki/apiserver.key is there without"},
		{"an empty CA", func(n *node) { n.files[dir+"ca.crt"] = nil }, "fail: /pki/ca.crt cannot be used: it holds no PEM certificate"},
		{"a CA that is none", func(n *node) { n.put("ca", pair{}.issue(user("ca"))) }, "fail: /pki/ca.crt is not a certificate authority"},
		{"an expired CA", func(n *node) { n.put("ca", pair{}.issue(expired(caTemplate("ca")))) }, "fail: /pki/ca.crt expired at 2026-05-31T23:00:00Z"},
		{"a CA with another key", func(n *node) { n.files[dir+"ca.key"] = newCA().private() }, "fail: /pki/ca.key is not the key of /pki/ca.crt"},
		{"another key of a CA that has nothing to sign", func(n *node) { n.files[dir+"etcd/ca.key"] = newCA().private() }, ""},
		{"a bundle to sign with", func(n *node) { n.files[dir+"ca.crt"] = append(n.files[dir+"ca.crt"], newCA().crt()...) }, "fail: /pki/ca.crt holds 2 certificates"},
		{"a bundle to trust", func(n *node) { n.files[dir+"ca.crt"], n.Signers = append(n.files[dir+"ca.crt"], newCA().crt()...), nil }, ""},
		{"leaves without their CA", func(n *node) { n.remove("etcd/ca.crt", "etcd/ca.key") }, "fail: /pki/etcd/server.crt is from an earlier CA"},
		{"etcd's leftovers beside an external one", func(n *node) { n.remove("etcd/ca.crt"); n.LocalEtcd = false }, ""},
		{"another signer", func(n *node) { n.put("apiserver", newCA().issue(n.template("apiserver"))) }, "fail: /pki/apiserver.crt is not signed by /pki/ca.crt"},
		{"an intermediate", func(n *node) {
			between := n.cas[ClusterCA].issue(caTemplate("between"))
			n.put("apiserver", between.issue(n.template("apiserver")))
			n.files[dir+"apiserver.crt"] = append(n.files[dir+"apiserver.crt"], between.crt()...)
		}, ""},
		{"an expired leaf", func(n *node) { n.put("apiserver", n.cas[ClusterCA].issue(expired(n.template("apiserver")))) }, "fail: /pki/apiserver.crt expired"},
		{"a clock that is behind", func(n *node) { n.Now = now.Add(-2 * time.Hour) }, "fail: /pki/ca.crt is not valid before"},
		{"a leaf with another key", func(n *node) { n.files[dir+"apiserver.key"] = newCA().private() }, "fail: /pki/apiserver.key is not the key of"},
		{"a client that may only serve", func(n *node) {
			n.put("apiserver-etcd-client", n.cas[EtcdCA].issue(&x509.Certificate{ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth}}))
		}, "fail: /pki/apiserver-etcd-client.crt lacks the extended key usage clientAuth"},
		{"another address", func(n *node) { reissue(n, "apiserver", "192.0.2.11") }, "fail: /pki/apiserver.crt is not valid for 192.0.2.11,"},
		{"another range of services", func(n *node) { reissue(n, "apiserver", "10.96.0.1") }, "fail: /pki/apiserver.crt is not valid for 10.96.0.1,"},
		{"a name that nothing dials", func(n *node) { n.Names.APIServer = []string{"extra.example"} }, "warn: /pki/apiserver.crt is not valid for extra.example,"},
		{"the same on a join", func(n *node) { n.Names.APIServer, n.Joins = []string{"extra.example"}, true }, "fail: /pki/apiserver.crt is not valid for extra.example,"},
		{"a certificate that a flag has replaced", func(n *node) { reissue(n, "apiserver", "192.0.2.11"); n.Opened = nil }, ""},
		{"sa.key alone", func(n *node) { n.remove("sa.pub") }, "fail: /pki/sa.pub does not exist"},
		{"sa.pub alone", func(n *node) { n.remove("sa.key") }, ""},
		{"another sa.pub", func(n *node) { n.files[dir+"sa.pub"] = newCA().public() }, "fail: /pki/sa.pub is not the public key"},
		{"a rotated sa.pub", func(n *node) { n.files[dir+"sa.pub"] = append(newCA().public(), n.files[dir+"sa.pub"]...) }, ""},
		{"a skipped phase", func(n *node) { n.empty(); n.SkipPhases = []string{"certs/etcd-ca"} }, ""},

		{"kubeconfigs of an earlier cluster", func(n *node) { clear(n.files) }, "fail: kubeadm will keep /etc/kubernetes/admin.conf, but it is from an earlier cluster"},
		{"a kubeconfig of another CA", func(n *node) { n.editAdmin(func(c *Kubeconfig) { c.CA = newCA().crt() }) }, "fail: kubeadm will keep /etc/kubernetes/admin.conf, but it trusts another CA"},
		{"a kubeconfig for an old address", func(n *node) { n.editAdmin(func(c *Kubeconfig) { c.Server = "https://192.0.2.50:6443" }) }, "fail: kubeadm will keep /etc/kubernetes/admin.conf, but its server is 192.0.2.50:6443"},
		{"a kubeconfig that names the server otherwise", func(n *node) {
			n.editAdmin(func(c *Kubeconfig) { c.Server, c.ServerName = "https://127.0.0.1:6443", "kubernetes" })
		}, ""},
		{"a kubeconfig with a token", func(n *node) { n.editAdmin(func(c *Kubeconfig) { c.Certificate = nil }) }, ""},
		{"an expired kubeconfig", func(n *node) { n.login("admin", n.cas[ClusterCA].issue(expired(user("a", "system:masters")))) }, "fail: kubeadm will keep /etc/kubernetes/admin.conf, but its client certificate expired"},
		{"an old administrator", func(n *node) { n.login("admin", n.cas[ClusterCA].issue(user("a", "system:masters"))) }, ""},
		{"a kubelet of another name", func(n *node) { n.login("kubelet", n.cas[ClusterCA].issue(user("system:node:old", "system:nodes"))) }, "fail: kubeadm will keep /etc/kubernetes/kubelet.conf, but its client certificate is for the user 'system:node:old'"},

		{"a kubelet's leftover", func(n *node) { n.empty(); n.files[kubeletPEM] = newCA().issue(user("system:node:node1")).crt() }, "fail: the kubelet will sign in with /kubelet/current.pem, which is from an earlier CA"},
		{"a kubelet's expired leftover", func(n *node) { n.files[kubeletPEM] = newCA().issue(expired(user("system:node:node1"))).crt() }, ""},
		{"a worker's leftover", func(n *node) {
			n.Joins, n.ControlPlane, n.ClusterCA = true, false, newCA().crt()
			n.files[kubeletPEM] = n.cas[ClusterCA].issue(user("system:node:node1", "system:nodes")).crt()
		}, "fail: the kubelet will sign in with /kubelet/current.pem, which is not signed by the cluster's CA"},
		{"a join that downloads", func(n *node) { n.empty(); n.Joins, n.Downloads, n.ClusterCA = true, true, newCA().crt() }, ""},
		{"a download over leftovers", func(n *node) { n.Joins, n.Downloads, n.ClusterCA = true, true, newCA().crt() }, "fail: /pki/apiserver.crt is not signed by the cluster's CA"},
		{"a copy from another cluster", func(n *node) { n.Joins, n.ClusterCA = true, newCA().crt() }, "fail: /pki/ca.crt is not the CA of the cluster"},
	} {
		t.Run(c.name, func(t *testing.T) {
			n := newNode()
			c.change(n)
			faults := ReviewKubeconfigs(n.Setup, n.disk()).Faults
			if n.ControlPlane {
				faults = append(ReviewCertificates(n.Setup, n.disk()).Faults, faults...)
			}
			expect(t, faults, c.want)
		})
	}
}

func TestOwnFile(t *testing.T) {
	n := newNode()
	n.files["/text"] = []byte("<html>")
	n.put("old", newCA().issue(expired(user("old"))))
	for _, c := range []struct {
		file OwnFile
		want string
	}{
		{OwnFile{Content: Trust, Path: dir + "ca.crt"}, ""},
		{OwnFile{Content: Trust, Path: "/absent"}, ""},
		{OwnFile{Content: Trust, Path: "/text"}, "fail: --flag needs a PEM file"},
		{OwnFile{Content: SigningKey, Path: dir + "sa.pub"}, "fail: --flag needs a PEM file"},
		{OwnFile{Content: VerifyingKeys, Path: dir + "sa.key"}, ""},
		{OwnFile{Content: Identity, Path: dir + "apiserver.crt", KeyPath: dir + "apiserver.key", Dialled: []string{"192.0.2.11"}}, ""},
		{OwnFile{Content: Identity, Path: dir + "apiserver.crt", KeyPath: dir + "ca.key"}, "fail: --flag cannot be loaded"},
		{OwnFile{Content: Identity, Path: dir + "apiserver.crt", Dialled: []string{"192.0.2.12"}}, "fail: --flag names /pki/apiserver.crt, which is not valid for 192.0.2.12"},
		{OwnFile{Content: Identity, Path: dir + "old.crt", KeyPath: dir + "old.key"}, "warn: --flag names /pki/old.crt, which expired"},
	} {
		c.file.By = "--flag"
		expect(t, c.file.Review(n.disk(), now), c.want)
	}
}
