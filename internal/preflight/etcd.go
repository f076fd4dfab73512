package preflight

import (
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/version"

	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// EtcdAccess says how to reach an external etcd.
type EtcdAccess struct {
	Endpoints                 []string
	CAFile, CertFile, KeyFile string
}

func (p *Plan) etcdAccess() EtcdAccess {
	external := p.cluster.Cluster.Get("etcd.external")
	endpoints := external.Get("httpEndpoints").Strings()
	if len(endpoints) == 0 {
		endpoints = external.Get("endpoints").Strings()
	}
	return EtcdAccess{endpoints, external.Get("caFile").Str(), external.Get("certFile").Str(), external.Get("keyFile").Str()}
}

// externalEtcd returns what to ask for its version. kubeadm asks only on init.
func (p *Plan) externalEtcd() EtcdAccess {
	if !p.is(Init) || p.isBare() {
		return EtcdAccess{}
	}
	return p.etcdAccess()
}

func (j *judge) externalEtcdVersion() {
	const name = "ExternalEtcdVersion"
	if j.Step != Init || !j.ControlPlane || j.hasLocalEtcd() || j.leftToInstaller(name) || j.onlyForNewNodes(name) {
		return
	}
	j.skip(name, "no file names the endpoints of etcd")
	oldest := j.Kubeadm.oldestExternalEtcd()
	for _, endpoint := range j.externalEtcd().Endpoints {
		answer := j.EtcdVersions[endpoint]
		switch found, err := version.ParseSemantic(answer.Value); {
		case answer.Err != nil:
			j.fail(name, "etcd at %s cannot be asked for its version: %v", endpoint, answer.Err)
		case err != nil:
			j.fail(name, "etcd at %s gives no version but %s", endpoint, words.Quote(answer.Value))
		case found.LessThan(version.MustParseSemantic(oldest)):
			j.fail(name, "etcd at %s is %s, and kubeadm needs %s or later", endpoint, found, strings.TrimSuffix(oldest, "-0"))
		default:
			j.pass(name, "etcd at %s is %s", endpoint, found)
		}
	}
}

// downloadsCertificates reports whether a join has a certificate key, or may yet be given one.
func (p *Plan) downloadsCertificates() bool {
	return p.is(Join) && (p.File.Join == nil || !p.File.Join.Get("controlPlane.certificateKey").IsZero())
}

// etcdCertificates lists the files for an external etcd that have to be on the host.
func (p *Plan) etcdCertificates() []string {
	if !p.ControlPlane || p.IsUpgrade() || p.downloadsCertificates() {
		return nil
	}
	access := p.etcdAccess()
	return slices.DeleteFunc([]string{access.CAFile, access.CertFile, access.KeyFile}, func(path string) bool { return path == "" })
}

func (j *judge) externalEtcdCertificates() {
	j.filesExist("ExternalEtcdClientCertificates", j.etcdCertificates())
}

func (j *judge) etcdLatency() {
	const name, limit = "EtcdDiskLatency", 10 * time.Millisecond
	switch {
	case !j.runsEtcd():
	case !j.EtcdLatency:
		j.skip(name, "the disk is timed only with etcd_latency")
	case !j.unknown(name, Warn, j.SyncTimes.Err):
		times := slices.Sorted(slices.Values(j.SyncTimes.Value))
		p99, status := times[(len(times)*99+99)/100-1], Pass
		if p99 >= limit {
			status = Warn
		}
		j.add(Result(name, status, "the 99th percentile of %d synced writes at %s is %s, and etcd wants under %s",
			len(times), j.etcdDataDir(), p99.Round(10*time.Microsecond), limit))
	}
}
