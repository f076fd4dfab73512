// Command kube-apiserver prints the flags, gates, names and file kinds of one API server release.
package main

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	extensions "k8s.io/apiextensions-apiserver/pkg/apiserver"
	"k8s.io/apimachinery/pkg/runtime"
	quota "k8s.io/apiserver/pkg/admission/plugin/resourcequota/apis/resourcequota/install"
	webhook "k8s.io/apiserver/pkg/admission/plugin/webhook/config/apis/webhookadmission/install"
	apiserver "k8s.io/apiserver/pkg/apis/apiserver/install"
	audit "k8s.io/apiserver/pkg/apis/audit/install"
	cliflag "k8s.io/component-base/cli/flag"
	_ "k8s.io/component-base/logs/json/register"
	aggregator "k8s.io/kube-aggregator/pkg/apiserver/scheme"
	"k8s.io/kubernetes/cmd/kube-apiserver/app"
	"k8s.io/kubernetes/pkg/api/legacyscheme"
	"k8s.io/kubernetes/pkg/kubeapiserver/authorizer/modes"
	"k8s.io/kubernetes/pkg/kubeapiserver/options"
	ratelimit "k8s.io/kubernetes/plugin/pkg/admission/eventratelimit/apis/eventratelimit/install"
	"k8s.io/kubernetes/plugin/pkg/admission/imagepolicy"
	tolerations "k8s.io/kubernetes/plugin/pkg/admission/podtolerationrestriction/apis/podtolerationrestriction/install"
	podsecurity "k8s.io/pod-security-admission/admission/api/scheme"

	"github.com/kubeadm-lint/kubeadm-lint/tools/catalog/probe/emit"
)

func main() {
	emit.CommandFlags("kube-apiserver", app.NewAPIServerCommand())
	emit.Gates("kube-apiserver")
	names()
	kinds()
}

func names() {
	off := options.DefaultOffAdmissionPlugins()
	for _, plugin := range options.AllOrderedPlugins {
		state := "on"
		if off.Has(plugin) {
			state = "off"
		}
		emit.Name("admission-plugin", plugin, state)
	}
	emit.Names("authorization-mode", modes.AuthorizationModeChoices)
	emit.Names("tls-cipher-suite", cliflag.TLSCipherPossibleValues())
	emit.Names("tls-version", cliflag.TLSPossibleVersions())
	for _, scheme := range []*runtime.Scheme{legacyscheme.Scheme, extensions.Scheme, aggregator.Scheme} {
		for _, version := range scheme.PrioritizedVersionsAllGroups() {
			emit.Name("api-version", version.String(), "")
		}
	}
}

func kinds() {
	files := runtime.NewScheme()
	for _, install := range []func(*runtime.Scheme){apiserver.Install, quota.Install, webhook.Install, ratelimit.Install, tolerations.Install} {
		install(files)
	}
	podsecurity.AddToScheme(files)
	installPolicyConfigs(files)
	emit.Kinds(files)
	emit.Type("ImagePolicyWebhook", imagepolicy.AdmissionConfig{})
	emit.Type("PodNodeSelector", podNodeSelector{})

	policy := runtime.NewScheme()
	audit.Install(policy)
	emit.Kinds(policy, "Policy")

	patched := runtime.NewScheme()
	emit.Check(corev1.AddToScheme(patched))
	emit.Check(appsv1.AddToScheme(patched))
	emit.Kinds(patched, "Pod", "Deployment", "DaemonSet")
}

// podNodeSelector stands for a type that upstream does not export.
type podNodeSelector struct {
	Selectors map[string]string `json:"podNodeSelectorPluginConfig"`
}
