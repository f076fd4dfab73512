package patched

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Written returns a target as kubeadm makes it from a configuration, before any patch, or nil if the configuration does not tell.
// A pod's image is a stand-in, and so is a value that kubeadm takes from the machine.
// has tells whether the node has a directory that kubeadm mounts only then. Without it, all are there.
func Written(view *model.View, target string, has func(dir string) bool) *Result {
	var line *model.CommandLine
	if component := catalog.Component(target); slices.Contains(model.StaticPods, component) {
		line = view.CommandLine(component)
	}
	if line == nil && (target != input.KubeletTarget || view.Kubelet == nil && view.Init == nil) {
		return nil
	}
	r := Default(target, view.Kubeadm)
	r.forgetPositions()
	switch {
	case line != nil:
		container := Container(r.Root, target)
		writeCommand(container, line, view.SortsArguments())
		writeProbes(container, line, view)
		writeVolumes(r.Root.Get("spec"), container, present(view.MountsOf(line), has))
		r.forgetPositions()
		r.exact = []string{"env"}
		// A join gives etcd further arguments.
		if line.Component != catalog.Etcd || view.Init != nil && !view.Init.Implied {
			r.exact = append(r.exact, "command")
		}
		if has != nil || line.Component == catalog.Etcd || line.Component == catalog.Scheduler {
			r.exact = append(r.exact, "volumes", "volumeMounts")
		}
	case view.Kubelet != nil:
		r.Root = merger{r, false}.value(r.Root, view.Kubelet.Root, catalog.Field{Type: r.top})
	}
	link(r.Root)
	return r
}

// present settles which of the mounts that depend on the node there are.
func present(mounts model.Mounts, has func(dir string) bool) model.Mounts {
	if has == nil {
		return mounts
	}
	mounts.All = slices.DeleteFunc(slices.Clone(mounts.All), func(m model.Mount) bool { return m.IfPresent && !has(m.HostPath) })
	for i := range mounts.All {
		mounts.All[i].IfPresent = false
	}
	return mounts
}

func put(parent *yamldoc.Node, name string, kind yamldoc.Kind, text string) *yamldoc.Node {
	n := &yamldoc.Node{Name: name, Kind: kind, Text: text, Parent: parent}
	if parent.Kind == yamldoc.Map {
		parent.Children = slices.DeleteFunc(parent.Children, func(entry *yamldoc.Node) bool { return entry.Name == name })
	}
	parent.Children = append(parent.Children, n)
	return n
}

func wordOf(arg model.Arg) string { return "--" + arg.Name + "=" + arg.Value }

// writeCommand keeps kubeadm's order, since a JSON patch counts the words.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/util/arguments.go
func writeCommand(container *yamldoc.Node, line *model.CommandLine, sorted bool) {
	args := slices.DeleteFunc(slices.Clone(line.Args), model.Arg.IsVariable)
	own := slices.IndexFunc(args, func(arg model.Arg) bool { return arg.Entry != nil && arg.MergeMethod() == "" })
	if own < 0 || sorted {
		own = len(args)
	}
	slices.SortStableFunc(args[:own], func(a, b model.Arg) int { return strings.Compare(a.Name, b.Name) })
	command := put(container, "command", yamldoc.List, "")
	put(command, "", yamldoc.String, string(line.Component))
	for _, arg := range args {
		if arg.Entry != nil && arg.ValueNode.Broken {
			arg.Value = cmp.Or(arg.Entry.Get("value").Text, arg.Entry.Text)
		}
		put(command, "", yamldoc.String, wordOf(arg))
	}
	if variables := line.Section.Get("extraEnvs"); !variables.IsZero() {
		put(container, "env", yamldoc.List, "").Children = copyOf(variables).Children
	}
}

// writeProbes follows GetAPIServerProbeAddress and its kin.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/util/staticpod/utils.go
func writeProbes(container *yamldoc.Node, line *model.CommandLine, view *model.View) {
	host, port, scheme := line.Args.Value("bind-address"), "", ""
	switch line.Component {
	case catalog.APIServer:
		host, port = view.AdvertiseAddress().Str(), strconv.FormatInt(view.Init.BindPort(), 10)
	case catalog.Etcd:
		first, _, _ := strings.Cut(line.Args.Value("listen-metrics-urls"), ",")
		if address, err := url.Parse(first); err == nil && address.Host != "" {
			host, port, scheme = address.Hostname(), address.Port(), strings.ToUpper(address.Scheme)
		}
	}
	for _, named := range container.Get("ports").Items() {
		named.Get("containerPort").Text = cmp.Or(port, named.Get("containerPort").Text)
	}
	for _, probe := range container.Entries() {
		request := probe.Get("httpGet")
		if !request.IsSet() {
			continue
		}
		request.Get("scheme").Text = cmp.Or(scheme, request.Get("scheme").Text)
		if number := request.Get("port"); number.Kind == yamldoc.Int {
			number.Text = cmp.Or(port, number.Text)
		}
		if request.Get("host").Text = host; host == "0.0.0.0" || host == "::" {
			request.Children = slices.DeleteFunc(request.Children, func(entry *yamldoc.Node) bool { return entry.Name == "host" })
		}
	}
}

// writeVolumes sorts them by name as kubeadm does, but for etcd's two, which the default has in their order.
func writeVolumes(spec, container *yamldoc.Node, mounts model.Mounts) {
	all, etcd := slices.Clone(mounts.All), container.Get("name").Text == string(catalog.Etcd)
	if !etcd {
		slices.SortFunc(all, func(a, b model.Mount) int { return strings.Compare(a.Name, b.Name) })
	}
	volumes, points := put(spec, "volumes", yamldoc.List, ""), put(container, "volumeMounts", yamldoc.List, "")
	for _, m := range all {
		point := put(points, "", yamldoc.Map, "")
		put(point, "mountPath", yamldoc.String, m.Path)
		put(point, "name", yamldoc.String, m.Name)
		if m.ReadOnly {
			put(point, "readOnly", yamldoc.Bool, "true")
		}
		volume := put(volumes, "", yamldoc.Map, "")
		host := put(volume, "hostPath", yamldoc.Map, "")
		put(host, "path", yamldoc.String, m.HostPath)
		put(host, "type", yamldoc.String, m.PathType())
		put(volume, "name", yamldoc.String, m.Name)
	}
	if etcd {
		slices.Reverse(volumes.Children)
	}
}
