package files

import (
	"path"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

var patchedPods = &check.Check{
	Name: "PatchedPods", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "The static pods can run on this node as your patches leave them: their user can read the keys that kubeadm writes, and their seccomp profile exists. " +
		"On an init they need no RuntimeClass, and their nodeSelector asks for no label that the kubelet lacks.",
	Remedy: "take the setting out of the patch",
	When:   check.ControlPlaneSetUp,
	Needs:  []check.Need{facts.Path},
	Judge:  judgePatchedPods,
}

func judgePatchedPods(h *check.Host) {
	if h.OnlyForNewNodes() {
		return
	}
	for _, component := range model.StaticPods {
		if pod := h.View.Pods[component]; pod != nil {
			podUser(h, pod)
			seccompProfile(h, pod)
			if h.Is(preflight.Init) {
				beforeTheAPI(h, pod)
			}
		}
	}
	h.Pass("no patch keeps a static pod from running on this node")
}

// podUser follows kubeadm, which writes keys and kubeconfigs for root alone.
// https://github.com/kubernetes/client-go/blob/v0.34.4/util/keyutil/key.go
func podUser(h *check.Host, pod *model.Pod) {
	user, _ := pod.Security("runAsUser").Int()
	// An init container may change the owner, and so does kubeadm under its gate.
	if user == 0 || len(pod.Root.At("spec.initContainers").Items()) > 0 || h.View.IsRootless() {
		return
	}
	for _, file := range openedFiles(h) {
		isPrivate := path.Ext(file.onNode) == ".key" || path.Ext(file.onNode) == ".conf"
		if file.line.Component == pod.Line.Component && isPrivate && isWrittenByKubeadm(h, file.onNode) && probe.IsMissing(facts.Path.Err(h, file.onNode)) {
			h.FailIf(!h.IsBare(), "a patch runs %s as the user %d, and kubeadm will write %s for root alone", pod.Line.Component, user, file.onNode).
				Remedy("take runAsUser out of the patch, or make the files beforehand with 'kubeadm init phase' and give them to that user")
			return
		}
	}
}

// seccompProfile follows fieldSeccompProfile.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/pkg/kubelet/kuberuntime/helpers.go
func seccompProfile(h *check.Host, pod *model.Pod) {
	name := pod.Security("seccompProfile").Get("localhostProfile").Str()
	if file := path.Join(h.Kubelet.RootDir(), "seccomp", name); name != "" && !h.IsBare() && probe.IsMissing(facts.Path.Err(h, file)) {
		h.FailIf(!h.Kubelet.Wrapped, "a patch gives %s the seccomp profile %s, which does not exist", pod.Line.Component, file).
			Remedy("put the profile on the node before kubeadm runs, or use the type RuntimeDefault")
	}
}

// beforeTheAPI finds what a pod can get only from an API server, which is not there until the pod runs.
func beforeTheAPI(h *check.Host, pod *model.Pod) {
	if class := pod.Root.At("spec.runtimeClassName").Str(); class != "" {
		h.Fail("a patch gives %s the RuntimeClass %s, which cannot exist before the control plane runs", pod.Line.Component, words.Quote(class))
	}
	// https://github.com/kubernetes/kubernetes/blob/v1.34.4/pkg/kubelet/kubelet_node_status.go
	own := h.Kubelet.Flag("node-labels")
	for _, label := range pod.Root.At("spec.nodeSelector").Entries() {
		isIt := func(given *yamldoc.Node) bool { return given.Name == label.Name }
		if prefix, _, _ := strings.Cut(label.Name, "/"); prefix != "kubernetes.io" && prefix != "beta.kubernetes.io" && !own.Broken && !slices.ContainsFunc(own.Entries(), isIt) {
			h.FailIf(!h.Kubelet.Wrapped && !h.IsBare(), "a patch lets %s run only on a node with the label %s, which this one does not have before the control plane runs", pod.Line.Component, words.Quote(label.Name)).
				Remedy("take nodeSelector out of the patch: a static pod runs on its own node in any case")
		}
	}
}
