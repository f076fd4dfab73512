package patched

import (
	"path"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Targets reports whether any of the patches is for a target.
func Targets(patches []*input.File, target string) bool {
	return slices.ContainsFunc(patches, func(file *input.File) bool { return file.Patch != nil && file.Patch.Target == target })
}

// View returns a view whose static pods have all their patches, so that no doubt rests on those any more. has is that of Written.
// Where the patches hide what a pod runs, as with a wrapper around its command, it returns the view as it is.
func View(view *model.View, patches []*input.File, has func(dir string) bool) *model.View {
	pods := map[catalog.Component]*model.Pod{}
	for _, component := range model.StaticPods {
		target := string(component)
		if !Targets(patches, target) {
			continue
		}
		result := Written(view, target, has)
		if result == nil {
			continue
		}
		pod := &model.Pod{Root: result.Merge(patches...).Root, Container: Container(result.Root, target), Line: view.CommandLine(component)}
		if words := pod.Container.Get("command").Items(); result.GaveUp() || result.guessed || len(words) == 0 || path.Base(words[0].Str()) != target {
			return view
		}
		pod.Mounts = finalMounts(present(view.MountsOf(pod.Line), has), model.ContainerMounts(pod.Root, pod.Container))
		pod.Line.Args = finalArgs(pod.Line, pod.Container)
		pods[component] = pod
	}
	final := *view
	final.Pods = pods
	return &final
}

// finalArgs reads a patched command. An argument that no patch has touched keeps its place in kubeadm's file.
func finalArgs(line *model.CommandLine, container *yamldoc.Node) model.Args {
	unclaimed := slices.Clone(line.Args)
	args, _ := model.ReadContainer(container, line.Component)
	args.HideReferences()
	for at, arg := range args {
		i := slices.IndexFunc(unclaimed, func(old model.Arg) bool {
			return old.Name == arg.Name && (old.ValueNode.Broken || old.Value == arg.Value)
		})
		if !IsOwn(arg.Entry) && i >= 0 {
			args[at] = unclaimed[i]
			unclaimed = slices.Delete(unclaimed, i, i+1)
		}
	}
	return append(args, slices.DeleteFunc(unclaimed, func(arg model.Arg) bool { return !arg.IsVariable() })...)
}

// finalMounts keeps what is known of each mount that no patch has changed.
func finalMounts(before, after model.Mounts) model.Mounts {
	after.Replaced, after.Partial = before.Replaced, after.Partial || before.Partial
	for i, m := range after.All {
		same := slices.IndexFunc(before.All, func(old model.Mount) bool {
			return old.Name == m.Name && old.Path == m.Path && old.ReadOnly == m.ReadOnly && path.Clean(old.HostPath) == path.Clean(m.HostPath) &&
				(m.Item == nil || old.PathType() == m.PathType())
		})
		if same >= 0 {
			after.All[i] = before.All[same]
		}
	}
	return after
}

// Kubelet returns the kubelet's document with its patches, less what kubeadm fills in, or nil if the view does not tell it.
func Kubelet(view *model.View, patches []*input.File) *model.Document {
	result := Written(view, input.KubeletTarget, nil)
	if result == nil {
		return nil
	}
	document := model.Document{Type: result.top, Release: view.Release}
	if view.Kubelet != nil {
		document = *view.Kubelet
	}
	document.Root = Own(result.Merge(patches...).Root)
	link(document.Root)
	return &document
}
