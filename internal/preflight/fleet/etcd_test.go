package fleet

import (
	"net/netip"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
)

func TestWhatAMemberSeesOfEtcdStopsJoins(t *testing.T) {
	for want, obstacle := range map[string]preflight.Obstacle{
		"fail EtcdBlocksJoin b":   {},
		"fail EtcdBlocksJoin b,d": {StopsWorkers: true},
		"":                        {Spares: "2001:db8::2"},
	} {
		// a is a member, b a control plane that cannot ask etcd, c one that has, and d a worker.
		f := healthy(4)
		f.Checked["a"].Operation, f.Checked["a"].Profile.Obstacles = preflight.Member, []preflight.Obstacle{obstacle}
		f.Checked["b"].Checks = []preflight.Check{{Name: "EtcdMembers", Status: preflight.Skip}}
		f.Checked["c"].Checks = []preflight.Check{{Name: "EtcdMembers", Status: preflight.Pass}}
		f.Stations = map[string]*preflight.Station{"b": {Configured: true, Services: map[preflight.Service]preflight.Contact{
			preflight.EtcdPeerService: {At: netip.MustParseAddrPort("[2001:db8::2]:2380")},
		}}}
		if got := rowsOf(Compare(f, nil)); got != want {
			t.Errorf("with %+v: got %q, want %q", obstacle, got, want)
		}
	}
}
