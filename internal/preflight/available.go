package preflight

import (
	"errors"
	"net"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/kubeadm-lint/kubeadm-lint/internal/checkname"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
)

// KubeletPort is the port that kubeadm tries, whatever the kubelet is configured with.
const KubeletPort = 10250

type port struct {
	host   string
	number int
	user   string
}

func (p port) address() string { return net.JoinHostPort(p.host, strconv.Itoa(p.number)) }

// ports lists those that have to be free. From 1.37 kubeadm tries each on the address that its program will use.
func (p *Plan) ports(network Network) []port {
	var ports []port
	if p.ControlPlane {
		ports = []port{
			{p.args("apiServer").Value("bind-address"), p.bindPort(), "the API server"},
			{p.args("scheduler").Value("bind-address"), 10259, "the scheduler"},
			{p.args("controllerManager").Value("bind-address"), 10257, "the controller manager"},
		}
	}
	if p.hasLocalEtcd() {
		host := p.args("apiServer").Value("advertise-address")
		if address, ok := p.ownAddress(network); ok && host == "" {
			host = address.String()
		}
		ports = append(ports, port{host, 2379, "etcd"}, port{host, 2380, "etcd"})
	}
	for i := range ports {
		if p.Kubeadm.Release < 37 {
			ports[i].host = ""
		}
	}
	return append(ports, port{"", KubeletPort, "the kubelet"})
}

func (j *judge) freePorts() {
	for _, port := range j.ports(j.Network.Value) {
		name, probe := "Port-"+strconv.Itoa(port.number), j.Ports[port.address()]
		switch {
		case j.onlyForNewNodes(name):
		case probe.Err == nil:
			j.pass(name, "port %d is free for %s", port.number, port.user)
		case !errors.Is(probe.Err, syscall.EADDRINUSE):
			j.add(Result(name, Fail, "%s cannot use port %d: %v", port.user, port.number, probe.Err).
				WithRemedy("give it an address that this host has"))
		case port.user == "etcd":
			j.etcdLeftover(Result(name, Fail, "port %d is in use%s, and etcd needs it", port.number, by(probe.Value)))
		default:
			j.fail(name, "port %d is in use%s, and %s needs it", port.number, by(probe.Value), port.user)
		}
	}
}

func by(holder string) string {
	if holder == "" {
		return ""
	}
	return " by " + holder
}

// etcdLeftover records that something is in the way of a local etcd. Where nothing says that there will be one,
// an etcd that runs outside a static pod suggests that there will not.
func (j *judge) etcdLeftover(check Check) {
	heldByEtcd := func(p port) bool { return strings.HasPrefix(j.Ports[p.address()].Value, "etcd ") }
	if j.etcdIsUntold() && slices.ContainsFunc(j.ports(j.Network.Value), heldByEtcd) && j.Paths[Manifest("etcd")].Missing() {
		check.Status = Warn
		check.Message += " unless the cluster's etcd is external"
		check.Remedy = "say where etcd runs with the option etcd"
	}
	j.add(check)
}

// Manifest returns the path of a static pod.
func Manifest(component string) string { return model.ManifestDir + "/" + component + ".yaml" }

func controlPlaneManifests() []string {
	return []string{Manifest("kube-apiserver"), Manifest("kube-controller-manager"), Manifest("kube-scheduler")}
}

// unwrittenFiles lists the files that must not exist yet.
func (p *Plan) unwrittenFiles() []string {
	var files []string
	if p.Step == Join {
		files = []string{KubeletConf, "/etc/kubernetes/bootstrap-kubelet.conf"}
	}
	switch {
	case p.IsUpgrade():
	case p.ControlPlane:
		files = append(append(files, controlPlaneManifests()...), Manifest("etcd"))
	case p.Step == Join:
		files = append(files, p.caCertPath())
	}
	return files
}

func (j *judge) freePaths() {
	for _, path := range j.unwrittenFiles() {
		name, probe := checkname.ForPath("FileAvailable", path), j.Paths[path]
		switch {
		case j.onlyForNewNodes(name):
		case probe.Missing():
			j.pass(name, "%s does not exist yet", path)
		case !j.unknown(name, Fail, probe.Err):
			j.fail(name, "%s exists, and kubeadm has to create it", path)
		}
	}
	if !j.hasLocalEtcd() {
		return
	}
	dir := j.etcdDataDir()
	name, probe := checkname.ForPath("DirAvailable", dir), j.Paths[dir]
	switch {
	case j.onlyForNewNodes(name):
	case probe.Missing() || probe.Value.Mode.IsDir() && len(probe.Value.Entries) == 0:
		j.pass(name, "%s is empty or does not exist", dir)
	case j.unknown(name, Fail, probe.Err):
	case !probe.Value.Mode.IsDir():
		j.fail(name, "%s is a file, and etcd needs an empty directory", dir)
	default:
		j.etcdLeftover(Result(name, Fail, "%s holds %s, and etcd needs it empty", dir, strings.Join(probe.Value.Entries, ", ")))
	}
}

func (p *Plan) upgradedManifests() []string {
	if !p.is(UpgradeApply) {
		return nil
	}
	return controlPlaneManifests()
}

func (j *judge) staticPodManifests() {
	j.filesExist("StaticPodManifest", j.upgradedManifests())
}

func (j *judge) filesExist(name string, paths []string) {
	for _, path := range paths {
		switch probe := j.Paths[path]; {
		case j.leftToInstaller(name):
		case probe.Missing():
			j.fail(name, "%s does not exist", path)
		case !j.unknown(name, Fail, probe.Err):
			j.pass(name, "found %s", path)
		}
	}
}
