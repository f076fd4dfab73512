package model

import (
	"net"
	"path"
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/phases/controlplane/manifests.go
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/phases/etcd/local.go

// The kubeconfigs that kubeadm writes for the components.
const (
	controllerManagerKubeconfig = "/etc/kubernetes/controller-manager.conf"
	schedulerKubeconfig         = "/etc/kubernetes/scheduler.conf"
)

// ownArguments collects the arguments that kubeadm passes unasked.
type ownArguments struct {
	*View
	args                  Args
	section, certificates *yamldoc.Node
}

func (v *View) ownArguments(c *CommandLine, given Args) Args {
	o := ownArguments{View: v, args: make(Args, 0, 32), section: c.Section, certificates: v.Cluster.Value("certificatesDir")}
	switch c.Component {
	case catalog.APIServer:
		o.apiServer(given)
	case catalog.ControllerManager:
		o.controllerManager()
	case catalog.Scheduler:
		o.client(schedulerKubeconfig)
	default:
		o.etcd()
	}
	return o.args
}

// add gives an argument the place of the field that it comes from. It is unknown if that field is.
func (o *ownArguments) add(name, value string, from *yamldoc.Node) {
	arg := Arg{Name: name, Value: value, NameNode: from, ValueNode: from.Instead(yamldoc.String, value)}
	if from.Broken {
		arg = arg.unknown()
	}
	o.args = append(o.args, arg)
}

func (o *ownArguments) fixed(name, value string) { o.add(name, value, o.section) }

func (o *ownArguments) field(name string, from *yamldoc.Node) { o.add(name, from.Str(), from) }

func (o *ownArguments) certificate(name, file string) {
	o.add(name, path.Join(o.certificates.Str(), file), o.certificates)
}

// orFromHost returns a field that kubeadm fills in from the machine, as unknown if it does.
func orFromHost(n *yamldoc.Node, fromHost bool) *yamldoc.Node {
	if fromHost {
		n = n.Instead(yamldoc.String, "")
		n.Broken = true
	}
	return n
}

// AdvertiseAddress returns that of the first node. It is broken where the file leaves it to the machine.
func (v *View) AdvertiseAddress() *yamldoc.Node {
	n := v.Init.LocalEndpoint().Get("advertiseAddress")
	address, ok := ParseIP(n.Str())
	return orFromHost(n, !ok || address.IsUnspecified())
}

func (o *ownArguments) loopback() string {
	if strings.Contains(o.AdvertiseAddress().Str(), ":") {
		return "::1"
	}
	return "127.0.0.1"
}

func etcdURL(scheme, host string, port int) string {
	return scheme + "://" + net.JoinHostPort(host, strconv.Itoa(port))
}

func (o *ownArguments) apiServer(given Args) {
	domain := o.Cluster.Value("networking.dnsDomain")
	o.field("advertise-address", o.AdvertiseAddress())
	o.add("secure-port", strconv.FormatInt(o.Init.BindPort(), 10), o.Init.LocalEndpoint().Get("bindPort"))
	o.field("service-cluster-ip-range", o.Cluster.Value("networking.serviceSubnet"))
	o.add("service-account-issuer", "https://kubernetes.default.svc."+domain.Str(), domain)
	o.fixed("allow-privileged", "true")
	o.fixed("enable-admission-plugins", "NodeRestriction")
	o.fixed("enable-bootstrap-token-auth", "true")
	o.fixed("kubelet-preferred-address-types", "InternalIP,ExternalIP,Hostname")
	o.fixed("requestheader-allowed-names", "front-proxy-client")
	o.fixed("requestheader-extra-headers-prefix", "X-Remote-Extra-")
	o.fixed("requestheader-group-headers", "X-Remote-Group")
	o.fixed("requestheader-username-headers", "X-Remote-User")
	o.certificate("client-ca-file", "ca.crt")
	o.certificate("kubelet-client-certificate", "apiserver-kubelet-client.crt")
	o.certificate("kubelet-client-key", "apiserver-kubelet-client.key")
	o.certificate("proxy-client-cert-file", "front-proxy-client.crt")
	o.certificate("proxy-client-key-file", "front-proxy-client.key")
	o.certificate("requestheader-client-ca-file", "front-proxy-ca.crt")
	o.certificate("service-account-key-file", "sa.pub")
	o.certificate("service-account-signing-key-file", "sa.key")
	o.certificate("tls-cert-file", "apiserver.crt")
	o.certificate("tls-private-key-file", "apiserver.key")
	if _, structured := given.lastNamed("authorization-config"); !structured {
		o.fixed("authorization-mode", "Node,RBAC")
	}
	o.etcdClient()
}

func (o *ownArguments) etcdClient() {
	if external := o.Cluster.Get("etcd.external"); external.IsSet() {
		o.add("etcd-servers", strings.Join(external.Get("endpoints").Strings(), ","), external.Get("endpoints"))
		if ca := external.Get("caFile"); !ca.IsZero() {
			o.field("etcd-cafile", ca)
		}
		if cert, key := external.Get("certFile"), external.Get("keyFile"); !cert.IsZero() && !key.IsZero() {
			o.field("etcd-certfile", cert)
			o.field("etcd-keyfile", key)
		}
		return
	}
	servers, from := etcdURL("https", o.loopback(), EtcdClientPort), o.section
	if advertised, ok := ArgsOf(o.Cluster.Get("etcd.local.extraArgs")).lastNamed("advertise-client-urls"); ok {
		servers, from = advertised.mergedWith(servers), advertised.ValueNode
	}
	o.add("etcd-servers", servers, from)
	o.certificate("etcd-cafile", "etcd/ca.crt")
	o.certificate("etcd-certfile", "apiserver-etcd-client.crt")
	o.certificate("etcd-keyfile", "apiserver-etcd-client.key")
}

// client adds what the controller manager and the scheduler have in common.
func (o *ownArguments) client(kubeconfig string) {
	o.fixed("bind-address", "127.0.0.1")
	o.fixed("leader-elect", "true")
	o.fixed("kubeconfig", kubeconfig)
	o.fixed("authentication-kubeconfig", kubeconfig)
	o.fixed("authorization-kubeconfig", kubeconfig)
}

func (o *ownArguments) controllerManager() {
	o.client(controllerManagerKubeconfig)
	o.fixed("controllers", "*,bootstrapsigner,tokencleaner")
	o.fixed("use-service-account-credentials", "true")
	o.field("cluster-name", o.Cluster.Value("clusterName"))
	o.certificate("client-ca-file", "ca.crt")
	o.certificate("cluster-signing-cert-file", "ca.crt")
	o.certificate("cluster-signing-key-file", "ca.key")
	o.certificate("requestheader-client-ca-file", "front-proxy-ca.crt")
	o.certificate("root-ca-file", "ca.crt")
	o.certificate("service-account-private-key-file", "sa.key")
	if pods := o.Cluster.Get("networking.podSubnet"); !pods.IsZero() {
		o.add("allocate-node-cidrs", "true", pods)
		o.field("cluster-cidr", pods)
		o.field("service-cluster-ip-range", o.Cluster.Value("networking.serviceSubnet"))
	}
}

func (o *ownArguments) etcd() {
	address, name := o.AdvertiseAddress(), o.Init.Get("nodeRegistration.name")
	name = orFromHost(name, name.Str() == "")
	clientURL, peerURL := etcdURL("https", address.Str(), EtcdClientPort), etcdURL("https", address.Str(), EtcdPeerPort)
	o.field("name", name)
	o.field("data-dir", o.EtcdDataDir())
	o.add("advertise-client-urls", clientURL, address)
	o.add("listen-client-urls", etcdURL("https", o.loopback(), EtcdClientPort)+","+clientURL, address)
	o.add("listen-peer-urls", peerURL, address)
	o.add("initial-advertise-peer-urls", peerURL, address)
	o.add("initial-cluster", name.Str()+"="+peerURL, orFromHost(address, name.Broken))
	o.fixed("listen-metrics-urls", etcdURL("http", o.loopback(), EtcdMetricsPort))
	o.fixed("client-cert-auth", "true")
	o.fixed("peer-client-cert-auth", "true")
	o.fixed("snapshot-count", "10000")
	o.certificate("cert-file", "etcd/server.crt")
	o.certificate("key-file", "etcd/server.key")
	o.certificate("trusted-ca-file", "etcd/ca.crt")
	o.certificate("peer-cert-file", "etcd/peer.crt")
	o.certificate("peer-key-file", "etcd/peer.key")
	o.certificate("peer-trusted-ca-file", "etcd/ca.crt")
	if catalog.OnlyEtcd36Arguments.In(o.Kubeadm) || catalog.Etcd36Arguments.In(o.Kubeadm) && etcdMinor(o.EtcdTag()) >= 6 {
		o.fixed("feature-gates", "InitialCorruptCheck=true")
		o.fixed("watch-progress-notify-interval", "5s")
	} else {
		o.fixed("experimental-initial-corrupt-check", "true")
		o.fixed("experimental-watch-progress-notify-interval", "5s")
	}
}
