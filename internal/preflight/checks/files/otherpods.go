package files

import (
	"cmp"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

var otherPods = &check.Check{
	Name: "OtherStaticPods", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "No other file in the directory of static pods, such as a backup, defines one of kubeadm's pods. On an init, a kube-vip pod does not use admin.conf, which has no rights until the init is nearly done.",
	Remedy:  "move the file out of " + model.ManifestDir + ": the kubelet reads every file there, whatever its ending",
	When:    check.AnyNode,
	Needs:   []check.Need{facts.Files, facts.Text, facts.Network, facts.Lookup},
	Judge:   judgeOtherPods,
}

func judgeOtherPods(h *check.Host) {
	for _, file := range facts.OtherManifests(h) {
		for _, pod := range input.Parse(file, []byte(facts.Text.Value(h, file)), "").Roots() {
			name := pod.At("metadata.name").Str()
			if slices.Contains(model.StaticPods, catalog.Component(name)) && pod.At("metadata.namespace").Str() == "kube-system" &&
				h.ControlPlane && (name != string(catalog.Etcd) || h.HasLocalEtcd()) {
				h.Warn("%s also defines the pod %s, and the kubelet may run it in place of kubeadm's", file, name)
			}
			if h.Is(preflight.Init) {
				judgeVirtualAddress(h, file, pod)
			}
		}
	}
	h.Pass("no other manifest is in the way of kubeadm's")
}

// judgeVirtualAddress knows kube-vip, which takes its address once it has a lease. admin.conf may take one only after kubeadm
// has given it its rights, and older kubeadms do that through the very address.
// https://github.com/kube-vip/kube-vip/issues/684
func judgeVirtualAddress(h *check.Host, file string, pod *yamldoc.Node) {
	usesAdmin := slices.ContainsFunc(pod.At("spec.volumes").Items(), func(volume *yamldoc.Node) bool {
		return volume.At("hostPath.path").Str() == "/etc/kubernetes/admin.conf"
	})
	for _, container := range pod.At("spec.containers").Items() {
		settings := map[string]string{}
		for _, variable := range container.Get("env").Items() {
			settings[variable.Get("name").Str()] = variable.Get("value").Str()
		}
		if !usesAdmin || model.ImageName(container.Get("image").Str()) != "kube-vip" || settings["vip_leaderelection"] != "true" {
			continue
		}
		endpoint := preflight.HostOf(h.ControlPlaneEndpoint())
		reached := []string{endpoint}
		if _, isAddress := model.ParseIP(endpoint); !isAddress && endpoint != "" {
			reached = append(reached, facts.Lookup.Value(h, endpoint)...)
		}
		virtual := cmp.Or(settings["address"], settings["vip_address"])
		if address, _ := model.ParseIP(virtual); virtual != "" && slices.Contains(reached, virtual) && !facts.HasAddress(h, address) {
			h.FailIf(!h.Kubeadm.Has(&catalog.InitUsesLocalEndpoint),
				"kube-vip in %s signs in with admin.conf, which gets its rights only once the API server answers at kube-vip's address %s", file, virtual).
				Remedy("in kube-vip's manifest, mount /etc/kubernetes/super-admin.conf in place of admin.conf until kubeadm init has ended")
		}
	}
}
