package role

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/peer"
)

func TestHostsAndTheirRoles(t *testing.T) {
	type groups = map[string][]string
	kubespray := groups{"all": {"bastion", "w", "e", "b", "a"}, controlPlaneGroup: {"a", "b"}, nodeGroup: {"w", "a"}, etcdGroup: {"e", "a"}}
	for name, c := range map[string]struct {
		in   Inventory
		want string
	}{
		"kubespray":      {Inventory{Groups: kubespray, Batch: []string{"w"}, EtcdOnHosts: true}, "a:first-control-plane b:control-plane e:etcd w:worker"},
		"kubeadm's etcd": {Inventory{Groups: kubespray, Batch: []string{"w"}}, "a:first-control-plane b:control-plane e:node? w:worker"},
		"named fleet":    {Inventory{Groups: kubespray, Batch: []string{"w"}, Fleet: []string{"b"}}, "b:control-plane w:worker"},
		"the play":       {Inventory{Groups: groups{"all": {"x", "y", "db"}}, Play: []string{"x", "y"}, Batch: []string{"y"}}, "x:node y:node"},
		"limited":        {Inventory{Groups: groups{"all": {"x", "localhost", "db"}}, Play: []string{"x"}, Batch: []string{"x"}, Limited: true}, "x:node db:node?"},
		"guessed":        {Inventory{Groups: groups{"k8s_control_plane_nodes": {"y"}, "masters": {"y"}}, Play: []string{"x", "y"}}, "y:first-control-plane x:node"},
		"two guesses":    {Inventory{Groups: groups{"master": {"x"}, "controlplane": {"y"}}, Play: []string{"x", "y"}}, "x:node y:node"},
		"no guess":       {Inventory{Groups: groups{"mysql_masters": {"x"}}, Play: []string{"x"}}, "x:node"},
	} {
		c.in.ControlPlaneGroup = controlPlaneGroup
		controlPlanes, _, err := c.in.controlPlanes()
		var got []string
		for _, host := range c.in.hosts(controlPlanes) {
			got = append(got, host.Name+":"+host.Role+map[bool]string{true: "?"}[host.Bystander])
		}
		if err != nil || strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %q (%v), want %q", name, got, err, c.want)
		}
	}
}

func TestJoinsFollowTheClusterAsItComesUp(t *testing.T) {
	w := newWorld(t, 1, 2)
	w.Network, w.Batch = false, []string{"cp1", "w1"}
	w.play(t)
	if part := w.parts["w1"]; part.Founder != "cp1" || string(part.Stores) != "the documents" || w.parts["cp1"].Founder != "" {
		t.Errorf("before the init, the parts are %+v", w.parts)
	}
	w.stations["cp1"].Joined, w.Batch = true, []string{"w2"}
	report := w.play(t)
	if w.parts["w2"].Founder != "" || len(report.Operations[preflight.Join]) != 2 {
		t.Errorf("after the init, the parts are %+v and the operations %v", w.parts, report.Operations)
	}
	if diff := cmp.Diff(map[string]int{"cp1": 2, "w1": 1, "w2": 2}, w.visits); diff != "" {
		t.Errorf("visits:\n%s", diff)
	}
}

func TestASecondRunStartsAfresh(t *testing.T) {
	w := newWorld(t, 1, 1)
	w.spoil(peer.Dropped, ">w1")
	w.play(t)
	w.spoil(peer.Dropped, "nothing")
	w.gone["w1"], w.Batch = "check", []string{"cp1"}
	if got := summary(w.play(t)); got != "warn NotCompared w1" {
		t.Errorf("got %q", got)
	}
}

func TestABatchAnswersOnlyForWhatItNeeds(t *testing.T) {
	for batch, want := range map[string]string{"w1": "[]", "w2": "[PortReachable]", "cp1": "[]", "w3": "[]"} {
		w := newWorld(t, 1, 9)
		w.spoil(peer.Dropped, ">w2:10250")
		w.Batch = []string{batch}
		w.play(t)
		if got := fmt.Sprint(w.run.VerdictOn(batch).Failed); got != want || w.visits["w7"] != 1 {
			t.Errorf("%s fails %s, and w7 is visited %d times", batch, got, w.visits["w7"])
		}
	}
	w := newWorld(t, 1, 9)
	w.spoil(peer.Dropped, ">cp1:6443")
	w.Batch = []string{"cp1"}
	if w.play(t); !slices.Equal(w.run.VerdictOn("cp1").Failed, []string{"PortReachable"}) {
		t.Errorf("a control plane that nobody reaches has the verdict %+v", w.run.VerdictOn("cp1"))
	}
}

func TestPartsSetTheOptions(t *testing.T) {
	for name, c := range map[string]struct {
		part        Part
		given, want preflight.Options
	}{
		"first upgrade":   {Part{Role: preflight.FirstControlPlane}, preflight.Options{Operation: Upgrade}, preflight.Options{Operation: preflight.UpgradeApply, Role: preflight.FirstControlPlane}},
		"other upgrade":   {Part{Role: preflight.Worker}, preflight.Options{Operation: Upgrade}, preflight.Options{Operation: preflight.UpgradeNode, Role: preflight.Worker}},
		"outside":         {Part{Outside: true}, preflight.Options{Operation: Upgrade, PullImages: true, EtcdLatency: true}, preflight.Options{Operation: preflight.Auto, ConfigOptional: true}},
		"file over guess": {Part{Role: preflight.ControlPlane, Guessed: true}, preflight.Options{Config: "f"}, preflight.Options{Config: "f", Role: preflight.AnyNode}},
	} {
		if got := c.part.apply(c.given); fmt.Sprint(got) != fmt.Sprint(c.want) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
