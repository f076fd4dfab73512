package preflight_test

import (
	"crypto/tls"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/etcd"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

// The lab has etcd 3.6 with TLS. This one tells its quota only as a metric, and speaks plain HTTP.
func TestAnOldEtcdIsUnderstood(t *testing.T) {
	program := harness.Etcd(t)
	if !harness.Isolate(t) {
		return
	}
	const endpoint = "http://127.0.0.1:2379"
	harness.Start(t, exec.Command(program, "--data-dir=/run/etcd", "--quota-backend-bytes=1048576", "--listen-client-urls="+endpoint, "--advertise-client-urls="+endpoint)).
		MustLog(t, "ready to serve client requests")
	etcdctl := func(args ...string) bool {
		return harness.Run(t, exec.Command(filepath.Join(filepath.Dir(program), "etcdctl"), args...)).Status == 0
	}
	etcdctl("member", "add", "lost", "--learner", "--peer-urls=http://192.0.2.99:2380")
	for range 20 {
		etcdctl("put", "filler", strings.Repeat("x", 100_000))
	}

	cluster := etcd.Survey{Endpoints: []string{endpoint}, Credentials: &tls.Config{}, Timeout: 10 * time.Second}.Examine()
	if s := cluster.Statuses[endpoint]; !s.Answers() || !s.HasLeader || s.Quota != 1<<20 || s.Size < 1<<19 || !slices.Equal(s.Alarms, []string{"NOSPACE"}) {
		t.Errorf("the status is %+v", s)
	}
	lost := slices.IndexFunc(cluster.Members, func(m etcd.Member) bool { return m.Learner && m.Name == "" })
	if len(cluster.Members) != 2 || lost < 0 || cluster.Members[lost].PeerURLs[0] != "http://192.0.2.99:2380" || !etcdctl("member", "remove", cluster.Members[lost].ID) {
		t.Errorf("the members are %+v", cluster.Members)
	}
}
