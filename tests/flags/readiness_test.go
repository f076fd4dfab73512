package flags

import (
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

func TestAGateWithoutItsAPIKeepsTheServerUnreadyUntilTheRemedyIsFollowed(t *testing.T) {
	gates := map[string][]string{harness.Reference: {"PodCertificateRequest"}}
	if harness.Full() {
		gates = map[string][]string{
			"1.32.3":          {"DynamicResourceAllocation", "MultiCIDRServiceAllocator"},
			harness.Reference: {"CoordinatedLeaderElection", "MutatingAdmissionPolicy", "PodCertificateRequest", "StorageVersionAPI"},
		}
	}
	for version, names := range gates {
		t.Run(version, func(t *testing.T) {
			s := newSubject(t, catalog.APIServer, version)
			if !harness.Isolate(t) {
				return
			}
			s.prepare(t)
			for i, name := range names {
				bad := trial{{gatesFlag, name + "=true"}, {"etcd-prefix", "/" + strconv.Itoa(i)}}
				errors := s.errors(t, bad)
				if len(errors) != 1 || errors[0].Rule != "gate-needs-api" {
					t.Fatalf("%s: got %+v", name, errors)
				}
				good := append(trial{{"runtime-config", strings.Fields(errors[0].Hint)[1]}}, bad...)
				took, ready := s.becomesReady(t, good, 2*time.Minute)
				if !ready || len(s.errors(t, good)) > 0 {
					t.Fatalf("%s: ready is %t, and the errors are %+v", good, ready, s.errors(t, good))
				}
				if _, ready := s.becomesReady(t, bad, 2*took); ready {
					t.Errorf("false error: the API server gets ready with %s", bad)
				}
			}
		})
	}
}

// The scene file-turns-off-a-need has the APIs that only kubeadm or another component misses.
func TestTheServerNeverGetsReadyWithoutAnAPIThatItWatches(t *testing.T) {
	apis := []string{"v1"}
	if harness.Full() {
		apis = append(apis, "admissionregistration.k8s.io/v1", "apiextensions.k8s.io/v1", "apiregistration.k8s.io/v1", "discovery.k8s.io/v1",
			"networking.k8s.io/v1", "node.k8s.io/v1", "resource.k8s.io/v1", "scheduling.k8s.io/v1", "storage.k8s.io/v1")
	}
	s := newSubject(t, catalog.APIServer, harness.Reference)
	if !harness.Isolate(t) {
		return
	}
	s.prepare(t)
	good := trial{{"runtime-config", "batch/v1=false,autoscaling/v2=false"}}
	took, ready := s.becomesReady(t, good, 2*time.Minute)
	if !ready || len(s.errors(t, good)) > 0 {
		t.Fatalf("%s: ready is %t, and the errors are %+v", good, ready, s.errors(t, good))
	}
	for _, api := range apis {
		bad := trial{{"runtime-config", api + "=false"}}
		if _, ready := s.becomesReady(t, bad, 2*took); ready || len(s.errors(t, bad)) != 1 {
			t.Errorf("%s: ready is %t, and the errors are %+v", bad, ready, s.errors(t, bad))
		}
	}
}

func (s *subject) becomesReady(t *testing.T, one trial, patience time.Duration) (time.Duration, bool) {
	begun := time.Now()
	server := harness.Start(t, exec.Command(s.program, s.arguments(t, one)...))
	defer server.Stop()
	api := harness.Connect(t, harness.SuperAdminConf)
	for time.Since(begun) < patience && server.Survives(250*time.Millisecond) {
		if api.Try("GET", "/readyz", nil, nil) == nil {
			return time.Since(begun), true
		}
	}
	return 0, false
}
