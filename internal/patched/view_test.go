package patched

import (
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
)

const configuration = `apiVersion: kubeadm.k8s.io/v1beta4
kind: InitConfiguration
patches: {directory: /patches}
---
apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
scheduler:
  extraArgs: [{name: v, value: "2"}]
  extraVolumes: [{name: a, hostPath: /a, mountPath: /a}]
`

func patchedView(name, patch string) *model.View {
	view := model.NewView(input.Parse("", []byte(configuration), ""), version.NewTarget(34, 34))
	return View(view, []*input.File{input.Parse(name, []byte(patch), input.AsPatchDirectory)}, nil)
}

func TestAPatchCountsTheWordsAsKubeadmWritesThem(t *testing.T) {
	view := patchedView("kube-scheduler+json.yaml", `
- {op: remove, path: /spec/containers/0/command/3}
- {op: add, path: /spec/containers/0/args, value: [--profiling, --config, /b/file]}
- {op: add, path: /spec/containers/0/volumeMounts/-, value: {name: a, mountPath: /b, subPath: sub}}`)
	line := view.CommandLine(catalog.Scheduler)
	var got []string
	for _, arg := range line.Args[2:] {
		word := wordOf(arg)
		if arg.Entry != nil {
			word += "@" + arg.Entry.Path()
		}
		got = append(got, word)
	}
	const want = "--kubeconfig=/etc/kubernetes/scheduler.conf --leader-elect=true --v=2@scheduler.extraArgs[0] " +
		"--profiling=true@spec.containers[0].args[0] --config=/b/file@spec.containers[0].args[1]"
	if strings.Join(got, " ") != want || view.HasPatches() {
		t.Errorf("got %s, and HasPatches is %v", got, view.HasPatches())
	}
	if _, onNode, _ := view.MountsOf(line).Holder("/b/file"); onNode != "/a/sub/file" {
		t.Errorf("the file is %s on the node", onNode)
	}
}

func TestAWrapperLeavesTheDoubt(t *testing.T) {
	if !patchedView("kube-scheduler.yaml", "spec: {containers: [{name: kube-scheduler, command: [sh, -c, x]}]}").HasPatches() {
		t.Error("the command line is taken as known")
	}
}
