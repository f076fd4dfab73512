package runtime

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
)

var (
	// listed are the images as the installed kubeadm lists them, by the version of Kubernetes.
	listed = &check.Keyed[[]string]{Name: "images", Derive: listImages}
	// etcdTag is the installed kubeadm's for a minor of etcd.
	etcdTag = &check.Keyed[string]{Name: "etcd-tag", Read: probe.KubeadmEtcdTag}
)

// imageList is what kubeadm will pull.
type imageList struct {
	names []string
	// versionGuessed tells that kubeadm looks the version up, and tagsGuessed that the kubeadm which will run could not be asked.
	versionGuessed, tagsGuessed bool
}

// isSure reports whether kubeadm will want just this image.
func (l imageList) isSure(image string) bool {
	if strings.HasPrefix(model.ImageName(image), "kube-") {
		return !l.versionGuessed
	}
	return !l.tagsGuessed
}

// kubeadmImages works the list out from the catalog, and starts kubeadm to ask only if the node lacks one of those that matter.
// It needs listed, etcdTag, facts.KubeadmVersion and present.
func kubeadmImages(h *check.Host, matters func(name string) bool) imageList {
	asked := h.Kubernetes.Text
	if !h.IsUpgrade() && h.View.Cluster != nil {
		asked = h.View.Cluster.Get("kubernetesVersion").Str()
	}
	wanted := version.WithoutBucket(asked)
	list := imageList{versionGuessed: !version.Parse(asked).IsExact() || strings.HasPrefix(asked, "ci/")}
	if list.versionGuessed {
		// Without a way to dl.k8s.io kubeadm takes its own.
		if wanted = facts.KubeadmVersion.Value(h); version.Parse(wanted).Release != h.Kubernetes.Release {
			wanted = h.Kubernetes.Release.String() + ".0"
		}
	}
	needless := func(image string) bool {
		name := model.ImageName(image)
		return !matters(name) || name == model.DNSImage && h.View.LeavesOut("dns", "coredns") || name == string(catalog.Proxy) && h.View.LeavesOut("proxy", "kube-proxy")
	}
	tag, installed := h.View.EtcdTag(), cmp.Or(h.Installed.Release, h.Kubeadm.Release) == h.Kubeadm.Release
	exact := installed
	if matters("etcd") && h.HasLocalEtcd() && h.View.Cluster.Get("etcd.local.imageTag").IsZero() && installed {
		if own, err := etcdTag.Get(h, tag[:strings.LastIndex(tag, ".")]); err == nil {
			tag = own
		} else {
			exact = false
		}
	}
	list.names = slices.DeleteFunc(h.View.Images(wanted, tag), needless)
	if exact && absent(h, list.names...) == nil && pullPolicy(h) != "Always" {
		return list
	}
	if list.tagsGuessed = !installed || listed.Err(h, wanted) != nil; !list.tagsGuessed {
		list.names = slices.DeleteFunc(slices.Clone(listed.Value(h, wanted)), needless)
	}
	return list
}

func listImages(ctx context.Context, h *check.Host, wanted string) ([]string, error) {
	apiVersion := "kubeadm.k8s.io/v1beta3"
	if catalog.V1beta4IsReleased.In(h.Kubeadm.Release) {
		apiVersion = "kubeadm.k8s.io/v1beta4"
	}
	cluster := map[string]any{"apiVersion": apiVersion, "kind": "ClusterConfiguration", "kubernetesVersion": wanted}
	// Only what names images goes in, so that no other fault of the file keeps kubeadm from answering.
	for _, field := range []string{"imageRepository", "dns.imageRepository", "dns.imageTag", "etcd.local.imageRepository", "etcd.local.imageTag"} {
		if text := h.View.Cluster.Get(field).Str(); text != "" {
			put(cluster, strings.Split(field, "."), text)
		}
	}
	if h.ControlPlane && !h.HasLocalEtcd() {
		cluster["etcd"] = map[string]any{"external": map[string]any{"endpoints": []string{"http://localhost:2379"}}}
	}
	names, err := probe.ListImages(ctx, cluster)
	if err != nil {
		return nil, fmt.Errorf("kubeadm cannot list the images: %w", err)
	}
	return names, nil
}

func put(mapping map[string]any, keys []string, value string) {
	for _, key := range keys[:len(keys)-1] {
		if mapping[key] == nil {
			mapping[key] = map[string]any{}
		}
		mapping = mapping[key].(map[string]any)
	}
	mapping[keys[len(keys)-1]] = value
}
