package drift

import (
	"path"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/patched"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// The ways in which a lost setting locks data or people out.
const (
	harmsEncryption     = "what is encrypted could no longer be read"
	harmsData           = "the cluster would no longer find its data"
	harmsAuthentication = "those who sign in by it would be locked out"
	harmsAuthorization  = "those whom it admits would be locked out"
)

// harmOfLosing returns what the loss of a flag does, or "" if it locks nothing out.
func harmOfLosing(component catalog.Component, name string) string {
	switch string(component) + " " + name {
	case "kube-apiserver encryption-provider-config":
		return harmsEncryption
	case "kube-apiserver etcd-servers", "kube-apiserver etcd-servers-overrides", "kube-apiserver etcd-prefix",
		"kube-apiserver etcd-cafile", "kube-apiserver etcd-certfile", "kube-apiserver etcd-keyfile", "etcd data-dir", "etcd wal-dir":
		return harmsData
	case "kube-apiserver authentication-config", "kube-apiserver authentication-token-webhook-config-file", "kube-apiserver token-auth-file",
		"kube-apiserver client-ca-file", "kube-apiserver requestheader-client-ca-file", "kube-apiserver api-audiences",
		"kube-apiserver service-account-issuer", "kube-apiserver service-account-key-file", "kube-apiserver service-account-signing-key-file",
		"kube-controller-manager service-account-private-key-file":
		return harmsAuthentication
	case "kube-apiserver authorization-config", "kube-apiserver authorization-mode",
		"kube-apiserver authorization-policy-file", "kube-apiserver authorization-webhook-config-file":
		return harmsAuthorization
	}
	if component == catalog.APIServer && strings.HasPrefix(name, "oidc-") && name != "oidc-required-claim" {
		return harmsAuthentication
	}
	return ""
}

// loss is one static pod as it is, and as kubeadm will write it.
type loss struct {
	Node
	component         catalog.Component
	manifest, written *yamldoc.Node
	found, next       settings
}

func (l loss) harm(k key, v value) string {
	switch k.kind {
	case flag:
		return l.harmOfFlag(k, v)
	case mount:
		return l.harmOfMount(k.name)
	}
	return ""
}

func (l loss) harmOfFlag(k key, v value) string {
	harm := harmOfLosing(l.component, k.name)
	var next []string
	for _, value := range l.next[k] {
		next = append(next, strings.Split(value.text, ",")...)
	}
	items := strings.Split(v.text, ",")
	lost := slices.DeleteFunc(slices.Clone(items), func(item string) bool { return slices.Contains(next, item) })
	switch {
	case len(lost) == 0 || l.sameFile(v.text, next):
		return ""
	case k.name == "etcd-servers" && (len(lost) < len(items) || l.hasLocalEtcd()):
		return "" // one member is as good as another
	case harm == harmsEncryption || harm == harmsData:
		return harm
	case l.isReplacedOnPurpose(k):
		return ""
	}
	return harm
}

// isReplacedOnPurpose reports whether the configuration gives the flag, or the file that takes its place, a value of the user's own.
// That is how a setting is changed, and the manifest merely has the old one.
func (l loss) isReplacedOnPurpose(k key) bool {
	name := k.name
	if successor := "authentication-config"; strings.HasPrefix(name, "oidc-") && len(l.next[key{flag, successor}]) > 0 {
		name = successor
	} else if successor = "authorization-config"; strings.HasPrefix(name, "authorization-") && len(l.next[key{flag, successor}]) > 0 {
		name = successor
	}
	// A second value beside the configured one was added by hand.
	return patched.View(l.View, l.Patches, l.Exists).CommandLine(l.component).Given(name) != nil && len(l.found[k]) == 1
}

func (l loss) hasLocalEtcd() bool {
	return l.Exists(model.ManifestDir+"/etcd.yaml") && !l.View.Cluster.Get("etcd.external").IsSet()
}

func (l loss) mounts(pod *yamldoc.Node) model.Mounts {
	return model.ContainerMounts(pod, patched.Container(pod, string(l.component)))
}

// sameFile reports whether two paths, each in its own pod, lead to one place or to the same text.
func (l loss) sameFile(old string, next []string) bool {
	if len(next) != 1 || !path.IsAbs(old) {
		return false
	}
	_, was, _ := l.mounts(l.manifest).Holder(old)
	_, will, mounted := l.mounts(l.written).Holder(next[0])
	return mounted && (was == will || l.Read(was) != "" && l.Read(was) == l.Read(will))
}

// harmOfMount finds a vital file that lies on the mount, and that the new pod would not see.
func (l loss) harmOfMount(at string) string {
	for _, k := range l.found.keys() {
		harm := harmOfLosing(l.component, k.name)
		if k.kind != flag || harm == "" {
			continue
		}
		for _, v := range l.found[k] {
			for _, file := range append(l.pluginSockets(harm, v.text), v.text) {
				holder, _, _ := l.mounts(l.manifest).Holder(file)
				if path.IsAbs(file) && path.Clean(holder.Path) == at && l.next.has(k, v) && !l.sameFile(file, []string{file}) {
					return harm
				}
			}
		}
	}
	return ""
}

// pluginSockets returns the sockets of the KMS plugins that an EncryptionConfiguration names.
func (l loss) pluginSockets(harm, file string) (sockets []string) {
	if harm != harmsEncryption {
		return nil
	}
	_, onNode, _ := l.mounts(l.manifest).Holder(file)
	for _, root := range input.Parse(onNode, []byte(l.Read(onNode)), "").Roots() {
		for n := range root.All() {
			if socket, ok := strings.CutPrefix(n.Str(), "unix://"); ok && n.Name == "endpoint" && !strings.HasPrefix(socket, "/@") {
				sockets = append(sockets, socket)
			}
		}
	}
	return sockets
}
