package model

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// Option is one of kubeadm's command-line options, with the path that says the same in each kind of document.
// One with no path at all can only be given on the command line.
type Option struct{ Name, Cluster, Init, Join, Reset, Upgrade string }

// Options lists those of init, join, reset, upgrade and token create.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/cmd/options/constant.go
var Options = []Option{
	{Name: "allow-experimental-upgrades", Upgrade: "apply.allowExperimentalUpgrades"},
	{Name: "allow-missing-template-keys"},
	{Name: "allow-release-candidate-upgrades", Upgrade: "apply.allowRCUpgrades"},
	{Name: "api-server-manifest"},
	{Name: "apiserver-advertise-address", Init: "localAPIEndpoint.advertiseAddress", Join: "controlPlane.localAPIEndpoint.advertiseAddress"},
	{Name: "apiserver-bind-port", Init: "localAPIEndpoint.bindPort", Join: "controlPlane.localAPIEndpoint.bindPort"},
	{Name: "apiserver-cert-extra-sans", Cluster: "apiServer.certSANs"},
	{Name: "apiserver-extra-args", Cluster: "apiServer.extraArgs"},
	{Name: "cert-dir", Cluster: "certificatesDir", Reset: "certificatesDir"},
	{Name: "certificate-key", Init: "certificateKey", Join: "controlPlane.certificateKey"},
	{Name: "certificate-renewal", Upgrade: "apply.certificateRenewal"},
	{Name: "cleanup-tmp-dir", Reset: "cleanupTmpDir"},
	{Name: "config"},
	{Name: "context-lines", Upgrade: "diff.contextLines"},
	{Name: "control-plane", Join: "controlPlane"},
	{Name: "control-plane-endpoint", Cluster: "controlPlaneEndpoint"},
	{Name: "controller-manager-extra-args", Cluster: "controllerManager.extraArgs"},
	{Name: "controller-manager-manifest"},
	{Name: "cri-socket", Init: "nodeRegistration.criSocket", Join: "nodeRegistration.criSocket", Reset: "criSocket"},
	{Name: "description", Init: "bootstrapTokens[].description"},
	{Name: "discovery-file", Join: "discovery.file.kubeConfigPath"},
	{Name: "discovery-token", Join: "discovery.bootstrapToken.token"},
	{Name: "discovery-token-ca-cert-hash", Join: "discovery.bootstrapToken.caCertHashes"},
	{Name: "discovery-token-unsafe-skip-ca-verification", Join: "discovery.bootstrapToken.unsafeSkipCAVerification"},
	{Name: "dry-run", Init: "dryRun", Join: "dryRun", Reset: "dryRun", Upgrade: "apply.dryRun"},
	{Name: "etcd-upgrade", Upgrade: "apply.etcdUpgrade"},
	{Name: "experimental-output"},
	{Name: "feature-gates", Cluster: "featureGates"},
	{Name: "force", Reset: "force", Upgrade: "apply.forceUpgrade"},
	{Name: "groups", Init: "bootstrapTokens[].groups"},
	{
		Name: "ignore-preflight-errors", Init: "nodeRegistration.ignorePreflightErrors", Join: "nodeRegistration.ignorePreflightErrors",
		Reset: "ignorePreflightErrors", Upgrade: "apply.ignorePreflightErrors",
	},
	{Name: "image-repository", Cluster: "imageRepository"},
	{Name: "kubeconfig"},
	{Name: "kubeconfig-dir"},
	{Name: "kubernetes-version", Cluster: "kubernetesVersion", Upgrade: "apply.kubernetesVersion"},
	{Name: "node-name", Init: "nodeRegistration.name", Join: "nodeRegistration.name"},
	{Name: "output"},
	{Name: "patches", Init: "patches.directory", Join: "patches.directory", Upgrade: "apply.patches.directory"},
	{Name: "pod-network-cidr", Cluster: "networking.podSubnet"},
	{Name: "print-config", Upgrade: "apply.printConfig"},
	{Name: "print-join-command"},
	{Name: "rootfs"},
	{Name: "scheduler-extra-args", Cluster: "scheduler.extraArgs"},
	{Name: "scheduler-manifest"},
	{Name: "service-cidr", Cluster: "networking.serviceSubnet"},
	{Name: "service-dns-domain", Cluster: "networking.dnsDomain"},
	{Name: "show-managed-fields"},
	{Name: "skip-certificate-key-print"},
	{Name: "skip-phases", Init: "skipPhases", Join: "skipPhases", Reset: "skipPhases", Upgrade: "apply.skipPhases"},
	{Name: "skip-token-print"},
	{Name: "tls-bootstrap-token", Join: "discovery.tlsBootstrapToken"},
	{Name: "token", Init: "bootstrapTokens[].token", Join: "discovery.bootstrapToken.token"},
	{Name: "token-ttl", Init: "bootstrapTokens[].ttl"},
	{Name: "ttl", Init: "bootstrapTokens[].ttl"},
	{Name: "upload-certs"},
	{Name: "usages", Init: "bootstrapTokens[].usages"},
	{Name: "v"},
	{Name: "vmodule"},
	{Name: "yes"},
}

// Places returns the option's paths with their kinds.
func (o Option) Places() []Place {
	return slices.DeleteFunc([]Place{
		{input.ClusterKind, o.Cluster}, {input.InitKind, o.Init}, {input.JoinKind, o.Join}, {input.ResetKind, o.Reset}, {input.UpgradeKind, o.Upgrade},
	}, func(place Place) bool { return place.Path == "" })
}

// Place is a dotted path in a kind of document. "[]" stands for an item of a list.
type Place struct{ Kind, Path string }

// OptionRemedy says where an option belongs that stands in a kind of document, with hyphens or in camel case.
// It returns "" for a name that is no option.
func OptionRemedy(name, kind string) string {
	i := slices.IndexFunc(Options, func(o Option) bool { return words.SameWord(o.Name, name) })
	if i < 0 {
		return ""
	}
	places := Options[i].Places()
	if len(places) == 0 {
		return "it has no field in a file, so pass --" + Options[i].Name + " on kubeadm's command line"
	}
	place := places[max(0, slices.IndexFunc(places, func(place Place) bool { return place.Kind == kind }))]
	remedy := "write it as " + place.Path
	if list, field, inItem := strings.Cut(place.Path, "[]."); inItem {
		remedy = "write it as " + field + " in an item of " + list
	}
	if place.Kind != kind {
		remedy += " in the " + place.Kind
	}
	return remedy
}
