package patched_test

import (
	"encoding/json"
	"testing"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/patched"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

func asJSON(t *testing.T, n *yamldoc.Node) []byte {
	t.Helper()
	text, err := json.Marshal(n.Value())
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestTheResultIsThatOfKubeadmsLibrary(t *testing.T) {
	for _, c := range [][2]string{
		{"merge", `{"metadata": {"labels": {"a": "b", "tier": null}}, "spec": {"volumes": [{"name": "a"}], "dnsConfig": {"searches": null}}}`},
		{"json", `[{"op": "add", "path": "/spec/containers/0/command/-", "value": "--v=2"}, {"op": "remove", "path": "/spec/priority"}]`},
		{"json", `[{"op": "add", "path": "/spec/containers/0", "value": {"name": "a"}}, {"op": "replace", "path": "/spec/containers/-1/image", "value": "b"}]`},
		{"json", `[{"op": "copy", "from": "/metadata/labels", "path": "/spec/nodeSelector"}, {"op": "add", "path": "/spec/nodeSelector/a~1b", "value": "c"}]`},
		{"json", `[{"op": "move", "from": "/spec/containers/0/startupProbe", "path": "/spec/containers/0/livenessProbe"}]`},
	} {
		base := asJSON(t, patched.Default("etcd", 34).Root)
		want, err := jsonpatch.MergePatch(base, []byte(c[1]))
		if operations, isList := jsonpatch.DecodePatch([]byte(c[1])); isList == nil {
			want, err = operations.Apply(base)
		}
		file := input.Parse("etcd+"+c[0]+".json", []byte(c[1]), "")
		if got := asJSON(t, patched.Object("etcd", []*input.File{file}, 34)); err != nil || !jsonpatch.Equal(got, want) {
			t.Errorf("%s:\n got %s\nwant %s (%v)", c[1], got, want, err)
		}
	}
}

func TestFlagsAndMountsComeFromEveryPatchForTheTarget(t *testing.T) {
	var files []*input.File
	for _, file := range [][2]string{
		{"etcd.yaml", "spec: {containers: [{name: etcd, args: [--other=1]}]}"},
		{"kube-scheduler.yml", "spec: {containers: [{name: kube-scheduler, args: [--skipped=1]}]}"},
		{"kube-scheduler0.yaml", "spec: {containers: [{name: kube-scheduler, volumeMounts: [{name: a, mountPath: /a}]}, {name: sidecar}]}"},
		{"kube-scheduler1.yaml", "spec: {containers: [{name: sidecar, $patch: delete}]}"},
		{"kube-scheduler2+json.yaml", "[{op: add, path: /spec/containers/0/command/-, value: --config=/a/b}]"},
	} {
		files = append(files, input.Parse(file[0], []byte(file[1]), input.AsPatchDirectory))
	}
	container := patched.Container(patched.Object("kube-scheduler", files, 34), "kube-scheduler")
	if flags, _ := model.ReadContainer(container, catalog.Scheduler); len(flags) != 1 || flags.Value("config") != "/a/b" {
		t.Errorf("flags: %+v", flags)
	}
	if mounts := container.Get("volumeMounts").Items(); len(mounts) != 2 || mounts[0].Get("mountPath").Str() != "/a" {
		t.Errorf("mounts: %s", asJSON(t, container.Get("volumeMounts")))
	}
}
